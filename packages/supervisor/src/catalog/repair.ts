import { isObject, type JsonObject } from "@docent/common/json";
import { specTypeSchemas } from "@modelcontextprotocol/server";
import type { Era } from "../calls/client.ts";

const COMBINATORS = ["oneOf", "anyOf", "allOf"];
const CURRENT_DIALECT = /2020-12/;
/** Keywords that mean something else, or nothing, in the current dialect. */
const OLD_KEYWORDS = /"(items":\[|additionalItems"|dependencies"|exclusiveM(in|ax)imum":(true|false))/;

export type ListedTool = JsonObject & { name: string; description?: string; inputSchema: JsonObject };

/** A tool in a form that every client takes, with what was changed; or no tool, with the reason. */
export function repairTool(offered: JsonObject & { name: string }, era?: Era): { tool?: ListedTool; faults: string[] } {
  const { inputSchema: input = {}, outputSchema: output, description, ...rest } = withoutNulls(offered);
  if (!isObject(input) || (input.type !== undefined && ![input.type].flat().includes("object"))) {
    return { faults: ["is withheld: its inputSchema does not describe an object"] };
  }
  const faults: string[] = [];
  const flat = flatten(input);
  if (flat !== input)
    faults.push("had oneOf, anyOf or allOf at the top of its inputSchema, now merged into one object");
  const inputSchema = flat.type === "object" ? flat : { ...flat, type: "object" };

  let outputSchema = output;
  if (isObject(output) && typeof output.$schema === "string" && !CURRENT_DIALECT.test(output.$schema)) {
    const { $schema: _, ...undated } = output;
    outputSchema = OLD_KEYWORDS.test(JSON.stringify(undated)) ? undefined : undated;
    const remedy = outputSchema ? "without its $schema" : "left out";
    faults.push(`had an outputSchema in an older JSON Schema dialect, now ${remedy}`);
  }
  // The newer era takes a schema for any JSON.
  if (outputSchema !== undefined && !(isObject(outputSchema) && (outputSchema.type === "object" || era === "modern"))) {
    outputSchema = undefined;
    faults.push("had an outputSchema that does not describe an object, now left out for clients before 2026-07-28");
  }
  if (isObject(rest.execution) && rest.execution.taskSupport === "required") {
    faults.push("asks to run as a task, which Docent does not relay, so its server may refuse the call");
  }

  const tool = {
    ...rest,
    name: offered.name,
    ...(typeof description === "string" && { description }),
    inputSchema,
    ...(outputSchema !== undefined && { outputSchema }),
  };
  const [issue] = specTypeSchemas.Tool["~standard"].validate(tool).issues ?? [];
  if (issue) return { faults: [`is withheld: "${issue.path?.join(".")}" is invalid (${issue.message})`] };
  return { tool, faults };
}

const withoutNulls = (object: JsonObject) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));

/** Follows a reference into the schema's own definitions. */
export function dereference(schema: unknown, root: JsonObject): JsonObject {
  let current = schema;
  for (let hops = 0; isObject(current) && typeof current.$ref === "string" && hops < 8; hops++) {
    const steps = current.$ref
      .split("/")
      .slice(1)
      .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    current = current.$ref.startsWith("#/")
      ? steps.reduce<unknown>((at, step) => (isObject(at) ? at[step] : undefined), root)
      : undefined;
  }
  return isObject(current) ? current : {};
}

/** One object with every branch's properties. It accepts more than the original, which the server still checks. */
function flatten(schema: JsonObject, root = schema, depth = 0): JsonObject {
  if (depth > 4 || !COMBINATORS.some((key) => key in schema)) return schema;
  const own = Object.fromEntries(Object.entries(schema).filter(([key]) => !COMBINATORS.includes(key)));
  const requiredOf = (part: JsonObject) => (Array.isArray(part.required) ? part.required.map(String) : []);
  const parts = [own];
  const required = requiredOf(own);
  for (const key of COMBINATORS) {
    const branches = [schema[key] ?? []].flat().map((branch) => flatten(dereference(branch, root), root, depth + 1));
    parts.push(...branches);
    const inAll = (name: string) => key === "allOf" || branches.every((branch) => requiredOf(branch).includes(name));
    required.push(...branches.flatMap(requiredOf).filter(inAll));
  }
  const variants = new Map<string, Map<string, unknown>>();
  for (const [name, property] of parts.flatMap(({ properties }) =>
    Object.entries(isObject(properties) ? properties : {}),
  )) {
    variants.set(name, (variants.get(name) ?? new Map()).set(JSON.stringify(property), property));
  }
  const properties = [...variants].map(([name, found]) => [
    name,
    found.size === 1 ? [...found.values()][0] : { anyOf: [...found.values()] },
  ]);
  return {
    ...own,
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required: [...new Set(required)] }),
  };
}
