import type { Database } from "@docent/retrieval/sqlite";
import * as z from "zod";
import { chunkIdsOf } from "../chunk-ids.ts";
import type { BranchRecord, BranchStore, Snapshot } from "../store.ts";
import { BLOB_JSON, selectJson, storedBlob, storedBlobs } from "./blobs.ts";
import type { Connection } from "./connection.ts";

const snapshotVersion = z.object({ commit: z.string(), seenAt: z.number(), analysis: z.string() });
const branchRow = z
  .object({ name: z.string(), stale_since: z.number().nullable(), version: z.string().nullable() })
  .transform(({ name, stale_since: staleSince, version }): BranchRecord => {
    const state = version === null ? "pending" : staleSince === null ? "completed" : "stale";
    return {
      name,
      state,
      ...(staleSince !== null && { staleSince }),
      ...(version !== null && { version: snapshotVersion.parse(JSON.parse(version)) }),
    };
  });
const snapshotFiles = z.array(z.tuple([z.string(), storedBlob]).transform(([path, blob]) => ({ path, blob })));
const skippedFiles = z.array(z.object({ path: z.string(), reason: z.string() }));

const COLLECT_AT_ONCE = 100;

/** One daemon owns the file, so a claim is kept in memory and dies with it. */
export function branchStore(connection: Connection, onCollected: () => void): BranchStore {
  const claimed = new Set<string>();
  return {
    branch: (name, signal) => connection.use((database) => readBranch(database, name), signal),

    branches: (signal) => connection.use((database) => database.all(branchRow, "SELECT * FROM branches"), signal),

    markBehind: (name, signal) =>
      connection.write((database) => {
        const sql = `INSERT INTO branches (name, stale_since) VALUES (?1, ?2)
          ON CONFLICT DO UPDATE SET stale_since = coalesce(stale_since, ?2)`;
        database.run(sql, name, Date.now());
      }, signal),

    publish: (name, { files, skipped, ...version }, signal) =>
      connection.write((database) => {
        const entries = JSON.stringify(files.map(({ path, blob }) => [path, blob.id]));
        database.run("REPLACE INTO branches VALUES (?, NULL, ?)", name, JSON.stringify(version));
        database.run("REPLACE INTO snapshots VALUES (?, ?, ?)", name, entries, JSON.stringify(skipped));
      }, signal),

    snapshot: (name, signal) =>
      connection.use((database) => database.transaction(() => readSnapshot(database, name), "read"), signal),

    forget: (name, signal) =>
      connection.write((database) => {
        database.run("DELETE FROM branches WHERE name = ?", name);
        database.run("DELETE FROM snapshots WHERE branch = ?", name);
      }, signal),

    async claim(name) {
      if (claimed.has(name)) return undefined;
      claimed.add(name);
      return { lost: new AbortController().signal, release: async () => void claimed.delete(name) };
    },

    async collect({ keep, graceMs }, signal) {
      const freed = await connection.write((db) => (claimed.size > 0 ? 0 : sweep(db, keep, graceMs)), signal);
      if (freed > 0) onCollected();
      return freed;
    },
  };
}

function readBranch(database: Database, name: string): BranchRecord | undefined {
  return database.get(branchRow, "SELECT * FROM branches WHERE name = ?", name);
}

function readSnapshot(database: Database, name: string): Snapshot | undefined {
  const version = readBranch(database, name)?.version;
  if (!version) return undefined;
  const filesSql = `SELECT json_group_array(json_array(file.value ->> 0, ${BLOB_JSON})) AS json
    FROM snapshots, json_each(snapshots.files) AS file CROSS JOIN blobs ON blobs.id = file.value ->> 1 WHERE branch = ?`;
  return {
    ...version,
    files: selectJson(database, snapshotFiles, filesSql, name),
    skipped: selectJson(database, skippedFiles, "SELECT skipped AS json FROM snapshots WHERE branch = ?", name),
  };
}

function sweep(database: Database, keep: ReadonlySet<number>, graceMs: number): number {
  const now = Date.now();
  const used = "SELECT value ->> 1 FROM snapshots, json_each(files) UNION SELECT value FROM json_each(?1)";
  const markSql = `UPDATE blobs SET unused_since = iif(unused_since IS NULL, ?2, NULL)
    WHERE (unused_since IS NULL) != (id IN (${used}))`;
  database.run(markSql, JSON.stringify([...keep]), now);
  const sql = `SELECT json_group_array(${BLOB_JSON}) AS json
    FROM (SELECT * FROM blobs WHERE unused_since <= ? LIMIT ${COLLECT_AT_ONCE}) AS blobs`;
  const blobs = selectJson(database, storedBlobs, sql, now - graceMs);
  const remove = (table: string, column: string, ids: number[]) =>
    database.run(`DELETE FROM ${table} WHERE ${column} IN (SELECT value FROM json_each(?))`, JSON.stringify(ids));
  const [blobIds, chunkIds] = [blobs.map(({ id }) => id), blobs.flatMap(chunkIdsOf)];
  remove("postings", "rowid", chunkIds);
  remove("chunks", "id", chunkIds);
  remove("vectors", "blob", blobIds);
  remove("facts", "blob", blobIds);
  remove("blobs", "id", blobIds);
  return blobs.length;
}
