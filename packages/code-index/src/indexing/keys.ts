import { detached, isStopWord, splitWords, stem } from "@docent/retrieval/words";

/**
 * A chunk is stored under one key for each of its terms, and the key holds the term's BM25 weight in that chunk, in
 * steps. So any store that can list a key's chunks gives the same scores, and a common term's weakest chunks can be
 * cut without losing its best.
 */
export const WEIGHTS = [0.27, 0.4, 0.53, 0.66, 0.79, 0.92] as const;

const K1 = 1.2;
const B = 0.6;
const USUAL_LENGTH = 110;
const MAX_TERM = 40;
const MAX_KEY = 48;

export const termKey = (term: string, step: number): string => `${step}${term}`;

/** The key for a term that a chunk of `length` terms holds `count` times. */
export function weightedKey(term: string, count: number, length: number): string {
  const weight = count / (count + K1 * (1 - B + (B * length) / USUAL_LENGTH));
  return termKey(term, Math.max(0, Math.min(WEIGHTS.length - 1, Math.round((weight - WEIGHTS[0]) / 0.13))));
}

function escaped(prefix: string, name: string): string {
  return `${prefix}${name.replace(/[^a-y0-9]/g, (sign) => `z${sign.charCodeAt(0).toString(36)}`)}`.slice(0, MAX_KEY);
}

/** For the chunk in which a symbol of this name is defined. Case and underscores do not count. */
export const nameKey = (name: string): string => escaped("n", splitWords(name).join(""));
/** The graph's keys, which are kept with a file's first chunk. */
export const definesKey = (key: string): string => escaped("d", key);
export const mentionsKey = (key: string): string => escaped("m", key);

export const IDENTIFIER = /[\w\u0080-\uffff]+/g;

const MAX_REMEMBERED = 100_000;
const remembered = new Map<string, string[]>();

/** The stems of an identifier's words and, if it has several, the whole of it. */
export function termsOfIdentifier(identifier: string): string[] {
  const known = remembered.get(identifier);
  if (known) return known;
  const own = detached(identifier);
  const words = splitWords(own);
  const terms = words
    .filter((word) => !isStopWord(word) && word.length <= MAX_TERM && !/^[a-z\d]$/.test(word))
    .map(stem);
  const whole = words.join("");
  if (words.length > 1 && whole.length <= MAX_TERM && /^\w+$/.test(whole)) terms.push(stem(whole));
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(own, terms);
  return terms;
}

export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const identifier of text.match(IDENTIFIER) ?? []) {
    for (const term of termsOfIdentifier(identifier)) terms.push(term);
  }
  return terms;
}
