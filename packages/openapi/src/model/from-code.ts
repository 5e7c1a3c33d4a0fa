import type { JsonObject } from "@docent/common/json";
import { memoize } from "./maps.ts";
import type { Operation, Spec } from "./types.ts";
import { isTrue, stringsOf } from "./values.ts";

// The marks that the code index puts into the document which it writes from a repository's routes.

/** A part of a path that only the running program knows. */
export const RUN_TIME_PART = /\{\?([^{}]*)\}/g;

/** Two services with one path are kept apart by a key such as `/health#billing`, and a route for any method is a `get`. */
export function routeInCode(method: string, key: string, node: JsonObject) {
  const service = stringsOf(node["x-service"])[0] ?? "";
  return { method: isTrue(node["x-any-method"]) ? "ANY" : method, path: key.replace(/#.*/s, ""), service };
}

/** Whether the code does not declare this part of an operation. */
export function isUnknown({ spec, node }: Operation, part: "parameters" | "body" | "response"): boolean {
  return spec.isFromCode && stringsOf(node["x-unknown"]).includes(part);
}

export function runTimePartsOf({ spec, path }: Operation): string[] {
  return spec.isFromCode ? (path.match(RUN_TIME_PART) ?? []) : [];
}

const servicesIn = memoize((spec: Spec) => new Set(spec.operations.map(({ service }) => service)));

/** The operation's service, unless that is the whole repository. */
export function serviceOf({ spec, service }: Operation): string | undefined {
  if (!spec.isFromCode) return undefined;
  if (service && service !== ".") return service;
  return servicesIn(spec).size > 1 ? "." : undefined;
}
