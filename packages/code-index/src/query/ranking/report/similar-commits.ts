import { addScore, type FileScores, scaled } from "../file-scores.ts";
import type { SearchTerms } from "../search-terms.ts";
import type { PastCommit } from "./past-commits.ts";

export const MOST_SIMILAR = 30;
/** Of a message, in terms. Each word of a longer one says less. */
const USUAL_LENGTH = 15;

/** The files that were changed by the commits whose messages are most like the report. */
export function changedBySimilar(commits: PastCommit[], words: SearchTerms, title: SearchTerms): FileScores {
  const inTitle = new Set(title.terms.map(({ term }) => term));
  const similarity = new Map<PastCommit, number>();
  for (const { term, weight } of words.terms) {
    const holders = commits.filter(({ terms }) => terms.has(term));
    const worth = (inTitle.has(term) ? 2 * weight : weight) * Math.log(1 + commits.length / holders.length);
    for (const commit of holders) {
      similarity.set(commit, (similarity.get(commit) ?? 0) + worth / (2 * USUAL_LENGTH + commit.terms.size));
    }
  }
  const scores: FileScores = new Map();
  for (const [{ paths }, score] of [...similarity].sort((a, b) => b[1] - a[1]).slice(0, MOST_SIMILAR)) {
    for (const path of paths) addScore(scores, path, score ** 2 / Math.sqrt(paths.length));
  }
  // The first such commit tells more of a file than its tenth.
  return scaled(new Map([...scores].map(([path, sum]) => [path, Math.sqrt(sum)])));
}
