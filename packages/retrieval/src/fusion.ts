export interface Ranking<Id> {
  /** Best first. */
  ids: readonly Id[];
  weight?: number;
}

export interface Scored<Id> {
  id: Id;
  score: number;
}

/**
 * Reciprocal rank fusion: each ranking gives an id `weight / (k + rank)`. A smaller `k` favours the top ranks.
 * Ties keep the order in which the ids first appear.
 */
export function fuseRankings<Id>(rankings: readonly Ranking<Id>[], k = 60): Scored<Id>[] {
  const scores = new Map<Id, number>();
  for (const { ids, weight = 1 } of rankings) {
    let rank = 0;
    for (const id of new Set(ids)) scores.set(id, (scores.get(id) ?? 0) + weight / (k + ++rank));
  }
  return Array.from(scores, ([id, score]) => ({ id, score })).sort((a, b) => b.score - a.score);
}
