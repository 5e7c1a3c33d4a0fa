const LINES = /(?::L?|#L|,? lines? )(\d{1,9})(?::\d{1,9})?(?: ?(?:[-–]|\.\.|to) ?L?(\d{1,9})?)?$/i;

/** Reads `a.ts:10-80`, and the ways in which editors, compilers and GitHub write the same. */
export function lineRangeIn(text: string): { path: string; first: number; last?: number } | undefined {
  const match = LINES.exec(text);
  if (!match || match.index === 0) return undefined;
  const [, first, last] = match;
  return { path: text.slice(0, match.index), first: Number(first), last: last ? Number(last) : undefined };
}
