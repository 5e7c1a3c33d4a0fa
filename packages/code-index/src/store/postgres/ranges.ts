import { chunkRange } from "../chunk-ids.ts";
import type { IdRange, Scope } from "../scope.ts";

const multirange = (ranges: readonly IdRange[]) => `{${ranges.map(({ first, last }) => `[${first},${last}]`)}}`;

/** A scope's blob ids, as the text of an `int8multirange`. */
export const blobRanges = (scope: Scope): string => multirange(scope.ranges);

/** The ids that a scope's chunks can have, as the text of an `int8multirange`. */
export const chunkRanges = (scope: Scope): string => multirange(scope.ranges.map(chunkRange));

/** A condition that an index on `column` can serve, for a statement that has `unnest(<ranges>) AS span`. */
export const inSpan = (column: string): string => `${column} >= lower(span) AND ${column} < upper(span)`;
