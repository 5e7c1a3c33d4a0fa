// Gives a function one more parameter, and counts the compiler's new errors that lie in a result of `impact` of ".".
// npx tsx bench/reach/impact.ts <clean clone> [--misses] -- <command that compiles it>
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { extname, join, normalize, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openService } from "../code/service.ts";
import { allResults, evenSample, functionsOf, holdsLine, mean } from "./functions.ts";

const SAMPLE = 60;
const PARAMETERS = { ".ts": "added: symbol", ".go": "added chan int" };
const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const [project, program, ...args] = positionals;
const folder = resolve(project);

function errorsNow() {
  const { stdout, stderr } = spawnSync(program, args, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
  const found = `${stdout}\n${stderr}`.matchAll(/^(\S+\.\w+)[(:](\d+)[,:]/gm);
  return new Set([...found].map(([, path, line]) => `${normalize(path)}:${line}`));
}

/** Undefined where the parameters do not begin in the line of the name. */
function withParameter(text, { path, line, name }) {
  const lines = text.split("\n");
  const opening = new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?: = (?:async )?)?(?:<[^(]*>|\\[[^(]*\\])?\\(`);
  const changed = lines[line - 1].replace(opening, (start) => `${start}${PARAMETERS[extname(path)]}, `);
  return changed === lines[line - 1] ? undefined : lines.with(line - 1, changed).join("\n");
}

const before = errorsNow();
const service = await openService();
const functions = (await functionsOf(folder)).filter(({ path }) => PARAMETERS[extname(path)]);
const rows = [];
for (const subject of evenSample(functions, SAMPLE)) {
  const file = join(folder, subject.path);
  const original = readFileSync(file, "utf8");
  const changed = withParameter(original, subject);
  if (changed === undefined) continue;
  writeFileSync(file, changed);
  try {
    const own = { file: subject.path, lines: `${subject.start}-${subject.end}` };
    const places = [...errorsNow()].filter((error) => !before.has(error)).map((error) => error.split(":"));
    const errors = places.filter(([path, line]) => !holdsLine(own, path, Number(line)));
    if (errors.length === 0) continue;
    const { results, complete } = await allResults(service, folder, ".", "impact");
    const missed = errors.filter(([path, line]) => !results.some((result) => holdsLine(result, path, Number(line))));
    if (values.misses && missed.length > 0) {
      console.log(`${missed.length}/${errors.length}`, subject.path, subject.qualifiedName, missed[0].join(":"));
    }
    rows.push({ errors: errors.length, missed: missed.length, results: results.length, complete });
  } finally {
    writeFileSync(file, original);
  }
}
await service.close();
const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
console.log({
  changes: rows.length,
  errors: sum("errors"),
  "recall, mean over changes": mean(rows.map(({ errors, missed }) => 1 - missed / errors)),
  "recall of all errors": mean([1 - sum("missed") / sum("errors")]),
  "mean results": mean(rows.map(({ results }) => results)),
  "complete, yet lacks one": rows.filter(({ complete, missed }) => complete && missed > 0).length,
});
