import editDistance from "damerau-levenshtein";
import { termOf } from "../model/terms.ts";
import type { TextIndex } from "./text-index.ts";
import { WEIGHTS } from "./weights.ts";

export interface Reading {
  term: string;
  /** How far to trust it, up to 1 for the word itself. */
  trust: number;
}

const MAX_READINGS = 4;

/** What a word that the index lacks may stand for: a word that it starts, a misspelling, or words run together. */
export function guessesFor(word: string, index: TextIndex): Reading[] {
  if (word.length < 3 || word.length > 40 || /\d/.test(word)) return [];
  const found = new Map<string, { trust: number; count: number }>();
  for (const known of index.words()) {
    const trust = known.startsWith(word) ? WEIGHTS.trust.prefix : trustAsSlip(word, known);
    const term = trust > 0 ? termOf(known) : "";
    if (trust > (found.get(term)?.trust ?? 0)) found.set(term, { trust, count: index.count(term) });
  }
  return [...found]
    .sort(([, a], [, b]) => b.trust - a.trust || b.count - a.count)
    .slice(0, MAX_READINGS)
    .map(([term, { trust }]) => ({ term, trust }));
}

/** `paymentintent` is two words of the index. */
export function splitCompound(word: string, index: TextIndex): string[] | undefined {
  if (word.length > 40) return undefined;
  for (let end = word.length - 3; end >= 3; end--) {
    const head = word.slice(0, end);
    const tail = word.slice(end);
    if (index.count(termOf(head)) === 0) continue;
    const rest = index.count(termOf(tail)) > 0 ? [tail] : splitCompound(tail, index);
    if (rest) return [head, ...rest];
  }
  return undefined;
}

/** How far to trust that `word` is `known` with letters added, dropped, replaced or swapped. */
function trustAsSlip(word: string, known: string): number {
  const allowed = word.length >= 8 ? 2 : 1;
  const startsAlike = known[0] === word[0] || known[1] === word[1] || known[1] === word[0];
  if (!startsAlike || Math.abs(known.length - word.length) > allowed) return 0;
  // Each letter that is missing takes an edit, and counting them costs far less than the distance.
  if ([...word].filter((letter) => !known.includes(letter)).length > allowed) return 0;
  const { steps } = editDistance(word, known);
  if (steps > allowed) return 0;
  // A short word with a letter replaced is more often another word than a slip.
  const isShort = word.length <= 4 && known.length <= word.length;
  if (isShort && [...known].sort().join() !== [...word].sort().join()) return 0;
  return steps === 1 ? WEIGHTS.trust.oneSlip : WEIGHTS.trust.twoSlips;
}
