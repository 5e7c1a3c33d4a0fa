import { isTemplate, segmentsOf } from "../model/paths.ts";
import type { Item } from "../model/types.ts";
import { type Action, actionOf, actionOfVerb } from "./actions.ts";
import { nounsOf, titleOf } from "./passages.ts";
import { termsOf } from "./terms.ts";

/** What an item is about, for comparing the best candidates with the query as a whole. */
export interface Profile {
  /** The terms of its summary, or of a schema's name. */
  title: string[];
  /** The terms of its path, and of the last noun in it. */
  path: string[];
  subject: string[];
  action: Action | undefined;
  isSingle: boolean;
}

const profiles = new WeakMap<Item, Profile>();

export function profileOf(item: Item): Profile {
  const profile = profiles.get(item) ?? build(item);
  profiles.set(item, profile);
  return profile;
}

function build(item: Item): Profile {
  const name = termsOf(item.name);
  if (item.type === "schema") return { title: name, path: name, subject: name, action: undefined, isSingle: false };
  const summary = termsOf(titleOf(item));
  const nouns = nounsOf(item.path);
  const subject = termsOf(nouns.at(-1) ?? "");
  const ownVerb = item.hasOperationId
    ? name.find((term) => actionOfVerb(term) && term !== item.method.toLowerCase())
    : undefined;
  return {
    title: summary.length > 0 ? summary : name,
    path: nouns.flatMap(termsOf),
    subject,
    action: actionOf(item, [summary[0], ownVerb]),
    isSingle: isTemplate(segmentsOf(item.path).at(-1) ?? ""),
  };
}
