import { setImmediate as yieldThread } from "node:timers/promises";
import { type Database, ftsPhrase } from "@docent/retrieval/sqlite";
import * as z from "zod";
import { CHUNKS_PER_BLOB, chunkId } from "../chunk-ids.ts";
import type { BlobStore, NewBlob, StoredBlob } from "../store.ts";
import type { Connection } from "./connection.ts";
import { Merger } from "./merger.ts";

/** Many rows cross into JavaScript far sooner as one JSON text than one by one. */
export function selectJson<Value>(
  database: Database,
  type: z.ZodType<Value>,
  sql: string,
  ...values: (string | number)[]
) {
  return type.parse(JSON.parse(database.get(jsonRow, sql, ...values)?.json ?? "null"));
}

export const BLOB_JSON = "json_array(blobs.id, blobs.key, blobs.chunk_count, blobs.skipped)";
export const storedBlob = z
  .tuple([z.number(), z.string(), z.number(), z.string().nullable()])
  .transform(([id, key, chunkCount, skipped]): StoredBlob => ({ id, key, chunkCount, ...(skipped && { skipped }) }));
export const storedBlobs = z.array(storedBlob);

/** Thousands of ids in every query, which SQLite wrote as integers: checking each would cost more than finding it. */
const numbers = z.custom<number[]>(Array.isArray);
const numberLists = z.array(numbers);

const jsonRow = z.object({ json: z.string() });
const factsRow = z.object({ blob: z.number(), json: z.string() });
const chunkRow = z.object({
  id: z.number(),
  start: z.number(),
  end: z.number(),
  outline: z.string(),
  content: z.string(),
});
const SCAN_BLOBS = 500;

export function blobStore(connection: Connection): BlobStore {
  const merger = new Merger(connection);
  return {
    findBlobs: (keys, signal) => connection.use((database) => find(database, keys), signal),

    addBlobs: (blobs, signal) =>
      connection.write((database) => {
        merger.added(blobs.length);
        const added = blobs.flatMap((blob) => insert(database, blob));
        // FTS5 writes out its buffer whenever another kind of statement runs, so its rows go in together.
        for (const { id, keys } of added) database.run("INSERT INTO postings (rowid, keys) VALUES (?, ?)", id, keys);
        return find(database, [...new Set(blobs.map(({ key }) => key))]);
      }, signal),

    facts: (blobs, signal) =>
      connection.use((database) => {
        const sql = "SELECT blob, json FROM facts WHERE blob IN (SELECT value FROM json_each(?))";
        return new Map(database.all(factsRow, sql, JSON.stringify(blobs)).map(({ blob, json }) => [blob, json]));
      }, signal),

    chunks: (ids, signal) =>
      connection.use((database) => {
        const sql = `SELECT id, first_line AS start, last_line AS "end", outline, content FROM chunks
          WHERE id IN (SELECT value FROM json_each(?))`;
        return database.all(chunkRow, sql, JSON.stringify(ids));
      }, signal),

    postings: (keys, limit, signal) =>
      connection.use((database) => {
        const sql = `SELECT json_group_array(json((
            SELECT json_group_array(rowid) FROM (SELECT rowid FROM postings(phrase.value) LIMIT ?2)
          ))) AS json FROM json_each(?1) AS phrase`;
        const lists = selectJson(database, numberLists, sql, JSON.stringify(keys.map(ftsPhrase)), limit);
        return new Map(keys.map((key, at) => [key, lists[at] ?? []]));
      }, signal),

    async containing(text, { ignoreCase, limit }, signal) {
      const test = ignoreCase ? "content LIKE ?1 ESCAPE '\\'" : "instr(content, ?1)";
      const pattern = ignoreCase ? `%${text.replace(/[\\%_]/g, "\\$&")}%` : text;
      const sql = `SELECT json_group_array(id) AS json FROM chunks WHERE id >= ?2 AND id < ?3 AND ${test}`;
      const blobsSql = "SELECT json_group_array(id) AS json FROM (SELECT id FROM blobs ORDER BY id)";
      const blobs = await connection.use((database) => selectJson(database, numbers, blobsSql), signal);
      let found: number[] = [];
      for (let at = 0; at < blobs.length && found.length < limit; at += SCAN_BLOBS) {
        const slice = blobs.slice(at, at + SCAN_BLOBS);
        const range = [chunkId(slice[0] ?? 0, 0), chunkId(slice.at(-1) ?? 0, CHUNKS_PER_BLOB)];
        found = found.concat(await connection.use((db) => selectJson(db, numbers, sql, pattern, ...range), signal));
        await yieldThread();
      }
      return found.slice(0, limit);
    },
  };
}

function find(database: Database, keys: string[]): StoredBlob[] {
  const sql = `SELECT json_group_array(${BLOB_JSON}) AS json FROM blobs WHERE key IN (SELECT value FROM json_each(?))`;
  return selectJson(database, storedBlobs, sql, JSON.stringify(keys));
}

function insert(database: Database, { key, skipped, facts, chunks }: NewBlob): { id: number; keys: string }[] {
  const sql = "INSERT INTO blobs (key, chunk_count, skipped) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
  const { changes, lastInsertRowid: blob } = database.run(sql, key, chunks.length, skipped);
  if (changes === 0) return [];
  database.run("INSERT INTO facts VALUES (?, ?)", blob, facts);
  return chunks.map(({ start, end, outline, content, keys }, ordinal) => {
    const id = chunkId(blob, ordinal);
    database.run("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)", id, start, end, outline, content);
    return { id, keys };
  });
}
