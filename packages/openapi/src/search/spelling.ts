import { termOf } from "../model/terms.ts";
import type { TextIndex } from "./text-index.ts";

export interface Reading {
  term: string;
  /** How far to trust it, up to 1 for the word itself. */
  trust: number;
}

const MAX_READINGS = 4;
/** The trust in a word that is one edit away. */
export const ONE_SLIP = 0.85;

/** What a word that the index lacks may stand for: a word that it starts, a misspelling, or words run together. */
export function guessesFor(word: string, index: TextIndex): Reading[] {
  if (word.length < 3 || word.length > 40 || /\d/.test(word)) return [];
  const allowed = word.length >= 8 ? 2 : 1;
  const found = new Map<string, { trust: number; count: number }>();
  for (const known of index.words()) {
    let trust = known.startsWith(word) ? 0.75 : 0;
    if (
      !trust &&
      Math.abs(known.length - word.length) <= allowed &&
      (known[0] === word[0] || known[1] === word[1] || known[1] === word[0])
    ) {
      const distance = editDistance(word, known, allowed);
      // A short word with a letter replaced is more often another word than a slip.
      const isRisky =
        word.length <= 4 && known.length <= word.length && [...known].sort().join() !== [...word].sort().join();
      if (distance <= allowed && !isRisky) trust = distance === 1 ? ONE_SLIP : 0.6;
    }
    const term = trust > 0 ? termOf(known) : "";
    if (trust > (found.get(term)?.trust ?? 0)) found.set(term, { trust, count: index.count(term) });
  }
  return [...found]
    .sort(([, a], [, b]) => b.trust - a.trust || b.count - a.count)
    .slice(0, MAX_READINGS)
    .map(([term, { trust }], rank) => ({ term, trust: rank === 0 ? trust : trust * 0.8 }));
}

/** `paymentintent` is two words of the index. */
export function splitCompound(word: string, index: TextIndex): string[] | undefined {
  if (word.length > 40) return undefined;
  for (let end = word.length - 3; end >= 3; end--) {
    const [head, tail] = [word.slice(0, end), word.slice(end)];
    if (index.count(termOf(head)) === 0) continue;
    const rest = index.count(termOf(tail)) > 0 ? [tail] : splitCompound(tail, index);
    if (rest) return [head, ...rest];
  }
  return undefined;
}

/** Insertions, deletions, replacements and swaps of neighbours. Anything over `limit` may come back as `limit + 1`. */
export function editDistance(a: string, b: string, limit: number, i = 0, j = 0): number {
  let [x, y] = [i, j];
  while (x < a.length && a[x] === b[y]) [x, y] = [x + 1, y + 1];
  if (x >= a.length || y >= b.length) return a.length - x + b.length - y;
  if (limit === 0) return 1;
  const after = (skipA: number, skipB: number) => editDistance(a, b, limit - 1, x + skipA, y + skipB);
  const swapped = a[x] === b[y + 1] && a[x + 1] === b[y] ? after(2, 2) : limit;
  return 1 + Math.min(after(1, 1), after(1, 0), after(0, 1), swapped);
}
