import { z } from "zod";
import type { BranchRecord, BranchStore, Snapshot } from "../store.ts";
import { BLOB_JSON, bigint, storedBlob } from "./blobs.ts";
import type { Claims } from "./claims.ts";
import type { Database } from "./database.ts";
import { collect } from "./freeing.ts";
import type { Scope } from "./ids.ts";
import { join } from "./members.ts";

const VERSION_JSON = `CASE WHEN commit IS NOT NULL
  THEN json_build_object('commit', commit, 'seenAt', seen_at, 'analysis', analysis) END AS version`;
const snapshotVersion = z.object({ commit: z.string(), seenAt: z.number(), analysis: z.string() });

const BRANCHES_SQL = `SELECT name, stale_since, stamp, ${VERSION_JSON} FROM branches WHERE repository = $1 AND owner = $2`;
const branchRow = z
  .object({
    name: z.string(),
    stale_since: bigint.nullable(),
    stamp: z.string().nullable(),
    version: snapshotVersion.nullable(),
  })
  .transform(
    ({ name, stale_since: staleSince, stamp, version }): BranchRecord => ({
      name,
      state: version === null ? "pending" : staleSince === null ? "completed" : "stale",
      ...(staleSince !== null && { staleSince }),
      ...(version && { version }),
      ...(stamp && { stamp }),
    }),
  );

/** A snapshot is one row and is read by one statement, so no reader can see a mix. */
const SNAPSHOT_SQL = `SELECT ${VERSION_JSON}, skipped::json, (
    SELECT coalesce(json_agg(json_build_array(path, (SELECT ${BLOB_JSON} FROM blobs WHERE id = blob))), '[]')
    FROM unnest(paths, branches.blobs) AS file (path, blob)
  ) AS files FROM branches WHERE repository = $1 AND owner = $2 AND name = $3 AND commit IS NOT NULL`;
const snapshotRow = z
  .object({
    version: snapshotVersion,
    files: z.array(z.tuple([z.string(), storedBlob]).transform(([path, blob]) => ({ path, blob }))),
    skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
  })
  .transform(({ version, files, skipped }): Snapshot => ({ ...version, files, skipped }));

const MARK_SQL = `INSERT INTO branches (repository, owner, name, stale_since) VALUES ($1, $2, $3, $4)
  ON CONFLICT (repository, owner, name) DO UPDATE SET stale_since = coalesce(branches.stale_since, $4)`;

const PUBLISH_SQL = `INSERT INTO branches VALUES ($1, $2, $3, NULL, $4, $5, $6, gen_random_uuid(), $7, $8, $9)
  ON CONFLICT (repository, owner, name) DO UPDATE
  SET (stale_since, commit, seen_at, analysis, stamp, paths, blobs, skipped) =
    (NULL, $4, $5, $6, excluded.stamp, $7, $8, $9)`;

export function branchStore(database: Database, claims: Claims, scope: Scope): BranchStore {
  const own = [scope.repository, scope.owner];
  return {
    branch: async (name, signal) =>
      (await database.rows("read", branchRow, `${BRANCHES_SQL} AND name = $3`, [...own, name], signal))[0],

    async branches(signal) {
      // Asked at every scheduled refresh, so even a repository that never changes shows that it is in use.
      await join(database, scope, signal);
      return database.rows("read", branchRow, BRANCHES_SQL, own, signal);
    },

    async markBehind(name, signal) {
      await join(database, scope, signal);
      await claims.write(scope.repository, name, MARK_SQL, [...own, name, Date.now()], signal);
    },

    publish(name, { commit, seenAt, analysis, files, skipped }, signal) {
      const entries = [files.map(({ path }) => path), files.map(({ blob }) => blob.id), JSON.stringify(skipped)];
      return claims.write(
        scope.repository,
        name,
        PUBLISH_SQL,
        [...own, name, commit, seenAt, analysis, ...entries],
        signal,
      );
    },

    snapshot: async (name, signal) =>
      (await database.rows("scan", snapshotRow, SNAPSHOT_SQL, [...own, name], signal))[0],

    forget: (name, signal) =>
      database.write("DELETE FROM branches WHERE repository = $1 AND owner = $2 AND name = $3", [...own, name], signal),

    claim: (name, signal) => claims.claim(scope.repository, name, signal),

    async collect(options, signal) {
      await join(database, scope, signal);
      return database.transaction((client) => collect(client, scope, options), signal);
    },
  };
}
