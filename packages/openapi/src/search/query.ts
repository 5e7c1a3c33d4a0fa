import { isStopWord, splitWords } from "@docent/retrieval/words";
import { type Action, actionOfVerb } from "./actions.ts";
import { guessesFor, type Reading, splitCompound } from "./spelling.ts";
import { termOf } from "./terms.ts";
import type { TextIndex } from "./text-index.ts";
import { PHRASES, synonymsOf } from "./thesaurus.ts";

/** One word of a query, and the terms that may stand for it. */
export interface Concept {
  term: string;
  weight: number;
  readings: Reading[];
}

export interface Query {
  concepts: Concept[];
  action: Action | undefined;
  /** Whether the thing asked for is plural; undefined where the words do not tell. */
  wantsMany: boolean | undefined;
}

export interface Vocabulary {
  index: TextIndex;
  /** The words that an abbreviation such as `PR` is made of. */
  spellOut(initials: string): string[] | undefined;
}

const MAX_WORDS = 48;
const MAX_GUESSES = 8;
/** How people lead up to what they want. */
const PREAMBLE =
  /^(?:\W*(?:please|how (?:do|can|would|should) (?:i|we|you)|how to|(?:i|we) (?:want|need|would like|'d like|have) to|i'd like to|(?:can|could|would) (?:you|i|we)|help me|is there (?:a way|an endpoint|an api) to|(?:which |what |an? |the )?(?:endpoint|api|route) (?:to|for|that))\b)+/i;
const QUESTION = /^\W*(what|which|who|whose|when|where|is|are|does|has)\b/i;
const QUOTED = /(?<![\p{L}\p{N}])(?:'[^']*'|"[^"]*"|“[^”]*”|‘[^’]*’)(?![\p{L}\p{N}])/gu;
const FILLERS = new Set(
  "all any some every each from about up out just also only given specific existing via using am s".split(" "),
);
/** After one of these, words describe the thing asked for, or give values. */
const QUALIFIERS = new Set("with whose where named called titled that which".split(" "));

export function readQuery(original: string, vocabulary: Vocabulary): Query {
  let text = original.replace(PREAMBLE, "").replace(/\b(show|give|tell|get|make|find|send) (me|us)\b/gi, "$1");
  for (const [phrase, word] of PHRASES) text = text.replace(phrase, word);
  // In a sentence, what stands in quotes is a value. Alone, it is the query.
  const bare = text.replace(QUOTED, " ");
  const isSentence = splitWords(bare).length >= 3;
  const words = regroup(splitWords(isSentence ? bare : text).slice(0, MAX_WORDS), original, vocabulary);

  const concepts = new Map<string, Concept>();
  let action: Action | undefined = QUESTION.test(text) ? "read" : undefined;
  let guesses = 0;
  let emphasis = 1;
  for (const word of words) {
    if (QUALIFIERS.has(word) && concepts.size >= 2) emphasis = 0.7;
    if (isStopWord(word) || (isSentence && /^\d+$/.test(word) && !isPartOfName(word, text))) continue;
    const term = termOf(word);
    const readings = [{ term, trust: 1 }, ...synonymsOf(term)].filter((each) => vocabulary.index.postings(each.term));
    if (readings.length === 0 && !actionOfVerb(term) && guesses++ < MAX_GUESSES) {
      const isName = isSentence && new RegExp(`\\s${word.charAt(0).toUpperCase()}${word.slice(1)}`).test(text);
      if (!isName) readings.push(...guessesFor(word, vocabulary.index));
    }
    const verb =
      concepts.size === 0 || words.length <= 4
        ? (actionOfVerb(term) ?? actionOfVerb(misspelt(readings, term)))
        : undefined;
    const isGenericVerb = verb !== undefined && action === undefined;
    if (isGenericVerb) action = verb;
    const weight = emphasis * (FILLERS.has(word) ? 0.2 : isGenericVerb ? 0.4 : 1);
    if (!concepts.has(term)) concepts.set(term, { term, weight, readings });
  }
  return { concepts: [...concepts.values()], action, wantsMany: wantsMany(words, action) };
}

const misspelt = ([best]: Reading[], term: string) =>
  best && best.term !== term && best.trust === 0.85 ? best.term : undefined;

/** As in `oauth2` or `v2`. */
const isPartOfName = (digits: string, text: string) => new RegExp(`[a-z]${digits}\\b`, "i").test(text);

/** Cuts and joins words as the spec does: `PR`, `paymentintent`, `web hook`. */
function regroup(words: string[], text: string, { index, spellOut }: Vocabulary): string[] {
  const isKnown = (word: string) => index.postings(termOf(word)) !== undefined;
  return words.flatMap((word, position) => {
    if (isStopWord(word) || FILLERS.has(word) || /\d/.test(word)) return [word];
    const next = words[position + 1];
    const joined = next && word.length > 1 && next.length > 1 && isKnown(word + next) ? [word + next] : [];
    const initials = word.replace(/(?<=..)s$/, "");
    const mayBeShort = initials.length <= 3 && (!isKnown(word) || text.includes(initials.toUpperCase()));
    const long =
      mayBeShort && synonymsOf(termOf(word)).length === 0 && !actionOfVerb(word) ? spellOut(initials) : undefined;
    if (long) return [...long, ...joined];
    const isLost = !isKnown(word) && synonymsOf(termOf(word)).length === 0;
    const parts = isLost && position < MAX_GUESSES ? splitCompound(word, index) : undefined;
    return [...(parts && guessesFor(word, index).length === 0 ? parts : [word]), ...joined];
  });
}

/** Goes by the last word of the first noun phrase: `get the open issues of a repository`. */
function wantsMany(words: string[], action: Action | undefined): boolean | undefined {
  if (action === "list" || words.includes("all")) return true;
  const start = words.findIndex((word, index) => !isStopWord(word) && !(index === 0 && action));
  const end = words.findIndex((word, index) => index > start && (isStopWord(word) || word === "from") && word !== "s");
  const head = words.slice(start, end < 0 ? undefined : end).at(-1);
  if (head === undefined || /^(details?|info|information|records?|data)$/.test(head)) return undefined;
  return /[^sui]s$/.test(head);
}
