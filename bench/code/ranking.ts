// NDCG@10 of Query on labelled repositories, and the size of its replies.
// npx tsx bench/code/ranking.ts <labels> <checkouts> [--model <folder>] [--database <url>] [--only a,b] [--misses]
import { readFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { parseArgs } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { median } from "../gateway/measure.ts";
import { openService } from "./service.ts";

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: text, database: text, only: text, misses: { type: "boolean" } },
});
const [labels, checkouts] = positionals.map((folder) => resolve(folder));
const read = (name) => JSON.parse(readFileSync(join(labels, `${name}.json`), "utf8"));
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const gain = (rank) => 1 / Math.log2(rank + 2);

/** Each target scores at the first result that is in it, and each result scores once. */
function ndcg(results, targets, root) {
  const ranks = targets.map((target) => {
    const { path = target, start_line: first = 1, end_line: last = Number.POSITIVE_INFINITY } = target;
    return results.findIndex(({ file, lines }) => {
      const [start, end] = lines.split("-").map(Number);
      return posix.join(root, file) === path && start <= last && end >= first;
    });
  });
  const found = [...new Set(ranks)].filter((rank) => rank >= 0).reduce((sum, rank) => sum + gain(rank), 0);
  return found / targets.slice(0, 10).reduce((sum, _, rank) => sum + gain(rank), 0);
}

const service = await openService({ model: values.model, databaseUrl: values.database });
const rows = [];
const sizes = [];
for (const { name, root, sembleNdcg10 } of read("repositories")) {
  if (values.only && !values.only.split(",").includes(name)) continue;
  const folder = join(checkouts, name, root);
  await service.index(folder);
  const scores = [];
  for (const { query, relevant, secondary = [] } of read(name)) {
    const { data, text: reply, notes } = await service.query(folder, query);
    const { results } = data;
    const asText = countTokens([reply, ...notes].join("\nNote: "));
    sizes.push({ results: results.length, asText, asData: countTokens(JSON.stringify({ ...data, notes })) });
    const score = ndcg(results, [...relevant, ...secondary], root);
    if (values.misses && score < 0.7) console.log(score.toFixed(2), name, query);
    scores.push(score);
  }
  rows.push({ name, docent: mean(scores), semble: sembleNdcg10 });
}
await service.close();
rows.push({ name: "mean", docent: mean(rows.map((row) => row.docent)), semble: mean(rows.map((row) => row.semble)) });
console.log(
  `NDCG@10 ${values.model ? "with" : "without"} embeddings\nrepository  Docent  semble (published, with embeddings)`,
);
for (const { name, docent, semble } of rows)
  console.log(`${name.padEnd(12)}${docent.toFixed(3)}   ${semble ? semble.toFixed(3) : ""}`);
const typical = (key) => median(sizes.map((size) => size[key]));
console.log(
  `Median reply: ${typical("results")} results, ${typical("asText")} tokens as text, ${typical("asData")} as data`,
);
