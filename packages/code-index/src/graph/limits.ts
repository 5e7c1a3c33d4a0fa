/** What keeps a question about a very common name quick. */
export const LIMITS = {
  /** Files that are searched for a name's definitions, and as many for its uses: the nearest first. */
  filesForName: 200,
  /** Files that one question reads in all. Beyond that, edges are marked as matched by name. */
  files: 600,
  /** Definitions that one name stands for. */
  targets: 200,
  /** For related symbols: the files searched for each symbol's callers, the files read in all, and each relation. */
  related: { filesForName: 3, files: 60, each: 3 },
} as const;
