import type pg from "pg";
import { z } from "zod";
import { chunkIdsOf } from "../chunk-ids.ts";
import type { BranchStore } from "../store.ts";
import { BLOB_JSON, blobRow } from "./blobs.ts";
import { lockRow } from "./claims.ts";
import { select } from "./database.ts";
import type { Membership } from "./ids.ts";
import { ABSENCE, forgetAbsent } from "./members.ts";

const COLLECT_AT_ONCE = 500;

const nameRow = z.object({ name: z.string() }).transform(({ name }) => name);
const idRow = z.object({ id: z.string() }).transform(({ id }) => id);

const IN_SNAPSHOTS = `SELECT blob FROM branches JOIN snapshot_files ON branch = branches.id
  WHERE repository = $1 AND blob IS NOT NULL`;

/** What an instance uses beyond the snapshots is written down, so that the others spare it too. */
const HOLD_SQL = `UPDATE members SET held = ARRAY(SELECT unnest($3::bigint[]) EXCEPT ${IN_SNAPSHOTS}) WHERE id = $2`;

/** A branch that this instance's analysis has is in use. One of another analysis is kept while an instance says so. */
const TOUCH_SQL = "UPDATE branches SET used_at = now() WHERE repository = $1 AND analysis = $2";
const FORGET_UNUSED_SQL = `DELETE FROM branches WHERE repository = $1 AND used_at < now() - interval '${ABSENCE}'`;

const MARK_SQL = `WITH used (id) AS (
    ${IN_SNAPSHOTS} UNION SELECT unnest(held) FROM members WHERE repository = $1
  ), unused AS (
    SELECT id FROM blobs WHERE repository = $1 EXCEPT SELECT id FROM used
  )
  UPDATE blobs SET unused_since = CASE WHEN unused_since IS NULL THEN now() END
  WHERE repository = $1 AND (unused_since IS NULL) = (id IN (SELECT id FROM unused))`;

const SWEEP_SQL = `DELETE FROM blobs WHERE id = ANY (ARRAY(
    SELECT id FROM blobs WHERE repository = $1 AND unused_since <= now() - $2 * interval '1 millisecond'
    LIMIT ${COLLECT_AT_ONCE}
  )) RETURNING ${BLOB_JSON} AS blob`;

/** False while any instance has a claim in the repository. It keeps new claims waiting until the transaction ends. */
async function haveAlone(client: pg.ClientBase, repository: string): Promise<boolean> {
  const [taken = false] = await select(client, lockRow, "SELECT pg_try_advisory_xact_lock($1) AS taken", [repository]);
  return taken;
}

function vectorTables(client: pg.ClientBase, repository: string): Promise<string[]> {
  return select(client, nameRow, "SELECT quote_ident(name) AS name FROM vector_sets WHERE repository = $1", [
    repository,
  ]);
}

export async function collect(
  client: pg.ClientBase,
  { repository, member, analysis }: Membership,
  { keep, graceMs }: Parameters<BranchStore["collect"]>[0],
): Promise<number> {
  await client.query(HOLD_SQL, [repository, member, keep.ids()]);
  if (!(await haveAlone(client, repository))) return 0;
  await forgetAbsent(client);
  await client.query(TOUCH_SQL, [repository, analysis]);
  await client.query(FORGET_UNUSED_SQL, [repository]);
  await client.query(MARK_SQL, [repository]);
  const blobs = await select(client, blobRow, SWEEP_SQL, [repository, graceMs]);
  if (blobs.length === 0) return 0;
  const chunks = blobs.flatMap(chunkIdsOf);
  await client.query("DELETE FROM chunks WHERE repository = $1 AND id = ANY ($2)", [repository, chunks]);
  for (const table of ["postings", ...(await vectorTables(client, repository))]) {
    await client.query(`DELETE FROM ${table} WHERE chunk = ANY ($1)`, [chunks]);
  }
  return blobs.length;
}

/** Ends one instance's use of a repository, and frees every repository that no instance uses any more. */
export async function leave(client: pg.ClientBase, member: string): Promise<boolean> {
  const { rowCount } = await client.query("DELETE FROM members WHERE id = $1", [member]);
  await forgetAbsent(client);
  const unused = "SELECT id FROM repositories WHERE id NOT IN (SELECT repository FROM members) ORDER BY id";
  for (const repository of await select(client, idRow, unused)) {
    // Waits for this instance's own indexing to wind down.
    await client.query("SELECT pg_advisory_xact_lock($1)", [repository]);
    if ((await select(client, idRow, unused)).includes(repository)) await free(client, repository);
  }
  return rowCount === 1;
}

async function free(client: pg.ClientBase, repository: string): Promise<void> {
  for (const table of await vectorTables(client, repository)) await client.query(`DROP TABLE IF EXISTS ${table}`);
  const postings = "DELETE FROM postings WHERE chunk = ANY (ARRAY(SELECT id FROM chunks WHERE repository = $1))";
  await client.query(postings, [repository]);
  for (const table of ["vector_sets", "chunks", "branches", "blobs"]) {
    await client.query(`DELETE FROM ${table} WHERE repository = $1`, [repository]);
  }
  await client.query("DELETE FROM repositories WHERE id = $1", [repository]);
}
