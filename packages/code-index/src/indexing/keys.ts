import { splitWords } from "@docent/retrieval/words";

/**
 * A chunk is stored under one key for each of its terms, and the key holds the term's BM25 weight in that chunk, in
 * steps. So any store that can list a key's chunks gives the same scores.
 */
export const WEIGHTS = [0.27, 0.4, 0.53, 0.66, 0.79, 0.92] as const;

const K1 = 1.2;
const B = 0.6;
const USUAL_LENGTH = 110;
const MAX_KEY = 48;

export const termKey = (term: string, step: number): string => `${step}${term}`;

/** The step of a term that a chunk of `length` terms holds `count` times. */
export function stepOf(count: number, length: number): number {
  const weight = count / (count + K1 * (1 - B + (B * length) / USUAL_LENGTH));
  return Math.max(0, Math.min(WEIGHTS.length - 1, Math.round((weight - WEIGHTS[0]) / (WEIGHTS[1] - WEIGHTS[0]))));
}

function escaped(prefix: string, name: string): string {
  return `${prefix}${name.replace(/[^a-y0-9]/g, (sign) => `z${sign.charCodeAt(0).toString(36)}`)}`.slice(0, MAX_KEY);
}

/** For the chunk in which a symbol of this name is defined. Case and underscores do not count. */
export const nameKey = (name: string): string => escaped("n", splitWords(name).join(""));
/** For the first chunk of a file that the graph cannot read, or not all of it. */
export const UNREAD_KEY = "unread";
/** For the first chunk of a file whose content shows that a tool wrote it. */
export const GENERATED_KEY = "generated";
/** The graph's keys, which are kept with a file's first chunk. */
export const definesKey = (key: string): string => escaped("d", key);
export const mentionsKey = (key: string): string => escaped("m", key);
