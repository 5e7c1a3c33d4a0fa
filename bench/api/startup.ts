// Spawn to first answer, over a process that only parses the file: npx tsx bench/api/startup.ts SETS
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startDaemon } from "../../packages/openapi/test/support/daemon.ts";
import { median, openSet, operationsOf, readJson, scratch } from "./support.ts";

const PARSE =
  'globalThis.spec = JSON.parse(fs.readFileSync(process.argv[1], "utf8")); console.log(); process.stdin.resume()';

/** Linux only. The main thread's CPU time is what a busy machine does not distort. */
function usage(pid) {
  const [nanoseconds] = readFileSync(`/proc/${pid}/task/${pid}/schedstat`, "utf8").split(" ");
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
  return { cpu: nanoseconds / 1e6, megabytes: peak / 1024 };
}

async function parseOnly(file) {
  const started = performance.now();
  const child = spawn(process.execPath, ["-e", PARSE, file]);
  await once(child.stdout, "data");
  const result = { ms: performance.now() - started, ...usage(child.pid) };
  child.stdin.end();
  await once(child, "exit");
  return result;
}

async function firstAnswer(file) {
  const started = performance.now();
  const daemon = await startDaemon({ discover: file }, scratch);
  const { data } = await daemon.search({ query: "list repository issues" });
  const result = { ms: performance.now() - started, ...usage(daemon.child.pid) };
  await daemon.stop();
  if (!data[0].path.endsWith("/issues")) throw new Error(`A wrong answer: ${data[0].path}`);
  return result;
}

/** Copies of every path and component under new names, so that nothing is shared between them. */
function multiplied(file, times) {
  const { paths, components, "x-webhooks": webhooks, ...rest } = readJson(file);
  const spec = { ...rest, paths: {}, "x-webhooks": {}, components: {} };
  for (let copy = 0; copy < times; copy++) {
    const text = JSON.stringify({ paths, components, webhooks });
    const part = JSON.parse(text.replace(/"(#\/components\/\w+\/|operationId":")/g, `"$1c${copy}-`));
    const addTo = (target, entries, prefix) => {
      for (const [name, value] of Object.entries(entries)) target[prefix + name] = value;
    };
    addTo(spec.paths, part.paths, `/c${copy}`);
    addTo(spec["x-webhooks"], part.webhooks, `c${copy}-`);
    for (const [kind, entries] of Object.entries(part.components)) {
      spec.components[kind] ??= {};
      addTo(spec.components[kind], entries, `c${copy}-`);
    }
  }
  const target = join(scratch, `times-${times}.json`);
  writeFileSync(target, JSON.stringify(spec));
  return target;
}

const github = openSet("lookup-github").file;
const cases = [["as published", github, 9]];
if (!process.argv.includes("--quick")) {
  cases.push(["minified", multiplied(github, 1), 5], ["minified, 10 times", multiplied(github, 10), 3]);
}
const rows = [];
for (const [spec, file, runs] of cases) {
  const [base, own] = [[], []];
  for (let run = 0; run < runs; run++) {
    base.push(await parseOnly(file));
    own.push(await firstAnswer(file));
  }
  const middle = (results, key) => Math.round(median(results.map((result) => result[key])));
  const ratio = (key) => Number((middle(own, key) / middle(base, key)).toFixed(2));
  rows.push({
    spec,
    "file MB": Math.round(statSync(file).size / 2 ** 20),
    operations: operationsOf(readJson(file)).length,
    "Docent ms": middle(own, "ms"),
    "parse ms": middle(base, "ms"),
    ratio: ratio("ms"),
    "main thread CPU ms": middle(own, "cpu"),
    "CPU ratio": ratio("cpu"),
    "Docent peak MB": middle(own, "megabytes"),
    "parse peak MB": middle(base, "megabytes"),
  });
}
console.table(rows);
