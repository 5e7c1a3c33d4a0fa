// Compares the routes that are read from a repository's code with a spec of it, by method and whole path.
// npx tsx bench/routes/routes.ts <clone> <spec> [--base /api] [--service <folder>] [--misses]
// The spec is OpenAPI, in JSON or YAML, or a list with one `METHOD /path` in each line.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { keyOfPath } from "../../packages/code-index/src/http/matching.ts";
import { openService } from "../code/service.ts";

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { base: text, service: text, home: text, misses: { type: "boolean" } },
});
const [folder, specFile] = positionals.map((path) => resolve(path));
const keyOf = (method, path) => `${method.toUpperCase()} /${keyOfPath(path.replace(/#.*/, ""))}`;

function keysOf(document, base = "") {
  return Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item)
      .filter(([method]) => /^(?:get|put|post|delete|patch|head|options)$/.test(method))
      .filter(
        ([, operation]) => (values.service ?? operation["x-service"]) === (operation["x-service"] ?? values.service),
      )
      .map(([method, operation]) => keyOf(operation["x-any-method"] ? "ANY" : method, base + path)),
  );
}

function specified() {
  const written = readFileSync(specFile, "utf8");
  if (specFile.endsWith(".txt"))
    return written
      .trim()
      .split("\n")
      .map((line) => keyOf(...line.split(" ")));
  const yaml = createRequire(new URL("../../packages/openapi/package.json", import.meta.url))("js-yaml");
  return keysOf(
    specFile.endsWith(".json") ? JSON.parse(written.replace(/^\ufeff/, "")) : yaml.load(written),
    values.base,
  );
}

const { service, context, index, close } = await openService({ home: values.home });
const seconds = async (work) => {
  const start = performance.now();
  return [await work(), Number(((performance.now() - start) / 1000).toFixed(2))];
};
const [, indexing] = await seconds(() => index(folder));
const [{ data, notes }, reading] = await seconds(() => service.documentOf(folder, undefined, context));
await close();

const [wanted, found] = [new Set(specified()), new Set(keysOf(data.document))];
const asAny = (key) => key.replace(/^\w+/, "ANY");
const missing = [...wanted].filter((key) => !found.has(key) && !found.has(asAny(key)));
const extra = [...found].filter((key) => !wanted.has(key) && ![...wanted].some((one) => asAny(one) === key));
if (values.misses)
  console.log([...missing.map((key) => `missing ${key}`), ...extra.map((key) => `extra ${key}`), ...notes].join("\n"));
console.log({
  specified: wanted.size,
  missing: missing.length,
  found: found.size,
  extra: extra.length,
  indexing,
  reading,
});
