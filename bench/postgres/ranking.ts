// NDCG@10 on PostgreSQL beside the embedded store, as bench/code/ranking.ts scores it.
// npx tsx bench/postgres/ranking.ts <labels> <checkouts> [--model <folder>]
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startPostgres } from "../../e2e/support/postgres.ts";

const SCORER = fileURLToPath(new URL("../code/ranking.ts", import.meta.url));

async function scores(...flags) {
  const args = [...process.execArgv, SCORER, ...process.argv.slice(2), ...flags];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return new Map(Array.from(stdout.matchAll(/^(\S+) +(\d\.\d+) /gm), ([, name, score]) => [name, Number(score)]));
}

const server = await startPostgres();
try {
  const [embedded, postgres] = await Promise.all([scores(), scores("--database", await server.createDatabase())]);
  console.log("repository  embedded  PostgreSQL  difference");
  for (const [name, score] of embedded) {
    const cells = [score, postgres.get(name), postgres.get(name) - score].map((value) => value.toFixed(3).padEnd(11));
    console.log(`${name.padEnd(12)}${cells.join("")}`);
  }
} finally {
  await server.close();
}
