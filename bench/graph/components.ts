// Usage: npx tsx bench/graph/components.ts <folder> <the part of it that defines the methods> <extension of the callers>
// Of the methods that components call by `.name(`, how many have every such line among their callers.
import { openGraph } from "../../packages/code-index/src/graph/graph.ts";
import { memoryReader } from "../../packages/code-index/test/graph/memory-reader.ts";
import { readSources } from "./sources.ts";

const [folder = ".", part = "", extension = "vue"] = process.argv.slice(2);
const sources = readSources(folder);
const { reader, files } = await memoryReader(sources);
const graph = openGraph(reader);

const symbols = [...files].flatMap(([path, facts]) => (path.startsWith(part) ? facts.symbols : []));
const names = new Set(symbols.filter(({ kind }) => kind === "method").map(({ name }) => name));
const lines = Object.entries(sources)
  .filter(([path]) => path.endsWith(`.${extension}`))
  .flatMap(([path, text]) => text.split("\n").map((code, at) => ({ place: `${path}:${at + 1}`, code })));

const count = { methods: 0, "with every caller": 0, lines: 0, found: 0 };
for (const name of names) {
  const calls = lines.filter(({ code }) => code.includes(`.${name}(`));
  if (calls.length === 0) continue;
  const listed = new Set((await graph.callers(name)).edges.map(({ path, line }) => `${path}:${line}`));
  const missed = calls.filter(({ place }) => !listed.has(place));
  for (const { place, code } of missed) console.log(`not listed for ${name}: ${place} ${code.trim()}`);
  count.methods++;
  count["with every caller"] += Number(missed.length === 0);
  count.lines += calls.length;
  count.found += calls.length - missed.length;
}
console.table(count);
