import type pg from "pg";
import { z } from "zod";
import { chunkIdsOf } from "../chunk-ids.ts";
import type { BranchStore } from "../store.ts";
import { BLOB_JSON, blobRow } from "./blobs.ts";
import { lockRow } from "./claims.ts";
import { select } from "./database.ts";
import type { Scope } from "./ids.ts";
import { forgetAbsent } from "./members.ts";

const COLLECT_AT_ONCE = 500;

const nameRow = z.object({ name: z.string() }).transform(({ name }) => name);
const idRow = z.object({ id: z.string() }).transform(({ id }) => id);

/** What an instance uses beyond the snapshots is written down, so that the others spare it too. */
const HOLD_SQL = `UPDATE members SET held = ARRAY(
    SELECT unnest($3::bigint[]) EXCEPT SELECT unnest(blobs) FROM branches WHERE repository = $1
  ) WHERE id = $2`;

const MARK_SQL = `WITH used AS (
    SELECT unnest(blobs) AS id FROM branches WHERE repository = $1
    UNION SELECT unnest(held) FROM members WHERE repository = $1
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
  { repository, member }: Scope,
  { keep, graceMs }: Parameters<BranchStore["collect"]>[0],
): Promise<number> {
  await client.query(HOLD_SQL, [repository, member, [...keep]]);
  if (!(await haveAlone(client, repository))) return 0;
  await forgetAbsent(client);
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
  for (const table of ["vector_sets", "chunks", "blobs", "branches"]) {
    await client.query(`DELETE FROM ${table} WHERE repository = $1`, [repository]);
  }
  await client.query("DELETE FROM repositories WHERE id = $1", [repository]);
}
