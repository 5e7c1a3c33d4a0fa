// Usage: npx tsx bench/graph/accuracy.ts <folder> [judge] [--judgement <cache file>] [--faults]
// The judge is TypeScript's compiler, or one of:
//   --python <interpreter with jedi>
//   --server "<command>" --languages <extension=id,…> [--settle <seconds>]
//   --classes <folder of class files> --languages <extension,…>
//   --elixir
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Edge, openGraph } from "../../packages/code-index/src/graph/graph.ts";
import { holdsValue, referencesOf } from "../../packages/code-index/src/languages/facts.ts";
import { memoryReader } from "../../packages/code-index/test/graph/memory-reader.ts";
import { byBytecode, byElixirCompiler } from "./judge-compiled.ts";
import { byLanguageServer } from "./judge-language-server.ts";
import { judgeSample } from "./sampled.ts";
import { type Contestant, type Judgement, score } from "./score.ts";
import { readSources } from "./sources.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    server: { type: "string" },
    classes: { type: "string" },
    elixir: { type: "boolean" },
    languages: { type: "string", default: "ex" },
    settle: { type: "string", default: "0" },
    python: { type: "string" },
    judgement: { type: "string" },
    faults: { type: "boolean" },
  },
});
const root = resolve(positionals[0] ?? ".");
const sources = readSources(root);
const { reader, files } = await memoryReader(sources);

function judgeBySample(): Promise<Judgement> {
  const languages = Object.fromEntries(values.languages.split(",").map((pair) => pair.split("=")));
  const judged = Object.fromEntries(Object.entries(sources).filter(([path]) => extname(path).slice(1) in languages));
  if (values.classes) return judgeSample(judged, files, byBytecode(values.classes));
  if (!values.server) return judgeSample(judged, files, byElixirCompiler(root, Object.keys(judged)));
  const settleSeconds = Number(values.settle);
  return judgeSample(
    judged,
    files,
    byLanguageServer({ root, sources, command: values.server, languages, settleSeconds }),
  );
}

async function judge(): Promise<Judgement> {
  if (values.server || values.classes || values.elixir) return judgeBySample();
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

const graph = openGraph(reader);
const answers = new Map<string, Edge[]>();
const callersOf = async (name: string) =>
  answers.get(name) ?? answers.set(name, (await graph.callers(name)).edges).get(name) ?? [];
// A sample is of functions, and a property may have a function's name.
const isJudged = ({ to }: Edge) => !judgement.uses || !to || !holdsValue(to.symbol.kind);
const docent = (keeps: (edge: Edge) => boolean = () => true): Contestant => ({
  definitions: async (name) => (await graph.definitions(name)).map(({ path, symbol }) => ({ path, line: symbol.line })),
  callers: async (name) => (await callersOf(name)).filter(isJudged).filter(keeps),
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
const logOf = (label: string) => (values.faults ? (fault: string) => console.log(label, fault) : undefined);
const resolvedOnly = docent((edge) => edge.resolved);
console.table({
  Docent: await score(judgement, docent(), logOf("any:")),
  "Docent, resolved edges only": await score(judgement, resolvedOnly, logOf("resolved:")),
  "Name only": await score(judgement, byName),
});
