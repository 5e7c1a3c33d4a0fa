/** By path. */
export type FileScores = Map<string, number>;

export function addScore(scores: FileScores, path: string, score: number): void {
  scores.set(path, (scores.get(path) ?? 0) + score);
}

export function bestScore(scores: FileScores): number {
  return [...scores.values()].reduce((best, score) => Math.max(best, score), 0);
}

/** The same scores, with 1 for the best. */
export function scaled(scores: FileScores): FileScores {
  const best = bestScore(scores) || 1;
  return new Map([...scores].map(([path, score]) => [path, score / best]));
}
