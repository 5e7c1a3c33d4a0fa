// Usage: npx tsx bench/graph/through-query.ts <folder> <judgement file that accuracy.ts wrote> [--faults]
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { openService } from "../code/service.ts";
import type { Judgement, Place } from "./score.ts";

const [folder = ".", file = "", faults] = process.argv.slice(2);
const { definitions, calls }: Judgement = JSON.parse(readFileSync(file, "utf8"));
const SAMPLE = 300;
/** A reply has ten results, so recall is asked only of names whose calls fit in it. */
const RESULTS = 10;

const root = resolve(folder);
const service = await openService();
await service.index(root);

const holds = (result: { file: string; lines: string }, { path, line }: Place) => {
  const [start, end = start] = result.lines.split("-").map(Number);
  return result.file === path && start <= line && line <= end;
};
const names = [...new Set(definitions.map(({ name }) => name))];
const count = { asked: 0, defined: 0, results: 0, right: 0, calls: 0, covered: 0 };
for (const name of names.filter((_, at) => at % Math.ceil(names.length / SAMPLE) === 0)) {
  const meant = definitions.filter((one) => one.name === name || one.name.endsWith(`.${name}`));
  const { data: found } = await service.query(root, `definition of ${name}`);
  count.asked++;
  if (found.results.some((result) => meant.some((one) => holds(result, one)))) count.defined++;
  else if (faults) console.log("definition", name, found.intent);

  const isMeant = (target: Place) => meant.some(({ path, line }) => path === target.path && line === target.line);
  const truth = calls.filter(({ targets }) => targets.some(isMeant));
  if (truth.length === 0) continue;
  const { results, intent } = (await service.query(root, `what calls ${name}`)).data;
  const wrong = results.filter((result) => !truth.some((call) => holds(result, call)));
  const missed = truth.length > RESULTS ? [] : truth.filter((call) => !results.some((result) => holds(result, call)));
  count.results += results.length;
  count.right += results.length - wrong.length;
  if (truth.length <= RESULTS) count.calls += truth.length;
  if (truth.length <= RESULTS) count.covered += truth.length - missed.length;
  if (faults && wrong.length + missed.length > 0)
    console.log(
      name,
      intent,
      wrong.length,
      "wrong",
      wrong[0]?.file,
      wrong[0]?.lines,
      missed.length,
      "missed",
      missed[0]?.path,
      missed[0]?.line,
    );
}
await service.close();
const share = (part: number, whole: number) => `${(part / whole).toFixed(3)} of ${whole}`;
console.table({
  definitions: share(count.defined, count.asked),
  precision: share(count.right, count.results),
  recall: share(count.covered, count.calls),
});
