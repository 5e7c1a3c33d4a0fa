import { z } from "zod";
import { Scope } from "../scope.ts";
import type { ChunkText } from "../store.ts";
import type { Database } from "./database.ts";
import { chunkRanges, inSpan } from "./ranges.ts";

/** It bounds the size of one answer, and the time for which one statement runs. */
const BLOBS_PER_BATCH = 500;

const chunkRow = z.object({ id: z.string().transform(Number), start: z.number(), content: z.string() });

/** In this collation, `lower` changes ASCII letters alone. */
const SCAN_SQL = `SELECT id, start, content FROM unnest($2::int8multirange) AS span, LATERAL (
    SELECT id, first_line AS start, content FROM chunks
    WHERE repository = $1 AND ${inSpan("id")} AND lower(content) LIKE ANY ($3) OFFSET 0
  ) AS found`;

export async function* scanText(
  database: Database,
  { repository, texts, scope }: { repository: string; texts: string[]; scope: Scope },
  signal?: AbortSignal,
): AsyncIterable<ChunkText[]> {
  const patterns = texts.map(likePattern);
  const blobs = scope.ids();
  for (let at = 0; at < blobs.length; at += BLOBS_PER_BATCH) {
    const batch = chunkRanges(Scope.of(blobs.slice(at, at + BLOBS_PER_BATCH)));
    yield await database.rows("scan", chunkRow, SCAN_SQL, [repository, batch, patterns], signal);
  }
}

/** A letter beyond ASCII may stand in another case, so any character passes in its place. */
function likePattern(text: string): string {
  const escaped = text.replace(/[\\%_]/g, "\\$&");
  return `%${escaped.replace(/\P{ASCII}/gu, "_").toLowerCase()}%`;
}
