/** A question examines every file in scope. These numbers bound its memory, and the hints beside search results. */
export const LIMITS = {
  /** Files that are read and examined at a time. */
  batch: 100,
  /** Files that a question holds, beyond those of its targets, before it lets go of them. */
  filesHeld: 1000,
  /** For related symbols: the files searched for each symbol's callers, the files read in all, and each relation. */
  related: { filesForName: 3, files: 60, each: 3 },
} as const;

export function* inBatches<T>(items: readonly T[]): Generator<T[]> {
  for (let at = 0; at < items.length; at += LIMITS.batch) yield items.slice(at, at + LIMITS.batch);
}
