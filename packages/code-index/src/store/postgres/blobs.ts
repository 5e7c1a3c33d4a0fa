import { z } from "zod";
import { CHUNKS_PER_BLOB } from "../chunk-ids.ts";
import { storedBlob } from "../rows.ts";
import type { BlobStore, NewBlob } from "../store.ts";
import type { Database } from "./database.ts";
import type { Membership } from "./ids.ts";
import { chunkRanges } from "./ranges.ts";
import { scanText } from "./text.ts";

/** The driver gives a `bigint` as text. */
export const bigint = z.string().transform(Number);

export const BLOB_JSON = "json_build_array(blobs.id, blobs.key, blobs.chunk_count, blobs.skipped)";
export const blobRow = z.object({ blob: storedBlob }).transform(({ blob }) => blob);

const factsRow = z.object({ id: bigint, facts: z.string() });
const chunkRow = z.object({ id: bigint, start: z.number(), end: z.number(), outline: z.string(), content: z.string() });
const idsRow = z.object({ ids: z.string().nullable() }).transform(({ ids }): number[] => JSON.parse(`[${ids ?? ""}]`));

/** A key is indexed as a 64-bit hash seeded with its repository, so a look-up never meets another's chunks. */
const HASHED_KEY = `hashtextextended(key COLLATE "C", $1)`;

const POSTINGS_SQL = `SELECT (
    SELECT string_agg(chunk::text, ',') FROM postings
    WHERE keys @> ARRAY[${HASHED_KEY}] AND chunk + 0 <@ $3::int8multirange
  ) AS ids FROM unnest($2::text[]) WITH ORDINALITY AS asked (key, place) ORDER BY place`;

/** One statement, so all or nothing. Keys go in in order, so that two writers cannot deadlock. */
const ADD_SQL = `WITH added AS (
    INSERT INTO blobs (repository, key, chunk_count, skipped, facts)
    SELECT $1::bigint, * FROM unnest($2::text[], $3::integer[], $4::text[], $5::text[]) AS given (key) ORDER BY key
    ON CONFLICT DO NOTHING RETURNING id, key
  ), parts AS (
    SELECT added.id * ${CHUNKS_PER_BLOB} + ordinal AS id, first_line, last_line, outline, content, keys
    FROM unnest($6::text[], $7::integer[], $8::integer[], $9::integer[], $10::text[], $11::text[], $12::text[])
      AS given (key, ordinal, first_line, last_line, outline, content, keys) JOIN added USING (key)
    ORDER BY 1
  ), bodies AS (
    INSERT INTO chunks SELECT $1, id, first_line, last_line, outline, content FROM parts
  )
  INSERT INTO postings
  SELECT id, ARRAY(SELECT ${HASHED_KEY} FROM unnest(string_to_array(keys, ' ')) AS key) FROM parts`;

function columnsOf(blobs: NewBlob[]): unknown[][] {
  const parts = blobs.flatMap(({ key, chunks }) => chunks.map((chunk, ordinal) => ({ key, ordinal, ...chunk })));
  return [
    blobs.map(({ key }) => key),
    blobs.map(({ chunks }) => chunks.length),
    blobs.map(({ skipped }) => skipped),
    blobs.map(({ facts }) => facts),
    ...(["key", "ordinal", "start", "end", "outline", "content", "keys"] as const).map((column) =>
      parts.map((part) => part[column]),
    ),
  ];
}

export function blobStore(database: Database, { repository }: Membership): BlobStore {
  const read = async <Row>(row: z.ZodType<Row>, sql: string, wanted: unknown[], signal?: AbortSignal) =>
    wanted.length === 0 ? [] : database.rows("read", row, sql, [repository, wanted], signal);

  const findBlobs: BlobStore["findBlobs"] = (keys, signal) =>
    read(blobRow, `SELECT ${BLOB_JSON} AS blob FROM blobs WHERE repository = $1 AND key = ANY ($2)`, keys, signal);

  return {
    findBlobs,

    async addBlobs(blobs, signal) {
      const distinct = new Map(blobs.toReversed().map((blob) => [blob.key, blob]));
      if (distinct.size === 0) return [];
      await database.write(ADD_SQL, [repository, ...columnsOf([...distinct.values()])], signal);
      // Until GIN has merged its new entries, every look-up reads them all.
      await database.write("SELECT gin_clean_pending_list('postings_keys')", [], signal);
      return findBlobs([...distinct.keys()], signal);
    },

    async facts(blobs, signal) {
      // "+ 0" keeps the planner from walking the whole repository by its other index.
      const sql = "SELECT id, facts FROM blobs WHERE repository + 0 = $1::bigint AND id = ANY ($2)";
      return new Map((await read(factsRow, sql, blobs, signal)).map(({ id, facts }) => [id, facts]));
    },

    chunks(ids, signal) {
      const sql = `SELECT id, first_line AS start, last_line AS "end", outline, content FROM chunks
        WHERE repository = $1 AND id = ANY ($2)`;
      return read(chunkRow, sql, ids, signal);
    },

    async postings(keys, scope, signal) {
      if (keys.length === 0 || scope.size === 0) return new Map();
      const lists = await database.rows("read", idsRow, POSTINGS_SQL, [repository, keys, chunkRanges(scope)], signal);
      return new Map(keys.map((key, at) => [key, lists[at] ?? []]));
    },

    scan: (texts, scope, signal) => scanText(database, { repository, texts, scope }, signal),
  };
}
