import { termsOf } from "../../../indexing/terms.ts";
import { addScore, type FileScores } from "../file-scores.ts";
import type { Candidate } from "../rescore.ts";

/** So many pairs of its own give a file half the score. */
const HALF = 3;

/** By the pairs of neighbouring words that a file's chunks share with the text, as they do with a quoted error or sample. */
export function sharedPhrases(text: string, candidates: Candidate[]): FileScores {
  const wanted = new Set(text.split("\n").flatMap(pairsIn));
  const holders = new Map<string, Set<string>>();
  for (const { path, chunk } of candidates) {
    for (const pair of pairsIn(chunk.content)) {
      if (wanted.has(pair)) holders.set(pair, (holders.get(pair) ?? new Set<string>()).add(path));
    }
  }
  const counts: FileScores = new Map();
  for (const paths of holders.values()) {
    for (const path of paths) addScore(counts, path, 1 / paths.size);
  }
  return new Map([...counts].map(([path, count]) => [path, count / (count + HALF)]));
}

function pairsIn(text: string): string[] {
  const terms = termsOf(text);
  return terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
}
