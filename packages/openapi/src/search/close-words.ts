import { dot } from "@docent/retrieval/vectors";
import { isStopWord, splitWords } from "@docent/retrieval/words";
import { termOf } from "../model/terms.ts";
import { WEIGHTS } from "./weights.ts";

/** A term of the specs that the embedding model puts near a word, as `movie` is near `film`. */
export interface CloseTerm {
  term: string;
  /** 0 for as close as the average word, up to 1. */
  closeness: number;
}

const MAX_CLOSE_TERMS = 3;

/** The distinct words of a text that are worth a vector of their own. */
export function wordsToEmbed(text: string): string[] {
  return [...new Set(splitWords(text))].filter((word) => /^\p{L}{3,}$/u.test(word) && !isStopWord(word));
}

/** The other terms that are closest to a word, the closest first. */
export function closestTerms(word: string, vector: Float32Array, vocabulary: Map<string, Float32Array>): CloseTerm[] {
  const cosines = [...vocabulary].map(([other, its]) => ({ other, cosine: dot(vector, its) }));
  // Some models give any two words a high cosine, so closeness is counted from the mean.
  const mean = cosines.reduce((sum, { cosine }) => sum + cosine, 0) / cosines.length;
  const least = mean + WEIGHTS.meaning.minCloseness * (1 - mean);
  const close = cosines.filter(({ other, cosine }) => cosine > least && termOf(other) !== termOf(word));
  return close
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, MAX_CLOSE_TERMS)
    .map(({ other, cosine }) => ({ term: termOf(other), closeness: (cosine - mean) / (1 - mean) }));
}
