import { pathKey } from "@docent/common/url-paths";
import { METHODS } from "../model/operations.ts";
import type { Item } from "../model/types.ts";
import type { Names } from "./names.ts";
import type { Routes } from "./routes.ts";
import { WEIGHTS } from "./weights.ts";

/** `POST orders` names a method, and so does `post /orders`; in `post a comment` it is a verb. */
export function splitMethod(query: string): { method?: string; text: string } {
  const [, first = "", rest = ""] = /^([a-z]+)(?:\s+(.*))?$/is.exec(query) ?? [];
  const method = first.toUpperCase();
  const isBeforePath = /^(\/|https?:|\S+\/\S+$)/.test(rest);
  const isAlone = rest === "" && /^(get|put|patch|delete)$/.test(first);
  const isMethod = METHODS.has(method) ? first === method || isBeforePath || isAlone : first === method && isBeforePath;
  return isMethod ? { method, text: rest } : { text: query };
}

/** Scores for the items that a query names outright: by id, name, hook name, path or URL. */
export function exactMatches(text: string, tables: { names: Names; routes: Routes }): Map<Item, number> {
  const { exact } = WEIGHTS;
  const matches = new Map<Item, number>();
  const words = text.split(/\s+/).map((word) => word.replace(/^[`'"]|[`'",]$|\(\)$/g, ""));
  const address = words.find((word) => /^(\/|https?:\/\/)/i.test(word) || (words.length === 1 && word.includes("/")));
  if (address) {
    const { routes } = tables;
    for (const { operation, fit } of routes.match(address))
      if (fit > 0) matches.set(operation, exact.named + fit * exact.fixedSegment);
    for (const operation of routes.withKey(pathKey(address))) {
      const bonus = operation.path === address ? exact.samePath : exact.sameTemplate;
      matches.set(operation, (matches.get(operation) ?? exact.named) + bonus);
    }
  }
  const [word = ""] = words;
  // In a sentence, only what is written as code is a name.
  const named = words.length === 1 ? words : words.filter((each) => /^use[A-Z]|^[a-z]+[A-Z]\w*[a-z]$/.test(each));
  for (const name of address?.startsWith("/") ? [] : named) {
    for (const item of [...tables.names.forHook(name), ...tables.names.alike(name)]) {
      if (words.length > 1 && item.type === "schema") continue;
      const isPlain = item.type === "schema" && /^\p{Ll}+$/u.test(name);
      const bonus = item.name === name ? exact.sameCase : 0;
      matches.set(item, isPlain ? exact.plainWord : exact.named + bonus);
    }
  }
  if (words.length === 1) for (const item of tables.names.withId(word)) matches.set(item, exact.id);
  return matches;
}
