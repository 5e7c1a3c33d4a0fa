import { isStopWord, splitWords } from "@docent/retrieval/words";
import type { Action } from "./actions.ts";
import { PHRASES } from "./thesaurus.ts";

/** How people lead up to what they want. */
const PREAMBLE =
  /^(?:\W*(?:please|how (?:do|can|would|should) (?:i|we|you)|how to|(?:i|we)(?: want| need| would like|'d like| have) to|(?:can|could|would) (?:you|i|we)|help me|is there (?:a way|an endpoint|an api) to|(?:which |what |an? |the )?(?:endpoint|api|route) (?:to|for|that))\b)+/i;
const QUESTION = /^\W*(what|which|who|whose|when|where|is|are|does|has|how (much|long))\b/i;
const QUOTED = /(?<![\p{L}\p{N}])(?:'[^']*'|"[^"]*"|“[^”]*”|‘[^’]*’)(?![\p{L}\p{N}])/gu;
const ARTICLES = new Set("a an the my our this that these all some every someone somebody".split(" "));
/** Nouns that only lead to the real one, as in "a list of users". */
const CONTAINERS = /^(details?|info|information|records?|data|list|set|collection|first|last|one)$/;
const PREPOSITIONS = /^(from|about|inside|within|under|between|after|before|via|using|named|called|titled)$/;

export const FILLERS = new Set(
  "all any some every each from about up out just also only given specific existing already via using am someone something".split(
    " ",
  ),
);

/** The part of a request that says what to do: without its lead-up, and without quoted values. */
export function gistOf(original: string): { text: string; isSentence: boolean; isQuestion: boolean } {
  let text = original
    .replace(PREAMBLE, "")
    .replace(/\b(?:(?:give|tell)|(show|get|make|find|send)) (?:me|us)\b/gi, (_, verb) => verb ?? "get");
  for (const [phrase, word] of PHRASES) text = text.replace(phrase, word);
  // In a sentence, what stands in quotes is a value. Alone, it is the query.
  const bare = text.replace(QUOTED, " ");
  const isSentence = splitWords(bare).length >= 3;
  return { text: isSentence ? bare : text, isSentence, isQuestion: QUESTION.test(text) };
}

/** The signs of a name within a sentence: quotes, capitals, a number as in `web-1`, or a word that announces one. */
const NAMES = [
  /\s['"“‘]\p{L}/u,
  /\p{Ll} \p{Lu}\p{Ll}+('s)? \p{Lu}/u,
  /\p{Ll} \p{Lu}\p{L}{3,}/u,
  /\s\p{L}+-\d/u,
  /\s(named|called|titled)\s/,
];

/** Whether a sentence calls something by name, where an API would want its id. */
export const namesSomething = (text: string) => NAMES.some((sign) => sign.test(text));

/** A first word before an article is a verb, even one that we do not know: `trigger a build`. */
export function leadingAction(words: string[]): Action | undefined {
  const [first = "", second = ""] = words;
  if (words.slice(0, 4).join(" ").endsWith(" a new") || words.slice(1, 3).join(" ") === "a new") return "create";
  const isVerb = !isStopWord(first) && !FILLERS.has(first) && (ARTICLES.has(second) || /^(up|out|off)$/.test(second));
  return isVerb && !/^(search|find|download|export|compare|count|filter|query|preview)/.test(first) ? "act" : undefined;
}

/** The last word of the first noun phrase: `issues` in "get the open issues of a repository". */
export function headOf(words: string[], startsWithVerb: boolean): string | undefined {
  let head: string | undefined;
  for (const word of words.slice(startsWithVerb ? 1 : 0)) {
    const endsPhrase = (isStopWord(word) && word !== "s") || PREPOSITIONS.test(word);
    if (endsPhrase && head && !CONTAINERS.test(head)) break;
    if (endsPhrase) head = undefined;
    else if (!FILLERS.has(word) && word !== "s" && !/^\d+$/.test(word)) head = word;
  }
  return head;
}

export const isPlural = (word: string) => /[^sui]s$/.test(word) || word.endsWith("uses");

/** A lighter cut than the stem, which takes `dependents` and `dependencies` for one word. */
export const singularOf = (word: string) => word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh|us)es$|(?<=[^su])s$/, "");
