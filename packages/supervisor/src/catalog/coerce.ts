import { isObject, type JsonObject, tryParseJson } from "@docent/common/json";
import { dereference } from "./repair.ts";

const MAX_DEPTH = 16;

/** The JSON types that a schema allows, or undefined where it does not say. */
function typesOf(schema: JsonObject, root: JsonObject, depth = 0): unknown[] | undefined {
  if (schema.type !== undefined) return Array.isArray(schema.type) ? schema.type : [schema.type];
  const branches = schema.anyOf ?? schema.oneOf;
  if (!Array.isArray(branches) || depth > 4) return undefined;
  const each = branches.map((branch) => typesOf(dereference(branch, root), root, depth + 1));
  return each.includes(undefined) ? undefined : each.flat();
}

function fits(value: unknown, types: unknown[]): boolean {
  if (value === null) return types.includes("null");
  if (Array.isArray(value)) return types.includes("array");
  if (typeof value !== "number") return types.includes(typeof value);
  // A long id would be rounded to another id.
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return false;
  return types.includes("number") || (types.includes("integer") && Number.isInteger(value));
}

/** Turns numbers, booleans, arrays and objects that a client sent as strings back, where no string is allowed. */
export function coerceArguments(value: unknown, schema: unknown, root: JsonObject, depth = 0): unknown {
  if (depth > MAX_DEPTH || (typeof value !== "string" && typeof value !== "object")) return value;
  const resolved = dereference(schema, root);
  if (typeof value === "string") {
    const types = typesOf(resolved, root);
    if (!types || types.includes("string")) return value;
    const parsed = tryParseJson(value);
    return fits(parsed, types) ? coerceArguments(parsed, resolved, root, depth + 1) : value;
  }
  const { items, properties } = resolved;
  if (Array.isArray(value))
    return isObject(items) ? value.map((item) => coerceArguments(item, items, root, depth + 1)) : value;
  if (!isObject(value) || !isObject(properties)) return value;
  const coerced = { ...value };
  for (const key of Object.keys(value)) coerced[key] = coerceArguments(value[key], properties[key], root, depth + 1);
  return coerced;
}
