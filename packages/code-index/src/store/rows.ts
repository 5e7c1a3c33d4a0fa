import * as z from "zod";
import type { SnapshotFile, StoredBlob } from "./store.ts";

/** A blob as both stores select it: a JSON array of its id, key, number of chunks and reason for being skipped. */
export const storedBlob = z
  .tuple([z.number(), z.string(), z.number(), z.string().nullable()])
  .transform(([id, key, chunkCount, skipped]): StoredBlob => ({ id, key, chunkCount, ...(skipped && { skipped }) }));

/** A file of a snapshot: its path, then its blob or the reason why it has none. */
export const snapshotFile = z
  .tuple([z.string(), z.union([z.string(), storedBlob])])
  .transform(([path, state]): SnapshotFile => ({ path, state }));

export const snapshotVersion = z.object({ commit: z.string(), seenAt: z.number() });

export function stateOf(hasSnapshot: boolean, staleSince: number | null): "pending" | "stale" | "completed" {
  if (!hasSnapshot) return "pending";
  return staleSince === null ? "completed" : "stale";
}
