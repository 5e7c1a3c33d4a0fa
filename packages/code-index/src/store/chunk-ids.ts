import type { IdRange } from "./scope.ts";
import type { StoredBlob } from "./store.ts";

/** A chunk's id holds its blob's, so a posting leads to a file without a look-up. Ids need more than 32 bits. */
export const CHUNKS_PER_BLOB = 4096;

export const chunkId = (blob: number, ordinal: number): number => blob * CHUNKS_PER_BLOB + ordinal;

export const blobOf = (chunk: number): number => Math.floor(chunk / CHUNKS_PER_BLOB);

export const ordinalOf = (chunk: number): number => chunk - chunkId(blobOf(chunk), 0);

export function chunkIdsOf({ id, chunkCount }: Pick<StoredBlob, "id" | "chunkCount">): number[] {
  return Array.from({ length: chunkCount }, (_, ordinal) => chunkId(id, ordinal));
}

/** The ids that the chunks of a range of blobs can have. */
export function chunkRange({ first, last }: IdRange): IdRange {
  return { first: chunkId(first, 0), last: chunkId(last, CHUNKS_PER_BLOB - 1) };
}
