// The time of outline, impact, tests, trace and history beside a search, warm and in one run. No question comes twice.
// npx tsx bench/reach/speed.ts <clone> [--home <folder that keeps the index>]
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openService } from "../code/service.ts";
import { median } from "../gateway/measure.ts";
import { evenSample, functionsOf } from "./functions.ts";

const ROUNDS = 40;
const { values, positionals } = parseArgs({ allowPositionals: true, options: { home: { type: "string" } } });
const folder = resolve(positionals[0]);
const service = await openService({ home: values.home });
await service.index(folder);
const sample = evenSample(await functionsOf(folder), 2 * ROUNDS);
const nameOf = ({ path, qualifiedName }) => `${path}:${qualifiedName}`;

/** The farthest symbol on the first page of a function's impact, so that there is a path to find. */
async function callerOf(subject) {
  const { data } = await service.query(folder, nameOf(subject), { intent: "impact" });
  const caller = data.results.findLast(({ kind }) => kind === "function" || kind === "method");
  return caller ? `${caller.file}:${caller.symbol}` : nameOf(subject);
}

const QUESTIONS = {
  search: ({ name, path }) => `${name} ${dirname(path).split("/").at(-1)}`.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " "),
  "outline of a file": ({ path }) => path,
  "outline of a folder": ({ path }) => dirname(path),
  "outline of the repository": () => ".",
  impact: nameOf,
  tests: nameOf,
  trace: async (subject) => `${await callerOf(subject)}, ${nameOf(subject)}`,
  history: nameOf,
};
const times = Object.fromEntries(Object.keys(QUESTIONS).map((title) => [title, []]));
// Every second function only warms the caches.
for (const subject of [...sample.filter((_, at) => at % 2 === 0), ...sample.filter((_, at) => at % 2 === 1)]) {
  for (const [title, queryOf] of Object.entries(QUESTIONS)) {
    const query = await queryOf(subject);
    const start = performance.now();
    await service.query(folder, query, { intent: title.split(" ")[0] });
    times[title].push(performance.now() - start);
  }
}
await service.close();

const measured = (title) => times[title].slice(-ROUNDS).sort((a, b) => a - b);
console.table(
  Object.keys(times).map((title) => ({
    question: title,
    "median ms": Math.round(median(measured(title))),
    "times a search": Number((median(measured(title)) / median(measured("search"))).toFixed(2)),
    "ninth decile ms": Math.round(measured(title)[Math.floor(ROUNDS * 0.9)]),
    "slowest ms": Math.round(measured(title).at(-1)),
  })),
);
