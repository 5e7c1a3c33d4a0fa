// How many of the tests that really run a function the intent `tests` finds, and how much of the suite it chooses.
// npx tsx bench/reach/tests.ts <project> <coverage> [--misses]
// The coverage is from `coverage json --show-contexts` after `pytest --cov-context=test`, or from vitest.config.ts here.
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openService } from "../code/service.ts";
import { allResults, evenSample, functionsOf, holdsLine, mean } from "./functions.ts";

const SAMPLE = 100;
const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const folder = resolve(positionals[0]);
const recorded = readFileSync(positionals[1], "utf8");

/** A test is `file::Class::name`, whatever its parameters. Its set-up counts, but not what runs on import. */
function fromCoveragePy() {
  const { files } = JSON.parse(recorded);
  const testsAt = (contexts) => contexts.filter(Boolean).map((context) => context.replace(/(?:\[.*)?\|\w+$/s, ""));
  const suite = new Set(Object.values(files).flatMap(({ contexts }) => testsAt(Object.values(contexts).flat())));
  return {
    suite: [...suite],
    running({ path, line, end }) {
      const inBody = Object.entries(files[path]?.contexts ?? {}).filter(([at]) => at > line && at <= end);
      return new Set(testsAt(inBody.flatMap(([, contexts]) => contexts)));
    },
    chosenBy(results) {
      const ids = new Set(results.map(({ file, symbol }) => `${file}::${symbol.replaceAll(".", "::")}`));
      return (test) => ids.has(test);
    },
  };
}

/** A test is `file:line`, so that the tests of one table are one. */
function fromIstanbul() {
  const runs = recorded
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ test }) => test.line);
  const idOf = ({ test }) => `${relative(folder, test.file)}:${test.line}`;
  return {
    suite: [...new Set(runs.map(idOf))],
    running: ({ path, line }) => new Set(runs.filter(({ ran }) => ran.includes(`${folder}/${path}:${line}`)).map(idOf)),
    chosenBy: (results) => (test) => {
      const [path, line] = test.split(":");
      return results.some((result) => holdsLine(result, path, Number(line)));
    },
  };
}

const coverage = recorded.startsWith('{"meta"') ? fromCoveragePy() : fromIstanbul();
const covered = (await functionsOf(folder)).filter((one) => coverage.running(one).size > 0);
const service = await openService();
const rows = [];
for (const subject of evenSample(covered, SAMPLE)) {
  const name = `${subject.path}:${subject.qualifiedName}`;
  const { results, complete } = await allResults(service, folder, name, "tests");
  const running = [...coverage.running(subject)];
  const isChosen = coverage.chosenBy(results);
  const isSure = coverage.chosenBy(results.filter(({ certainty }) => certainty !== "name"));
  const missed = running.filter((test) => !isChosen(test));
  if (values.misses && missed.length > (complete ? 0 : running.length / 10))
    console.log(`${missed.length}/${running.length}`, name, { complete }, missed[0]);
  rows.push({
    recall: 1 - missed.length / running.length,
    "share chosen": coverage.suite.filter(isChosen).length / coverage.suite.length,
    "share that runs it": running.length / coverage.suite.length,
    "recall without guesses": running.filter(isSure).length / running.length,
    "share without guesses": coverage.suite.filter(isSure).length / coverage.suite.length,
    "complete, yet lacks one": Number(complete && missed.length > 0),
  });
}
await service.close();
console.log(`Means over ${rows.length} of ${covered.length} functions that ${coverage.suite.length} tests run:`);
console.log(Object.fromEntries(Object.keys(rows[0]).map((key) => [key, mean(rows.map((row) => row[key]))])));
