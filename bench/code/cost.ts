// Whether cost follows the change, and not the size of a repository. Needs Linux and `pnpm build`.
// npx tsx bench/code/cost.ts [size] [commits] [neighbour]
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../gateway/measure.ts";
import { openDocent, row, timed } from "./bridge.ts";
import { pathOf, wordsOf, writeModules } from "./modules.ts";
import { usageOf } from "./processes.ts";

const ROUNDS = 150;
const QUESTIONS = {
  definition: (module) => `work${module}`,
  callers: (module) => `work${module}`,
  text: (module) => `in part ${module}.`,
  search: (module) => wordsOf(module).slice(0, 3).join(" "),
};

async function withDocent(work) {
  const docent = await openDocent();
  try {
    return await work(docent);
  } finally {
    await docent.box.close();
  }
}

/** What follows an index, such as merging its pages, is not part of a query. */
async function settle(pid) {
  for (let before = -1; usageOf(pid).cpu - before > 0.02; await sleep(3000)) before = usageOf(pid).cpu;
}

async function editAndAsk({ ask }, folder, round) {
  appendFileSync(join(folder, pathOf(round % 20)), `export function edited${round}() {}\n`);
  const { total } = await ask(folder, `edited${round}`, { intent: "definition" });
  if (total !== 1) throw new Error("An edit was not seen.");
}

/** The daemon's milliseconds of CPU for each call, with its threads and its git commands. No question comes twice. */
async function cpuPerCall(docent, files) {
  const folder = writeModules(docent, files);
  await docent.until(folder);
  const pid = await docent.daemonPid();
  const measure = async (call) => {
    for (let round = 0; round < 30; round++) await call(ROUNDS + round);
    await settle(pid);
    const before = usageOf(pid).cpu;
    for (let round = 0; round < ROUNDS; round++) await call(round);
    return ((usageOf(pid).cpu - before) * 1000) / ROUNDS;
  };
  const costs = {};
  for (const [intent, queryOf] of Object.entries(QUESTIONS)) {
    costs[intent] = await measure(async (round) => {
      const { total } = await docent.ask(folder, queryOf(100 + round * 10), { intent });
      if (total === 0) throw new Error(`A question of the kind ${intent} found nothing.`);
    });
  }
  const all = Object.values(costs);
  costs["a warm query, mean of those"] = all.reduce((sum, cost) => sum + cost) / all.length;
  costs["a query after one edit"] = await measure((round) => editAndAsk(docent, folder, round));
  return costs;
}

async function size() {
  const small = await withDocent((docent) => cpuPerCall(docent, 6000));
  const large = await withDocent((docent) => cpuPerCall(docent, 60_000));
  for (const [name, cost] of Object.entries(large)) {
    row(
      name,
      `${cost.toFixed(1)} ms at 60,000 files, ${small[name].toFixed(1)} ms at 6,000: ${(cost / small[name]).toFixed(2)}`,
    );
  }
}

async function commits(docent) {
  const folder = writeModules(docent, 6000);
  const ids = Array.from({ length: 100 }, (_, round) => {
    appendFileSync(join(folder, pathOf(round)), `export function added${round}() {}\n`);
    docent.git(folder, "commit", "-qam", "Add one");
    return docent.git(folder, "rev-parse", "HEAD");
  });
  await docent.until(folder);
  const pid = await docent.daemonPid();
  await settle(pid);
  const before = usageOf(pid).megabytes;
  for (const [round, branch] of ids.entries()) {
    const { total } = await docent.ask(folder, `added${round}`, { intent: "definition", branch });
    if (total !== 1) throw new Error("A commit's function was not found.");
    await docent.ask(folder, QUESTIONS.search(round), { branch });
  }
  const after = usageOf(pid).megabytes;
  row(
    "100 commits of 6,000 files",
    `${before.toFixed(0)} MB before, ${after.toFixed(0)} MB after: ${(after - before).toFixed(0)} MB more`,
  );
}

async function neighbour(docent) {
  const [small, large] = [writeModules(docent, 20), writeModules(docent, 60_000)];
  await docent.until(small);
  let round = 0;
  const edit = async () => {
    await sleep(200);
    return timed(() => editAndAsk(docent, small, round++));
  };
  const idle = [];
  while (idle.length < 40) idle.push(await edit());
  let isIndexed = false;
  const indexing = docent.until(large).finally(() => (isIndexed = true));
  const busy = [];
  while (!isIndexed) busy.push(await edit());
  await indexing;
  const [quiet, loaded] = [median(idle), median(busy)];
  const worst = `slowest of ${busy.length}: ${Math.max(...busy).toFixed(0)} ms`;
  row(
    "An edit beside a large index",
    `${loaded.toFixed(1)} ms, ${quiet.toFixed(1)} ms idle: ${(loaded / quiet).toFixed(2)} (${worst})`,
  );
}

const PARTS = { size, commits: () => withDocent(commits), neighbour: () => withDocent(neighbour) };
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name]();
