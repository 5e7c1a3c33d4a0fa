import { z } from "zod";
import { snapshotFile, snapshotVersion, stateOf } from "../rows.ts";
import type { BranchRecord, BranchStore, Snapshot } from "../store.ts";
import { BLOB_JSON, bigint } from "./blobs.ts";
import type { Claims } from "./claims.ts";
import type { Database } from "./database.ts";
import { collect } from "./freeing.ts";
import type { Membership } from "./ids.ts";
import { join } from "./members.ts";

/** Every statement here begins its values with these three. */
const OWN = "repository = $1 AND owner = $2 AND analysis = $3";
const VERSION_JSON = `CASE WHEN commit IS NOT NULL THEN json_build_object('commit', commit, 'seenAt', seen_at) END
  AS version`;

const BRANCHES_SQL = `SELECT name, stale_since, stamp, ${VERSION_JSON} FROM branches WHERE ${OWN}`;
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
      state: stateOf(version !== null, staleSince),
      ...(staleSince !== null && { staleSince }),
      ...(version && { version }),
      ...(stamp && { stamp }),
    }),
  );

/** A snapshot is written by one statement and read by one, so no reader can see a mix. */
const SNAPSHOT_SQL = `SELECT ${VERSION_JSON}, (
    SELECT coalesce(json_agg(json_build_array(
      path, coalesce(to_json(file.skipped), (SELECT ${BLOB_JSON} FROM blobs WHERE id = file.blob))
    ) ORDER BY path), '[]') FROM snapshot_files AS file WHERE branch = branches.id
  ) AS files FROM branches WHERE ${OWN} AND name = $4 AND commit IS NOT NULL`;
const snapshotRow = z
  .object({ version: snapshotVersion, files: z.array(snapshotFile) })
  .transform(({ version, files }): Snapshot => ({ ...version, files }));

const MARK_SQL = `INSERT INTO branches (repository, owner, analysis, name, stale_since) VALUES ($1, $2, $3, $4, $5)
  ON CONFLICT (repository, owner, name, analysis) DO UPDATE SET stale_since = coalesce(branches.stale_since, $5)`;

/** Only the rows that differ are written. Set operations compare them, since no estimate can make those quadratic. */
const PUBLISH_SQL = `WITH published AS (
    INSERT INTO branches (repository, owner, analysis, name, commit, seen_at, stamp)
    VALUES ($1, $2, $3, $4, $5, $6, gen_random_uuid())
    ON CONFLICT (repository, owner, name, analysis) DO UPDATE
    SET (stale_since, commit, seen_at, stamp, used_at) = (NULL, $5, $6, excluded.stamp, now())
    RETURNING id
  ), given AS (
    SELECT path COLLATE "C", blob, skipped FROM unnest($7::text[], $8::bigint[], $9::text[]) AS file (path, blob, skipped)
  ), stored AS (
    SELECT path, blob, skipped FROM snapshot_files WHERE branch = (SELECT id FROM published)
  ), outdated AS (
    DELETE FROM snapshot_files WHERE branch = (SELECT id FROM published)
    AND (path IN (SELECT path FROM (TABLE stored EXCEPT TABLE given) AS gone)) IS TRUE
  )
  INSERT INTO snapshot_files SELECT (SELECT id FROM published), * FROM (TABLE given EXCEPT TABLE stored) AS added`;

export function branchStore(database: Database, claims: Claims, membership: Membership): BranchStore {
  const { repository } = membership;
  const own = [repository, membership.owner, membership.analysis];
  return {
    branch: async (name, signal) =>
      (await database.rows("read", branchRow, `${BRANCHES_SQL} AND name = $4`, [...own, name], signal))[0],

    async branches(signal) {
      // Asked at every scheduled refresh, so even a repository that never changes shows that it is in use.
      await join(database, membership, signal);
      return database.rows("read", branchRow, BRANCHES_SQL, own, signal);
    },

    async markBehind(name, signal) {
      await join(database, membership, signal);
      await claims.write(repository, name, MARK_SQL, [...own, name, Date.now()], signal);
    },

    publish(name, { commit, seenAt, files }, signal) {
      const paths = files.map(({ path }) => path);
      const blobs = files.map(({ state }) => (typeof state === "string" ? null : state.id));
      const reasons = files.map(({ state }) => (typeof state === "string" ? state : null));
      return claims.write(repository, name, PUBLISH_SQL, [...own, name, commit, seenAt, paths, blobs, reasons], signal);
    },

    snapshot: async (name, signal) =>
      (await database.rows("scan", snapshotRow, SNAPSHOT_SQL, [...own, name], signal))[0],

    forget: (name, signal) => database.write(`DELETE FROM branches WHERE ${OWN} AND name = $4`, [...own, name], signal),

    claim: (name, signal) => claims.claim(repository, name, signal),

    async collect(options, signal) {
      await join(database, membership, signal);
      return database.transaction((client) => collect(client, membership, options), signal);
    },
  };
}
