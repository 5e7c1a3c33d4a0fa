// Usage: npx tsx bench/graph/speed.ts <folder>
import { Language, Parser } from "web-tree-sitter";
import { definedKeys, mentionedKeys, openGraph } from "../../packages/code-index/src/graph/graph.ts";
import { languageOf, parseFile } from "../../packages/code-index/src/languages/parse.ts";
import { languageById } from "../../packages/code-index/src/languages/registry.ts";
import { readGrammar } from "../../packages/code-index/src/languages/syntax/grammar-files.ts";
import { memoryReader } from "../../packages/code-index/test/graph/memory-reader.ts";
import { readSources } from "./sources.ts";

const sources = readSources(process.argv[2] ?? ".");
const { reader, files, counts } = await memoryReader(sources);

async function cpuMilliseconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const parsers = new Map<string, Parser>();
const cpu = { "tree-sitter alone": 0, "parsing to facts": 0, keys: 0 };
for (const [path, text] of Object.entries(sources)) {
  const language = languageById(languageOf(path));
  const grammar = language && "grammar" in language ? language.grammar : "";
  const parser = parsers.get(grammar) ?? new Parser().setLanguage(await Language.load(await readGrammar(grammar)));
  parsers.set(grammar, parser);
  const facts = files.get(path);
  cpu["tree-sitter alone"] += await cpuMilliseconds(() => parser.parse(text)?.delete());
  cpu["parsing to facts"] += await cpuMilliseconds(() => parseFile(languageOf(path), text));
  cpu.keys += await cpuMilliseconds(() => facts && [definedKeys(facts), mentionedKeys(facts)]);
}
const megabytes = (texts: string[]) => (texts.reduce((sum, text) => sum + text.length, 0) / 1e6).toFixed(1);
const stored = [...files.values()].map((facts) => JSON.stringify(facts));
console.log(`${files.size} files, ${megabytes(Object.values(sources))} MB; facts are ${megabytes(stored)} MB as JSON`);
console.table(Object.entries(cpu).map(([step, time]) => ({ step, "CPU ms": Math.round(time) })));

const symbols = [...files].flatMap(([path, facts]) =>
  facts.symbols.flatMap(({ kind, qualifiedName }, index) =>
    /^(?:class|function|method)$/.test(kind) ? [{ path, index, qualifiedName }] : [],
  ),
);
const spread = (count: number, offset = 0) =>
  Array.from(
    { length: count },
    (_, at) => symbols[(offset + Math.floor((at * symbols.length) / count)) % symbols.length],
  );
const graph = openGraph(reader);
const questions = {
  definitions: (name: string) => graph.definitions(name),
  callers: (name: string) => graph.callers(name),
  references: (name: string) => graph.references(name),
  callees: (name: string) => graph.callees(name),
  subtypes: (name: string) => graph.subtypes(name),
  "related, ten symbols": (_name: string, at: number) => graph.related(spread(10, at * 37)),
};
const rows: Record<string, object> = {};
for (const [question, ask] of Object.entries(questions)) {
  const times: number[] = [];
  const before = { ...counts };
  for (const [at, { qualifiedName }] of spread(200).entries()) {
    const start = performance.now();
    await ask(qualifiedName, at);
    times.push(performance.now() - start);
  }
  const at = (share: number) => Number(times.sort((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1));
  const mean = (what: keyof typeof counts) => Math.round((counts[what] - before[what]) / times.length);
  rows[question] = {
    "p50 ms": at(0.5),
    "p95 ms": at(0.95),
    "max ms": at(1),
    "files read": mean("files"),
    batches: mean("batches"),
  };
}
console.table(rows);
