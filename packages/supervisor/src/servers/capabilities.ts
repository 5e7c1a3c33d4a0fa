import { isObject, type JsonObject } from "@docent/common/json";

/** Docent does not relay tasks, so no server may count on them. */
const TASKS = "io.modelcontextprotocol/tasks";

/** Those of a client's capabilities that a server can use through Docent. */
export function relayed({ sampling, elicitation, roots, experimental, extensions }: JsonObject): JsonObject {
  const { [TASKS]: _, ...others } = isObject(extensions) ? extensions : {};
  const all = { sampling, elicitation, roots, experimental, extensions: isObject(extensions) && others };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => isObject(value)));
}

/** The same text for the same capabilities, in whatever order they were written. */
export function keyOf(capabilities: unknown): string {
  if (Array.isArray(capabilities)) return `[${[...new Set(capabilities.map(keyOf))].sort()}]`;
  if (!isObject(capabilities)) return JSON.stringify(capabilities);
  const entries = Object.entries(capabilities).map(([name, value]) => `${JSON.stringify(name)}:${keyOf(value)}`);
  return `{${entries.sort()}}`;
}

/** All that either of two clients has. */
export function combined(a: JsonObject, b: JsonObject): JsonObject {
  if (keyOf(a.elicitation) === keyOf(b.elicitation) || !a.elicitation || !b.elicitation) return mergeObjects(a, b);
  return mergeObjects(withFormSpelt(a), withFormSpelt(b));
}

/** Whether a server that was told `told` has heard of all that is in `wanted`. */
export function covers(told: JsonObject, wanted: JsonObject): boolean {
  return keyOf(withFormSpelt(combined(told, wanted))) === keyOf(withFormSpelt(told));
}

/** An empty `elicitation` means forms, but only while it stays empty. */
function withFormSpelt(capabilities: JsonObject): JsonObject {
  return keyOf(capabilities.elicitation) === "{}" ? { ...capabilities, elicitation: { form: {} } } : capabilities;
}

function mergeObjects(a: JsonObject, b: JsonObject): JsonObject {
  const merged = new Map(Object.entries(a));
  for (const [name, value] of Object.entries(b)) merged.set(name, merge(merged.get(name), value));
  return Object.fromEntries(merged);
}

/** Where two settings cannot be joined, the first stands. */
function merge(a: unknown, b: unknown): unknown {
  if (isObject(a) && isObject(b)) return mergeObjects(a, b);
  if (Array.isArray(a) && Array.isArray(b))
    return [...new Map([...a, ...b].map((each) => [keyOf(each), each])).values()];
  if (a === false && b === true) return true;
  return a === undefined ? b : a;
}
