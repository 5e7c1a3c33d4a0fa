// Query's latency at each size that prepare.ts built, through the built executables.
// npx tsx bench/postgres/latency.ts <corpus> <work folder> <model folder>
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createSandbox } from "../../e2e/support/sandbox.ts";
import { openWork, sourceFiles } from "./work.ts";

const [corpus, work, model] = process.argv.slice(2).map((folder) => resolve(folder));
const ROUNDS = [
  { clients: 16, queries: 96, isWarmUp: true },
  { clients: 1, queries: 200 },
  { clients: 16, queries: 192 },
];

/** Four to eight words from the start of a comment, at most one from each of the files that every size has. */
function questions() {
  const found = new Set();
  for (const path of sourceFiles(corpus).slice(0, 1800)) {
    const text = readFileSync(join(corpus, path), "utf8");
    const starts = [...text.matchAll(/^\s*(?:\/\/|#|\*|""") ?([A-Z]\w+(?: \w+){3,7})/gm)];
    // The first comments of a file are its licence.
    const last = starts.at(-1);
    if (last && last.index > 2000) found.add(last[1]);
  }
  return [...found];
}

async function ask(box, query) {
  const start = performance.now();
  const { body } = await box.http("POST", "/mcp/tools/Query", { arguments: { repository: "corpus", query } });
  const ms = performance.now() - start;
  const reply = JSON.stringify(body);
  if (!body.success) throw new Error(reply);
  return { ms, isWhole: !/Ranked by words alone/.test(reply) };
}

/** Each client asks its next question as soon as it has an answer. */
async function timeAll(box, queries, clients) {
  const waiting = [...queries];
  const times = [];
  const client = async () => {
    for (let query = waiting.pop(); query; query = waiting.pop()) {
      const { ms, isWhole } = await ask(box, query);
      if (!isWhole) throw new Error(`"${query}" was answered without vectors.`);
      times.push(ms);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  return times;
}

const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

const { server, sizes } = await openWork(work);
const instances = sizes.map(({ url, repository, chunks }) => {
  const repositories = [{ name: "corpus", path: repository }];
  const config = { code: { databaseUrl: url }, repositories, embeddings: { provider: "static", model } };
  return { box: createSandbox({ config }), chunks };
});
try {
  for (const { box } of instances) {
    await box.cli(["start"]);
    while (!(await ask(box, "open a file")).isWhole);
  }
  const unasked = questions();
  console.log("clients  chunks   p50 ms   p95 ms   p50 / smallest");
  for (const { clients, queries, isWarmUp } of ROUNDS) {
    if (unasked.length < queries) throw new Error("The corpus has too few comments.");
    const own = unasked.splice(0, queries);
    const times = instances.map(() => []);
    // The sizes take turns, so that other load on the machine falls on both.
    while (own.length > 0) {
      const turn = own.splice(0, clients === 1 ? 1 : 96);
      for (const [at, { box }] of instances.entries()) times[at].push(...(await timeAll(box, turn, clients)));
    }
    if (isWarmUp) continue;
    for (const [at, { chunks }] of instances.entries()) {
      const [p50, p95] = [0.5, 0.95].map((share) => percentile(times[at], share));
      const cells = [
        clients,
        await chunks(),
        p50.toFixed(1),
        p95.toFixed(1),
        (p50 / percentile(times[0], 0.5)).toFixed(2),
      ];
      console.log(cells.map((cell) => String(cell).padEnd(9)).join(""));
    }
  }
} finally {
  for (const { box } of instances) await box.close();
  await server.close();
}
