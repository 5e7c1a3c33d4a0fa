// Tokens and latency as a client sees them, on GitHub's spec: npx tsx bench/api/bridge.ts SETS [MODEL_FOLDER]
import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { createSandbox, textOf } from "../../e2e/support/sandbox.ts";
import { intrigMethod, median, openSet, operationsOf, quantile, readJson } from "./support.ts";

const model = process.argv[3];
const { file, queries } = openSet("lookup-github");
const spec = readJson(file);
const resolve = (node) =>
  node?.$ref
    ? resolve(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((at, key) => at[key], spec),
      )
    : node;

/** The names that a page must hold: every parameter, and every top-level field that a request may send. */
function inputsOf({ item, operation }) {
  const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])].map((each) => resolve(each).name);
  const fieldsOf = (node) => {
    const schema = resolve(node) ?? {};
    const own = Object.entries(schema.properties ?? {}).filter(([, field]) => !resolve(field).readOnly);
    return [
      ...own.map(([name]) => name),
      ...[schema.allOf, schema.oneOf, schema.anyOf].flat().filter(Boolean).flatMap(fieldsOf),
    ];
  };
  const content = Object.values(resolve(operation.requestBody)?.content ?? {});
  return [...parameters, ...content.flatMap(({ schema }) => fieldsOf(schema))];
}

const box = createSandbox(model ? { config: { embeddings: { provider: "static", model } } } : {});
try {
  const client = await box.connect();
  const call = async (name, args) => {
    const result = await client.callTool({ name, arguments: { project: file, ...args } });
    if (result.isError) throw new Error(textOf(result));
    return result;
  };

  const [tokens, raw, incomplete] = [[], [], []];
  for (const entry of operationsOf(spec)) {
    const text = textOf(await call("get_documentation", { type: "endpoint", id: entry.route }));
    tokens.push(countTokens(text));
    raw.push(countTokens(JSON.stringify(entry.operation)));
    const lines = inputsOf(entry).filter((name) => !text.includes(`${name}:`) && !text.includes(`${name}?:`));
    if (lines.length > 0) incomplete.push(`${entry.route}: ${lines}`);
  }
  const spread = (values) => ({ median: median(values), p90: quantile(values, 0.9), max: Math.max(...values) });
  console.table({ "Docent, tokens": spread(tokens), "The operation's JSON, references not followed": spread(raw) });
  console.log(`${incomplete.length} of ${tokens.length} pages lack a parameter or top-level field`, incomplete);

  if (model) await sleep(5000);
  const baseline = intrigMethod(spec);
  const times = { bridge: [], empty: [], miniSearch: [] };
  const time = async (list, run) => {
    const started = performance.now();
    await run();
    list.push(performance.now() - started);
  };
  for (let round = 0; round < 20; round++) {
    if (round === 5) for (const list of Object.values(times)) list.length = 0;
    for (const { query } of queries) await time(times.bridge, () => call("search", { query, type: "endpoint" }));
    // A lookup that finds nothing costs the trip through four processes, and no search.
    for (const _ of queries) await time(times.empty, () => call("search", { query: "the", type: "endpoint" }));
    for (const { query } of queries) await time(times.miniSearch, () => baseline(query));
  }
  const [own, base] = [median(times.bridge), median(times.miniSearch)];
  console.log(
    `Search p50: ${own.toFixed(2)} ms through the bridge, ${base.toFixed(2)} ms in MiniSearch, ratio ${(own / base).toFixed(2)}`,
  );
  console.log(`The trip alone: ${median(times.empty).toFixed(2)} ms`);
} finally {
  await box.close();
}
