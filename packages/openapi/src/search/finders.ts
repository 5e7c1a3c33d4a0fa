import { isTemplate, segmentsOf } from "@docent/common/url-paths";
import { isIdentifier } from "../links/resources.ts";
import { memoize } from "../model/maps.ts";
import { termsOf } from "../model/terms.ts";
import type { Operation, Spec } from "../model/types.ts";
import { nounsOf } from "./passages.ts";

/** An operation that searches by text, and so leads from a thing's name to its id. */
export interface Finder {
  operation: Operation;
  /** The terms for what it finds: `user` for `/search/users`. One that finds anything has none. */
  kinds: string[];
}

const SEARCH_TEXT = /^(q|query|search|term|keywords?|search_?(term|text|query|string))$/i;

export const findersOf = memoize((spec: Spec): Finder[] =>
  spec.operations.filter(isFinder).map((operation) => {
    const terms = nounsOf(operation.path).flatMap(termsOf);
    return { operation, kinds: terms.filter((term) => term !== "search") };
  }),
);

function isFinder({ method, path, parameters, deprecated, isWebhook }: Operation): boolean {
  if (deprecated || isWebhook || needsId(path)) return false;
  const saysSearch = nounsOf(path).flatMap(termsOf).includes("search");
  if (method === "POST") return saysSearch;
  if (method !== "GET") return false;
  return saysSearch ? parameters.length > 0 : parameters.some(({ name }) => SEARCH_TEXT.test(name));
}

/** A parameter of the path is an id, unless it says what to search for, as in `/search/{text}`. */
function needsId(path: string): boolean {
  const segments = segmentsOf(path);
  const searchAt = segments.findIndex((segment) => termsOf(segment).includes("search"));
  return segments.some((segment, at) => {
    const isAfterSearch = searchAt >= 0 && at > searchAt;
    return isTemplate(segment) && (!isAfterSearch || isIdentifier(termsOf(segment).at(-1)));
  });
}
