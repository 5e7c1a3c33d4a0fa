// Search quality beside MiniSearch: npx tsx bench/api/quality.ts SETS [MODEL_FOLDER]
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startDaemon } from "../../packages/openapi/test/support/daemon.ts";
import { CORPUS, dataFolder, intrigMethod, openSet, plainBm25, readJson, scratch } from "./support.ts";

const model = process.argv[3];

const ownSets = (file) =>
  Object.entries(readJson(join(import.meta.dirname, file))).map(([name, labels]) => ({
    name: file,
    file: join(CORPUS, `${name}.json`),
    queries: Object.entries(labels).map(([query, relevant]) => ({ query, relevant })),
  }));

async function docent({ file, queries }, embeddings) {
  const daemon = await startDaemon({ discover: file, embeddings }, scratch);
  await daemon.get("/api/config/sources/list");
  for (let waited = 0; embeddings.model && !(await daemon.get("/api/data/stats")).body.vectors; waited += 100) {
    if (waited > 120_000) throw new Error(`No vectors came from ${embeddings.model}.`);
    await sleep(100);
  }
  const rankings = [];
  for (const { query } of queries) {
    const { data } = await daemon.search({ query, type: "rest", size: 15 });
    rankings.push(data.map(({ method, path }) => `${method} ${path}`));
  }
  await daemon.stop();
  return rankings;
}

function baseline({ file, queries }, method) {
  const search = method(readJson(file));
  return queries.map(({ query }) => search(query));
}

const systems = {
  "Docent, lexical": (set) => docent(set, { provider: "none" }),
  ...(model && { "Docent, with the model": (set) => docent(set, { provider: "static", model }) }),
  "Plain BM25": (set) => baseline(set, plainBm25),
  "Intrig's method": (set) => baseline(set, intrigMethod),
};

const OWN_FILES = ["queries.json", "held-out.json", "tasks.json", "held-out-tasks.json"];
const sets = [...readdirSync(dataFolder()).map(openSet), ...OWN_FILES.flatMap(ownSets)];
const rows = [];
for (const name of new Set(sets.map((set) => set.name))) {
  for (const [system, run] of Object.entries(systems)) {
    const results = [];
    for (const set of sets.filter((each) => each.name === name)) {
      for (const [index, hits] of (await run(set)).entries()) {
        const { relevant } = set.queries[index];
        const rank = hits.findIndex((hit) => relevant.includes(hit)) + 1;
        const recall = relevant.filter((label) => hits.slice(0, 10).includes(label)).length / relevant.length;
        results.push({ "hit@5": Number(rank > 0 && rank <= 5), "recall@10": recall, MRR: rank && 1 / rank });
      }
    }
    const mean = (key) => Number((results.reduce((sum, result) => sum + result[key], 0) / results.length).toFixed(3));
    const means = Object.fromEntries(Object.keys(results[0]).map((key) => [key, mean(key)]));
    rows.push({ set: name, queries: results.length, system, ...means });
  }
}
console.table(rows);
