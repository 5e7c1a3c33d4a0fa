import type pg from "pg";
import type { Database } from "./database.ts";
import { type Membership, SHARED } from "./ids.ts";

/** An instance that has not used a repository for this long is taken to be gone. */
export const ABSENCE = "30 days";

const JOIN_SQL = `WITH known AS (INSERT INTO repositories VALUES ($1, $2) ON CONFLICT DO NOTHING)
  INSERT INTO members (id, repository, seen_at) VALUES ($3, $1, now())
  ON CONFLICT (id) DO UPDATE SET repository = $1, seen_at = now()`;

/** Notes that this instance uses the repository, which keeps any other from freeing it. */
export async function join(database: Database, membership: Membership, signal?: AbortSignal): Promise<void> {
  // A first query waits for this, so it must not queue behind indexing.
  await database.use(
    "read",
    (client) => client.query(JOIN_SQL, [membership.repository, membership.identity, membership.member]),
    signal,
  );
}

/** Forgets the instances that are long gone, and the branches of folders that no instance has any more. */
export async function forgetAbsent(client: pg.ClientBase): Promise<void> {
  await client.query(`DELETE FROM members WHERE seen_at < now() - interval '${ABSENCE}'`);
  await client.query(`DELETE FROM branches
    WHERE owner != ${SHARED} AND (repository, owner) NOT IN (SELECT repository, id FROM members)`);
}
