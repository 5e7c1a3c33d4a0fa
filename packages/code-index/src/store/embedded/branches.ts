import type { Database } from "@docent/retrieval/sqlite";
import * as z from "zod";
import { chunkIdsOf } from "../chunk-ids.ts";
import { snapshotFile, snapshotVersion, stateOf } from "../rows.ts";
import type { Scope } from "../scope.ts";
import type { BranchRecord, BranchStore, Snapshot } from "../store.ts";
import type { Connection } from "./connection.ts";
import { BLOB_JSON, inScope, selectJson, storedBlobs } from "./json.ts";

/** A snapshot that another version of the analysis made counts as none. */
const BRANCHES_SQL =
  "SELECT name, stale_since, iif(version ->> 'analysis' = ?, version, NULL) AS version FROM branches";
const branchRow = z
  .object({ name: z.string(), stale_since: z.number().nullable(), version: z.string().nullable() })
  .transform(
    ({ name, stale_since: staleSince, version }): BranchRecord => ({
      name,
      state: stateOf(version !== null, staleSince),
      ...(staleSince !== null && { staleSince }),
      ...(version !== null && { version: snapshotVersion.parse(JSON.parse(version)) }),
    }),
  );
const snapshotFiles = z.array(snapshotFile);
const skippedFiles = z.array(z.object({ path: z.string(), reason: z.string() }));

const COLLECT_AT_ONCE = 500;

/** One daemon owns the file, so a claim is kept in memory and dies with it. */
export function branchStore(connection: Connection, analysis: string, onCollected: () => void): BranchStore {
  const claimed = new Set<string>();
  return {
    branch: (name, signal) => connection.use((database) => readBranch(database, name, analysis), signal),

    branches: (signal) => connection.use((database) => database.all(branchRow, BRANCHES_SQL, analysis), signal),

    markBehind: (name, signal) =>
      connection.write((database) => {
        const sql = `INSERT INTO branches (name, stale_since) VALUES (?1, ?2)
          ON CONFLICT DO UPDATE SET stale_since = coalesce(stale_since, ?2)`;
        database.run(sql, name, Date.now());
      }, signal),

    publish: (name, { files, ...version }, signal) =>
      connection.write((database) => {
        const stored = files.flatMap(({ path, state }) => (typeof state === "string" ? [] : [[path, state.id]]));
        const skipped = files.flatMap(({ path, state }) => (typeof state === "string" ? { path, reason: state } : []));
        database.run("REPLACE INTO branches VALUES (?, NULL, ?)", name, JSON.stringify({ ...version, analysis }));
        database.run("REPLACE INTO snapshots VALUES (?, ?, ?)", name, JSON.stringify(stored), JSON.stringify(skipped));
      }, signal),

    snapshot: (name, signal) =>
      connection.use((database) => database.transaction(() => readSnapshot(database, name, analysis), "read"), signal),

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
      const freed = await connection.write((database) => {
        if (claimed.size > 0) return 0;
        forgetOtherAnalyses(database, analysis);
        return sweep(database, keep, graceMs);
      }, signal);
      if (freed > 0) onCollected();
      return freed;
    },
  };
}

function readBranch(database: Database, name: string, analysis: string): BranchRecord | undefined {
  return database.get(branchRow, `${BRANCHES_SQL} WHERE name = ?`, analysis, name);
}

function readSnapshot(database: Database, name: string, analysis: string): Snapshot | undefined {
  const version = readBranch(database, name, analysis)?.version;
  if (!version) return undefined;
  const filesSql = `SELECT json_group_array(json_array(file.value ->> 0, ${BLOB_JSON})) AS json
    FROM snapshots, json_each(snapshots.files) AS file CROSS JOIN blobs ON blobs.id = file.value ->> 1 WHERE branch = ?`;
  const stored = selectJson(database, snapshotFiles, filesSql, name);
  const skipped = selectJson(database, skippedFiles, "SELECT skipped AS json FROM snapshots WHERE branch = ?", name);
  return { ...version, files: [...stored, ...skipped.map(({ path, reason }) => ({ path, state: reason }))] };
}

/** Their blobs would otherwise be kept for a branch that nobody asks for again. */
function forgetOtherAnalyses(database: Database, analysis: string): void {
  database.run("DELETE FROM branches WHERE version ->> 'analysis' != ?", analysis);
  database.run("DELETE FROM snapshots WHERE branch NOT IN (SELECT name FROM branches)");
}

function sweep(database: Database, keep: Scope, graceMs: number): number {
  const now = Date.now();
  const used = `SELECT value ->> 1 FROM snapshots, json_each(files)
    UNION SELECT blobs.id FROM ${inScope("blobs", "id", "?1")}`;
  const markSql = `UPDATE blobs SET unused_since = iif(unused_since IS NULL, ?2, NULL)
    WHERE (unused_since IS NULL) != (id IN (${used}))`;
  database.run(markSql, JSON.stringify(keep.ranges), now);
  const sql = `SELECT json_group_array(${BLOB_JSON}) AS json
    FROM (SELECT * FROM blobs WHERE unused_since <= ? LIMIT ${COLLECT_AT_ONCE}) AS blobs`;
  const blobs = selectJson(database, storedBlobs, sql, now - graceMs);
  const remove = (table: string, column: string, ids: number[]) =>
    database.run(`DELETE FROM ${table} WHERE ${column} IN (SELECT value FROM json_each(?))`, JSON.stringify(ids));
  const blobIds = blobs.map(({ id }) => id);
  const chunkIds = blobs.flatMap(chunkIdsOf);
  remove("postings", "rowid", chunkIds);
  remove("chunks", "id", chunkIds);
  remove("vectors", "blob", blobIds);
  remove("signatures", "blob", blobIds);
  remove("facts", "blob", blobIds);
  remove("blobs", "id", blobIds);
  return blobs.length;
}
