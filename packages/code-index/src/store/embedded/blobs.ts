import { type Database, ftsPhrase } from "@docent/retrieval/sqlite";
import * as z from "zod";
import { blobOf, chunkId, chunkRange } from "../chunk-ids.ts";
import type { Scope } from "../scope.ts";
import type { BlobStore, NewBlob, StoredBlob } from "../store.ts";
import type { Connection } from "./connection.ts";
import { BLOB_JSON, selectJson, storedBlobs } from "./json.ts";
import { Merger } from "./merger.ts";
import { TextScanner } from "./text.ts";

/** Thousands of ids in every query, which SQLite wrote as integers: checking each would cost more than finding it. */
const numberLists = z.array(z.custom<number[]>(Array.isArray));

const factsRow = z.object({ blob: z.number(), json: z.string() });
const chunkRow = z.object({
  id: z.number(),
  start: z.number(),
  end: z.number(),
  outline: z.string(),
  content: z.string(),
});

export function blobStore(connection: Connection): BlobStore {
  const merger = new Merger(connection);
  const text = new TextScanner(connection);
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

    postings: (keys, scope, signal) => connection.use((database) => postings(database, keys, scope), signal),

    scan: (texts, scope, signal) => text.scan(texts, scope, signal),
  };
}

/** FTS5 can skip to one range of ids, so the gaps inside a scope are sifted out afterwards. */
function postings(database: Database, keys: string[], scope: Scope): Map<string, number[]> {
  const span = chunkRange({ first: scope.ranges[0]?.first ?? 0, last: scope.ranges.at(-1)?.last ?? 0 });
  const sql = `SELECT json_group_array(json((
      SELECT json_group_array(rowid) FROM postings(phrase.value) WHERE rowid BETWEEN ?2 AND ?3
    ))) AS json FROM json_each(?1) AS phrase`;
  const lists = selectJson(database, numberLists, sql, JSON.stringify(keys.map(ftsPhrase)), span.first, span.last);
  return new Map(keys.map((key, at) => [key, (lists[at] ?? []).filter((id) => scope.has(blobOf(id)))]));
}

function find(database: Database, keys: string[]): StoredBlob[] {
  const sql = `SELECT json_group_array(${BLOB_JSON}) AS json FROM blobs WHERE key IN (SELECT value FROM json_each(?))`;
  return selectJson(database, storedBlobs, sql, JSON.stringify(keys));
}

function insert(database: Database, added: NewBlob): { id: number; keys: string }[] {
  const { key, skipped, facts, chunks, signatures } = added;
  const sql = "INSERT INTO blobs (key, chunk_count, skipped) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
  const { changes, lastInsertRowid: blob } = database.run(sql, key, chunks.length, skipped);
  if (changes === 0) return [];
  database.run("INSERT INTO facts VALUES (?, ?)", blob, facts);
  if (chunks.length > 0) database.run("INSERT INTO signatures VALUES (?, ?)", blob, signatures);
  return chunks.map(({ start, end, outline, content, keys }, ordinal) => {
    const id = chunkId(blob, ordinal);
    database.run("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)", id, start, end, outline, content);
    return { id, keys };
  });
}
