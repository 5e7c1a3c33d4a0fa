// Usage: npx tsx bench/graph/accuracy.ts <folder> [--python <interpreter with jedi>] [--judgement <cache file>] [--faults]
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Edge, openGraph } from "../../packages/code-index/src/graph/graph.ts";
import { referencesOf } from "../../packages/code-index/src/languages/facts.ts";
import { memoryReader } from "../../packages/code-index/test/graph/memory-reader.ts";
import { type Contestant, type Judgement, score } from "./score.ts";
import { readSources } from "./sources.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { python: { type: "string" }, judgement: { type: "string" }, faults: { type: "boolean" } },
});
const root = resolve(positionals[0] ?? ".");
const sources = readSources(root);

async function judge(): Promise<Judgement> {
  const paths = Object.keys(sources).filter((path) => (values.python ? /\.py$/ : /\.[cm]?[jt]sx?$/).test(path));
  if (!values.python) return (await import("./judge-typescript.ts")).judgeTypeScript(root, paths);
  const script = fileURLToPath(new URL("judge_python.py", import.meta.url));
  return JSON.parse(
    execFileSync(values.python, [script, root], { input: JSON.stringify(paths), maxBuffer: 2 ** 30 }).toString(),
  );
}

const cached = values.judgement && existsSync(values.judgement) && readFileSync(values.judgement, "utf8");
const judgement: Judgement = cached ? JSON.parse(cached) : await judge();
if (values.judgement) writeFileSync(values.judgement, JSON.stringify(judgement));

const { reader, files } = await memoryReader(sources);
const graph = openGraph(reader);
const answers = new Map<string, Edge[]>();
const callersOf = async (name: string) =>
  answers.get(name) ?? answers.set(name, (await graph.callers(name)).edges).get(name) ?? [];
const docent = (keeps: (edge: Edge) => boolean = () => true): Contestant => ({
  definitions: async (name) => (await graph.definitions(name)).map(({ path, symbol }) => ({ path, line: symbol.line })),
  callers: async (name) => (await callersOf(name)).filter(keeps),
});
const byName: Contestant = {
  definitions: docent().definitions,
  callers: async (name) =>
    [...files].flatMap(([path, facts]) =>
      referencesOf(facts, name.split(".").at(-1)).flatMap(({ kind, line }) =>
        kind === "call" ? [{ path, line }] : [],
      ),
    ),
};

console.log(`${files.size} files, ${judgement.definitions.length} definitions`);
console.table({
  Docent: await score(judgement, docent(), values.faults ? console.log : undefined),
  "Docent, resolved edges only": await score(
    judgement,
    docent((edge) => edge.resolved),
  ),
  "Docent, without indirect calls": await score(
    judgement,
    docent((edge) => !edge.via),
  ),
  "Name only": await score(judgement, byName),
});
