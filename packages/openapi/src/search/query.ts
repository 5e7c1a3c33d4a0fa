import { isStopWord, splitWords } from "@docent/retrieval/words";
import { termOf } from "../model/terms.ts";
import { type Action, actionOfVerb } from "./actions.ts";
import type { CloseTerm } from "./close-words.ts";
import { FILLERS, gistOf, headOf, isPlural, leadingAction, singularOf } from "./grammar.ts";
import { guessesFor, type Reading, splitCompound } from "./spelling.ts";
import type { TextIndex } from "./text-index.ts";
import { synonymsOf } from "./thesaurus.ts";
import { WEIGHTS } from "./weights.ts";

/** One word of a query, and the terms that may stand for it. */
export interface Concept {
  term: string;
  weight: number;
  readings: Reading[];
}

export interface Query {
  concepts: Concept[];
  /** The words as they were typed, in the singular. */
  forms: Set<string>;
  action: Action | undefined;
  /** The thing asked for, and whether it is plural. */
  head: Concept | undefined;
  wantsMany: boolean | undefined;
  /** Words written as code, such as `tag_name`, without case or separators. */
  identifiers: string[];
  /** A row of nouns, such as field names, rather than a request. */
  isKeywords: boolean;
}

export interface Vocabulary {
  index: TextIndex;
  /** The words that an abbreviation such as `PR` is made of. */
  spellOut(initials: string): { words: string[]; uses: number } | undefined;
  closeTo(word: string): CloseTerm[];
}

const MAX_WORDS = 48;
const MAX_GUESSES = 8;
/** After one of these, words describe the thing asked for, or give values. */
const QUALIFIERS = new Set("with whose where named called titled that which".split(" "));

export function readQuery(original: string, vocabulary: Vocabulary): Query {
  const { text, isSentence, isQuestion } = gistOf(original);
  const { index } = vocabulary;
  const words = regroup(splitWords(text).slice(0, MAX_WORDS), text, vocabulary);
  const concepts = new Map<string, Concept>();
  let action: Action | undefined = isQuestion ? "read" : undefined;
  let startsWithVerb = false;
  let guesses = 0;
  let emphasis = 1;
  for (const [position, word] of words.entries()) {
    if (QUALIFIERS.has(word) && concepts.size >= 2) emphasis = WEIGHTS.word.qualifier;
    if (isStopWord(word)) continue;
    const term = termOf(word);
    const readings = [{ term, trust: 1 }, ...synonymsOf(term)].filter((each) => index.count(each.term) > 0);
    const isName = isSentence && text.includes(` ${word.charAt(0).toUpperCase()}${word.slice(1)}`);
    if (!isName && !actionOfVerb(term) && !FILLERS.has(word)) {
      if (readings.length === 0 && guesses++ < MAX_GUESSES) readings.push(...guessesFor(word, index));
      readings.push(...closeReadings(word, vocabulary));
    }
    for (const compound of index.compoundsWith(term)) readings.push({ term: compound, trust: WEIGHTS.trust.compound });
    const mayBeVerb: boolean = action === undefined && (position === 0 || (words.length <= 4 && !leadingAction(words)));
    // `posts` and `updates` are things, and so is an `order created` event.
    const isNoun = position > 0 ? isPlural(word) || word.endsWith("ed") : isPlural(word) && words.length === 1;
    const verb: Action | undefined = mayBeVerb && !isNoun ? actionOfVerb(term) : undefined;
    action ??= verb;
    startsWithVerb ||= verb !== undefined && position === 0;
    const usualWeight = verb ? WEIGHTS.word.genericVerb : 1;
    const weight = emphasis * (FILLERS.has(word) ? WEIGHTS.word.filler : usualWeight);
    if (!concepts.has(term)) concepts.set(term, { term, weight, readings });
  }
  const implied = action ? undefined : leadingAction(words);
  const head = headOf(words, startsWithVerb || implied !== undefined);
  const wantsAll = action === "list" || words.includes("all");
  return {
    concepts: [...concepts.values()],
    forms: new Set(words.map(singularOf)),
    action: action ?? implied,
    isKeywords: !action && !implied && words.length >= 4 && !words.some(isStopWord),
    head: concepts.get(termOf(head ?? "")),
    wantsMany: wantsAll || (head === undefined ? undefined : isPlural(head)),
    identifiers: (text.match(/\b[a-z]+(?:_[a-z\d]+|[A-Z][a-z\d]*)+\b/g) ?? []).map(bare),
  };
}

function closeReadings(word: string, { index, closeTo }: Vocabulary): Reading[] {
  const share = index.count(termOf(word)) > 0 ? WEIGHTS.meaning.besideOwnWord : 1;
  const known = closeTo(word).filter(({ term }) => index.count(term) > 0);
  return known.map(({ term, closeness }) => ({ term, trust: share * closeness }));
}

export const bare = (identifier: string) => identifier.replace(/[_-]/g, "").toLowerCase();

/** Cuts and joins words as the spec does: `PR`, `paymentintent`, `web hook`. */
function regroup(words: string[], text: string, { index, spellOut }: Vocabulary): string[] {
  const isKnown = (word: string) => index.count(termOf(word)) > 0;
  return words.flatMap((word, position) => {
    if (isStopWord(word) || FILLERS.has(word) || /\d/.test(word)) return [word];
    const next = words[position + 1] ?? "";
    const joined = word.length > 1 && next.length > 1 && !isStopWord(next) && isKnown(word + next) ? [word + next] : [];
    if (synonymsOf(termOf(word)).length > 0 || actionOfVerb(termOf(word))) return [word, ...joined];
    const initials = word.replace(/(?<=..)s$/, "");
    const mayBeShort = text.includes(initials.toUpperCase()) || (initials.length === 2 && !isKnown(word));
    const long = mayBeShort ? spellOut(initials) : undefined;
    if (long && long.uses > index.count(initials)) return long.words;
    const parts = !isKnown(word) && position < MAX_GUESSES ? splitCompound(word, index) : undefined;
    return [...(parts && guessesFor(word, index).length === 0 ? parts : [word]), ...joined];
  });
}
