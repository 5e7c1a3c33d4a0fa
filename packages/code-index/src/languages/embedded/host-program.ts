import { type CodeSymbol, type FileFacts, REFERENCE_WIDTH } from "../facts.ts";
import type { Language, Parse } from "../language.ts";
import type { Lines } from "../syntax/lines.ts";

/** Offsets in a file's text. The end is not included. */
export interface Span {
  start: number;
  end: number;
}

/**
 * A program in the host language, put together from the code in a file that embeds it. Each of its lines remembers
 * the line of the file that it came from, so its parts may stand in any order.
 */
export class HostProgram {
  readonly #lines: { code: string; origin: number }[] = [];
  readonly #damaged: [number, number][] = [];

  constructor(readonly file: Lines) {}

  get text(): string {
    return this.file.text;
  }

  /** Adds code that counts as written at an offset of the file. */
  write(code: string, at: number): void {
    const origin = this.#lineAt(at);
    for (const [index, part] of code.split("\n").entries()) this.#add(part, origin, index > 0);
  }

  copy(start: number, end: number): void {
    const first = this.#lineAt(start);
    const parts = this.text.slice(start, end).split("\n");
    for (const [index, part] of parts.entries()) this.#add(part, Math.min(first + index, this.file.count), index > 0);
  }

  /** Copies a span between two pieces of code. A line break keeps a comment in the span from hiding the second. */
  wrap(before: string, { start, end }: Span, after: string): void {
    this.write(before, start);
    this.copy(start, end);
    this.write(`\n${after}`, end);
  }

  append(other: HostProgram): void {
    for (const line of other.#lines) this.#lines.push({ ...line });
    for (const span of other.#damaged) this.#damaged.push(span);
  }

  /** Notes that a part of the file could not be read. */
  damage(start: number, end: number): void {
    this.#damaged.push([this.#lineAt(start), this.#lineAt(Math.max(start, end - 1))]);
  }

  /** The program with each part in the line that it came from. */
  inPlace(): string {
    const lines = Array.from({ length: this.file.count }, () => "");
    for (const { code, origin } of this.#lines) lines[origin - 1] += ` ${code}`;
    return lines.join("\n");
  }

  /** The program's facts, at the file's lines. They have no chunks. */
  async read(parse: Parse, language: Language): Promise<Omit<FileFacts, "chunks">> {
    const code = this.#lines.map((line) => `${line.code}\n`).join("");
    const { chunks: _chunks, damaged: unread = [], labels: labelled, ...facts } = await parse(language, code);
    const references = facts.references.map((value, at) =>
      at % REFERENCE_WIDTH === 2 ? this.#originOf(value) : value,
    );
    const symbols = facts.symbols.map((symbol) => this.#moved(symbol));
    const unreadLines = unread.flatMap(([from, to]) => this.#lines.slice(from - 1, to));
    const damaged = joined([...this.#damaged, ...unreadLines.map(({ origin }): [number, number] => [origin, origin])]);
    const labels = labelled?.map((one) => ({ ...one, start: this.#originOf(one.start), end: this.#originOf(one.end) }));
    return { ...facts, symbols, references, ...(labels && { labels }), ...(damaged.length > 0 && { damaged }) };
  }

  #add(code: string, origin: number, startsLine: boolean): void {
    const last = this.#lines.at(-1);
    if (last?.origin === origin && !startsLine) last.code += code;
    else this.#lines.push({ code, origin });
  }

  #lineAt(offset: number): number {
    return Math.max(1, Math.min(this.file.at(offset), this.file.count));
  }

  #originOf(line: number): number {
    return (this.#lines[line - 1] ?? this.#lines.at(-1))?.origin ?? 1;
  }

  #originsOf(from: number, to: number): [number, number] {
    const ends = [this.#originOf(from), this.#originOf(to)];
    return [Math.min(...ends), Math.max(...ends)];
  }

  #moved(symbol: CodeSymbol): CodeSymbol {
    const line = this.#originOf(symbol.line);
    const [start, end] = this.#originsOf(symbol.start, symbol.end);
    const scope = symbol.scope && this.#originsOf(...symbol.scope);
    return { ...symbol, line, start: Math.min(start, line), end: Math.max(end, line), ...(scope && { scope }) };
  }
}

/** The same lines in order, with spans that touch made one. */
function joined(spans: [number, number][]): [number, number][] {
  const result: [number, number][] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}
