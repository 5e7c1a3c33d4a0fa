import { isTemplate, segmentsOf } from "@docent/common/url-paths";
import { isStopWord, splitWords } from "@docent/retrieval/words";
import { memoize } from "../model/maps.ts";
import { fieldsOf, shapeOf } from "../model/shape.ts";
import { termOf, termsOf } from "../model/terms.ts";
import type { Item } from "../model/types.ts";
import { type Action, actionOf, actionOfVerb } from "./actions.ts";
import { headOf, singularOf } from "./grammar.ts";
import { inputsOf, nounsOf, titleOf } from "./passages.ts";
import { bare } from "./query.ts";

/** What an item is about, for comparing the best candidates with the query as a whole. */
export interface Profile {
  /** The terms of its summary, or of a schema's name. */
  title: string[];
  /** The terms of its path. */
  path: string[];
  /** What it acts on, by its path and by its summary. */
  heads: string[];
  /** The words of its summary and path as they are written, in the singular, by term. */
  forms: [term: string, form: string][];
  action: Action | undefined;
  isSingle: boolean;
}

export const profileOf = memoize(build);

/** The names of an operation's inputs, or of a schema's fields, without case or separators. */
export const fieldNamesOf = memoize((item: Item) => {
  const names = item.type === "rest" ? inputsOf(item) : [...fieldsOf(shapeOf(item.spec, item.node)).keys()];
  return names.map(bare);
});

const formsOf = (words: string[]) =>
  words.filter((word) => !isStopWord(word)).map((word): [string, string] => [termOf(word), singularOf(word)]);

function build(item: Item): Profile {
  const name = termsOf(item.name);
  if (item.type === "schema") {
    const forms = formsOf(splitWords(item.name));
    return { title: name, path: name, heads: name.slice(-1), forms, action: undefined, isSingle: false };
  }
  const title = titleOf(item) || item.name;
  const words = splitWords(title);
  const terms = termsOf(title);
  const nouns = nounsOf(item.path);
  const subject = termsOf(nouns.at(-1) ?? "");
  const method = item.method.toLowerCase();
  const ownVerb = name.find((term) => actionOfVerb(term) && term !== method);
  const isNamedAfterMethod = title === item.name && terms[0] === method;
  return {
    title: terms,
    path: nouns.flatMap(termsOf),
    heads: [subject.at(-1) ?? "", termOf(headOf(words, true) ?? "")],
    forms: formsOf([...words.slice(1), ...splitWords(nouns.at(-1) ?? "")]),
    action: actionOf(item, [isNamedAfterMethod ? undefined : terms[0], ownVerb]),
    isSingle: isTemplate(segmentsOf(item.path).at(-1) ?? ""),
  };
}
