import { chunkByLines } from "../chunks/by-lines.ts";
import type { Chunk, CodeSymbol } from "../facts.ts";
import { python } from "../grammars/python.ts";
import type { Language, Parse } from "../language.ts";
import { Lines } from "../syntax/lines.ts";
import { HostProgram } from "./host-program.ts";
import { type Cell, readNotebook } from "./notebook-cells.ts";

/** IPython's commands that run the Python after them. */
const RUNS_PYTHON = /^([ \t]*)%%?(?:time|timeit|prun)\b(?: +-\w+(?: +\d+)?)* */;
/** Its other commands, shell commands, and requests for help. */
const COMMAND = /^([ \t]*)(?:(?:[\w, ]{1,80}= *)?(?:%%?[A-Za-z]|![^=\n])|\?|[\w.]+\?\??$).*/;
const OTHER_LANGUAGE = /^\s*%%(?!time|prun|capture)/;

const { grammar: _grammar, rules: _rules, fileNames: _fileNames, ...traits } = python;

/** A notebook's code cells are one Python module, at the lines of its JSON. */
export const notebook: Language = {
  ...traits,
  id: "notebook",
  version: 1,
  extensions: ["ipynb"],
  family: python.family ?? python.id,
  embeds: [python],
  async extract(text, parse) {
    const file = new Lines(text);
    const { cells, language = "python", faults } = readNotebook(text);
    if (!/python/i.test(language)) return { unparsed: "not a Python notebook", chunks: chunkByCells(file, cells, []) };
    const programs = cells.filter(isPython).map((cell) => programOf(cell, file));
    const together = (parts: HostProgram[]) => {
      const program = new HostProgram(file);
      for (const part of parts) program.append(part);
      if (text.trim()) for (const offset of faults) program.damage(offset, offset);
      return program.read(parse, python);
    };
    const inOrder = await together(programs);
    const facts = inOrder.damaged ? await together(await brokenLast(programs, parse)) : inOrder;
    // Without cells, nothing tells source from output.
    if (cells.length === 0) return facts;
    return { ...facts, chunks: chunkByCells(file, cells, facts.symbols) };
  },
};

const isPython = ({ type, source }: Cell) => type === "code" && !OTHER_LANGUAGE.test(source[0]?.text ?? "");

function programOf({ source }: Cell, file: Lines): HostProgram {
  const program = new HostProgram(file);
  let continuesCommand = false;
  for (const { text, start } of source) {
    for (const line of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
      const code = line.replace(RUNS_PYTHON, "$1");
      const isCommand: boolean = continuesCommand || COMMAND.test(code);
      if (!continuesCommand) program.write(`\n${code.replace(COMMAND, "$1pass")}`, start);
      continuesCommand = isCommand && code.endsWith("\\");
    }
  }
  return program;
}

/** An unclosed bracket hides what follows it, so the cells with syntax errors are read after the others. */
async function brokenLast(cells: HostProgram[], parse: Parse): Promise<HostProgram[]> {
  const whole: HostProgram[] = [];
  const broken: HostProgram[] = [];
  for (const cell of cells) {
    const { damaged } = await cell.read(parse, python);
    (damaged ? broken : whole).push(cell);
  }
  return [...whole, ...broken];
}

/** Each cell's source is cut by lines. All that lies between two sources is one chunk of output. */
function chunkByCells(file: Lines, cells: Cell[], symbols: CodeSymbol[]): Chunk[] {
  const definedAt = new Map(symbols.map((symbol, index) => [symbol.line, index] as const).reverse());
  const chunks: Chunk[] = [];
  let next = 1;
  for (const { source } of cells) {
    const [first, last] = [source[0], source.at(-1)];
    if (!first || !last) continue;
    const start = Math.max(next, file.at(first.start));
    const end = Math.min(file.count, file.at(last.end - 1));
    if (start > end) continue;
    if (start > next) chunks.push({ start: next, end: start - 1, output: true });
    for (const chunk of chunkByLines(file, start, end)) chunks.push({ ...chunk, ...firstDefinition(chunk, definedAt) });
    next = end + 1;
  }
  if (next <= file.count) chunks.push({ start: next, end: file.count, output: true });
  return chunks;
}

function firstDefinition({ start, end }: Chunk, definedAt: Map<number, number>): { symbol?: number } {
  for (let line = start; line <= end; line++) {
    const symbol = definedAt.get(line);
    if (symbol !== undefined) return { symbol };
  }
  return {};
}
