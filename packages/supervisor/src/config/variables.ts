import { isObject } from "@docent/common/json";
import type { JsonPath } from "./jsonc.ts";

const REFERENCE = /\$(\$)?\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** Undefined leaves the reference as it is written. */
type Lookup = (name: string, fallback: string | undefined, path: JsonPath) => string | undefined;

/** The names of the variables that a value refers to. */
export function variablesIn(value: unknown): string[] {
  const names = new Set<string>();
  expandVariables(value, (name) => void names.add(name));
  return [...names];
}

/** Replaces `${VAR}` and `${VAR:-fallback}` in every string. `$${VAR}` is the literal text. */
export function expandVariables(value: unknown, lookup: Lookup, path: JsonPath = []): unknown {
  if (typeof value === "string") {
    return value.replace(REFERENCE, (whole, escaped, name, fallback) =>
      escaped ? whole.slice(1) : (lookup(name, fallback, path) ?? whole),
    );
  }
  if (Array.isArray(value)) return value.map((item, index) => expandVariables(item, lookup, [...path, index]));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, expandVariables(item, lookup, [...path, key])]),
  );
}
