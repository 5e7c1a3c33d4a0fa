import { isTemplate, isVersion, pathKey, segmentsOf, withoutOrigin } from "@docent/common/url-paths";
import { splitWords } from "@docent/retrieval/words";
import { percentDecoded } from "../loading/references.ts";
import { termOf } from "../model/terms.ts";
import { accepts, type Item, type Operation } from "../model/types.ts";
import { splitMethod } from "./exact.ts";
import type { Routes } from "./routes.ts";

/** What to answer for a request that no endpoint serves. */
export interface AbsentRoute {
  note: string;
  /** Whether an item is worth showing all the same. */
  isRelated(item: Item): boolean;
}

/** Undefined unless the whole query is `METHOD /path` or a URL, and none of the operations `inScope` serves it. */
export function absentRoute(query: string, routes: Routes, inScope: (item: Item) => boolean): AbsentRoute | undefined {
  const { method, text } = splitMethod(query.trim());
  const isRequest = /^https?:\/\/\S+$/i.test(text) || (method !== undefined && /^\/\S*$/.test(text));
  if (!isRequest) return undefined;
  const called = routes.match(text).map(({ operation }) => operation);
  const samePath = new Set<Operation>([...routes.withKey(pathKey(text)), ...called].filter(inScope));
  if ([...samePath].some((operation) => accepts(operation, method))) return undefined;

  const methods = [...new Set([...samePath].map((operation) => operation.method))];
  const hint = methods.length > 0 ? ` That path takes only ${methods.join(", ")}.` : "";
  const terms = termsOf(withoutOrigin(text));
  return {
    note: `No known endpoint serves ${query.trim().slice(0, 200)}.${hint}`,
    isRelated(item) {
      if (item.type !== "rest") return false;
      const own = termsOf(item.path);
      return samePath.has(item) || (terms.length > 0 && terms.every((term) => own.includes(term)));
    },
  };
}

function termsOf(path: string): string[] {
  const fixed = segmentsOf(pathKey(path)).filter((segment) => !isTemplate(segment) && !isVersion(segment));
  return fixed.flatMap((segment) => splitWords(percentDecoded(segment))).map(termOf);
}
