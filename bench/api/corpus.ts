// Loads, searches and renders every spec of two public collections: npx tsx bench/api/corpus.ts [FIRST] [COUNT]
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Sources } from "../../packages/openapi/src/project/sources.ts";
import { documentEndpoint } from "../../packages/openapi/src/render/endpoint.ts";
import { documentSchema } from "../../packages/openapi/src/render/schema.ts";
import { ApiIndex } from "../../packages/openapi/src/search/api-index.ts";
import { estimateTokens } from "../../packages/retrieval/src/tokens.ts";
import { CORPUS, operationsOf, readJson, scratch } from "./support.ts";

const SCHEMAS_A_SPEC = 20;
const EXAMPLES = join(import.meta.dirname, "node_modules/@readme/oas-examples");
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => /\.(json|yaml)$/.test(file) && !file.endsWith("_index.json"))
    .sort()
    .map((file) => join(folder, file));

const all = [...["2.0", "3.0", "3.1"].flatMap((version) => filesIn(join(EXAMPLES, version))), ...filesIn(CORPUS)];
const [first = 0, count = all.length] = process.argv.slice(2).map(Number);
const totals = { specs: 0, operations: 0, schemas: 0, "specs with warnings": 0, failures: 0 };
let largest = { tokens: 0 };
const cpuSeconds = () => process.cpuUsage().user / 1e6;

async function check(file) {
  // Without allowRefs, nothing is fetched.
  const sources = new Sources({
    root: dirname(file),
    specs: { api: { url: file } },
    allowRefs: [],
    cacheFolder: scratch,
    log: console.error,
  });
  await sources.refresh(true, new AbortController().signal);
  const [{ spec, error }] = sources.listed;
  if (!spec) throw new Error(error);
  const indexed = new Set(spec.operations.map(({ method, path }) => `${method} ${path}`));
  const written = file.endsWith(".json") ? operationsOf(readJson(file)) : [];
  const lost = written.find(({ route, path }) => !indexed.has(route) && !path.startsWith("x-"));
  if (lost) throw new Error(`${lost.route} is not indexed`);

  const catalog = new ApiIndex([spec]);
  for (const operation of spec.operations.slice(0, 3)) {
    const { items } = catalog.search({ query: `${operation.method} ${operation.path}` }, 50);
    if (!items.includes(operation)) throw new Error(`${operation.method} ${operation.path} is not found`);
  }
  const measure = ({ name, tabs }) => {
    const text = tabs.map(({ content }) => content).join("\n");
    if (text === "") throw new Error(`${name} has no text`);
    if (text.length > largest.tokens * 2 && estimateTokens(text) > largest.tokens) {
      largest = { tokens: estimateTokens(text), name, file: file.split("node_modules/").at(-1) };
    }
  };
  for (const operation of spec.operations) measure(documentEndpoint(operation, false));
  const schemas = spec.schemas.slice(0, SCHEMAS_A_SPEC);
  for (const schema of schemas) measure(documentSchema(schema, 0, false));
  totals.operations += spec.operations.length;
  totals.schemas += schemas.length;
  totals["specs with warnings"] += Number(spec.warnings.length > 0);
}

for (const file of all.slice(first, first + count)) {
  totals.specs++;
  const [before, operations] = [cpuSeconds(), totals.operations];
  await check(file).catch((error) => {
    totals.failures++;
    console.log(file.split("node_modules/").at(-1), error.stack.split("\n").slice(0, 2).join(" "));
  });
  const seconds = cpuSeconds() - before;
  if (seconds > 5)
    console.log(`${basename(file)}: ${totals.operations - operations} operations, ${seconds.toFixed(0)} s of CPU`);
  if (totals.specs % 250 === 0) console.log(`${totals.specs} files so far`);
}
console.log(totals, `${cpuSeconds().toFixed(0)} s of CPU;`, "largest page:", largest);
process.exitCode = totals.failures > 0 ? 1 : 0;
