import { lastName } from "../languages/expressions.ts";
import { METHODS } from "./router.ts";
import type { Call } from "./running/call.ts";
import { eachOf, type Value } from "./running/values.ts";

/** Spring's annotations that give a method and a path, to a controller's method or to a client's. */
export const SPRING_MAPPING =
  /^(?:(?:Request|Get|Post|Put|Patch|Delete)Mapping|(?:Http|Get|Post|Put|Patch|Delete)Exchange)$/;

/** The methods that some texts, or constants such as `HttpMethod.Post`, stand for. */
export function methodsIn(value: Value | undefined): string[] {
  return eachOf(value).flatMap((one) => {
    if (one.is === "text") return /^[a-z]+$/i.test(one.text) ? one.text.toUpperCase() : [];
    const constant = one.is === "opaque" ? lastName(one.outside ?? "").toUpperCase() : "";
    return [...METHODS, "TRACE"].filter((method) => method === constant);
  });
}

/** The methods that one of Spring's mappings names. None means all. */
export function methodsMapped(mapping: Call | undefined): string[] {
  const verb = METHODS.find((method) => mapping?.name.toUpperCase().startsWith(method));
  return verb ? [verb] : methodsIn(mapping?.named.get("method"));
}
