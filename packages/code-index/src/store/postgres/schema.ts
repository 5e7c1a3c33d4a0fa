import { messageOf, systemCode } from "@docent/common/errors";
import type pg from "pg";
import { z } from "zod";
import { DatabaseFailure } from "./failures.ts";
import { idOf } from "./ids.ts";

/** Never edit one that was released; add another. */
export const MIGRATIONS = [
  `CREATE TABLE repositories (id bigint PRIMARY KEY, identity text NOT NULL);
   CREATE TABLE members (
     id bigint PRIMARY KEY, repository bigint NOT NULL, seen_at timestamptz NOT NULL, held bigint[] NOT NULL DEFAULT '{}'
   );
   CREATE TABLE branches (
     repository bigint, owner bigint, name text COLLATE "C", stale_since bigint,
     commit text, seen_at bigint, analysis text, stamp uuid, paths text[], blobs bigint[], skipped text,
     PRIMARY KEY (repository, owner, name)
   );
   CREATE TABLE blobs (
     id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, repository bigint NOT NULL, key text COLLATE "C" NOT NULL,
     chunk_count integer NOT NULL, skipped text, unused_since timestamptz, facts text NOT NULL,
     UNIQUE (repository, key)
   );
   CREATE TABLE chunks (
     repository bigint, id bigint, first_line integer NOT NULL, last_line integer NOT NULL, outline text NOT NULL,
     content text COLLATE "C" NOT NULL,
     PRIMARY KEY (repository, id)
   );
   CREATE TABLE postings (chunk bigint PRIMARY KEY, keys bigint[] NOT NULL);
   ALTER TABLE postings ALTER keys SET STORAGE EXTERNAL, ALTER keys SET STATISTICS 0;
   CREATE INDEX postings_keys ON postings USING gin (keys) WITH (gin_pending_list_limit = 1024);
   CREATE TABLE vector_sets (name text PRIMARY KEY, repository bigint NOT NULL, model text NOT NULL);`,

  `UPDATE branches SET analysis = '' WHERE analysis IS NULL;
   ALTER TABLE branches DROP CONSTRAINT branches_pkey, ALTER analysis SET NOT NULL,
     ADD id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, ADD used_at timestamptz NOT NULL DEFAULT now(),
     ADD UNIQUE (repository, owner, name, analysis);
   CREATE TABLE snapshot_files (
     branch bigint NOT NULL REFERENCES branches ON DELETE CASCADE, path text COLLATE "C" NOT NULL,
     blob bigint REFERENCES blobs, skipped text, CHECK ((blob IS NULL) != (skipped IS NULL))
   );
   INSERT INTO snapshot_files (branch, path, blob)
     SELECT branches.id, path, blob FROM branches, unnest(paths, branches.blobs) AS file (path, blob)
     WHERE blob IN (SELECT id FROM blobs);
   INSERT INTO snapshot_files (branch, path, skipped)
     SELECT id, file ->> 'path', file ->> 'reason' FROM branches, json_array_elements(skipped::json) AS file;
   CREATE INDEX snapshot_files_branch ON snapshot_files (branch);
   CREATE INDEX snapshot_files_blob ON snapshot_files (blob);
   ALTER TABLE branches DROP paths, DROP blobs, DROP skipped;`,
];

export const FORMAT = MIGRATIONS.length;
const OLDEST_SERVER = 14;
const OLDEST_PGVECTOR = "0.8.0";

const STATE_SQL = `SELECT current_setting('server_version_num')::integer / 10000 AS server,
    current_setting('server_encoding') AS encoding, current_database() AS database,
    extversion AS pgvector, extnamespace::regnamespace::text AS "vectorSchema",
    EXISTS (SELECT FROM pg_namespace WHERE nspname = 'docent') AS "hasSchema",
    EXISTS (SELECT FROM pg_tables WHERE schemaname = 'docent' AND tablename = 'migrations') AS "hasTables"
  FROM (SELECT) AS always LEFT JOIN pg_extension ON extname = 'vector'`;
const stateRow = z.object({
  server: z.number(),
  encoding: z.string(),
  database: z.string(),
  pgvector: z.string().nullable(),
  vectorSchema: z.string().nullable(),
  hasSchema: z.boolean(),
  hasTables: z.boolean(),
});
type State = z.infer<typeof stateRow> & { format: number };

/** Runs on each new connection, since the database may have been restored, made anew or upgraded since the last. */
export async function prepareSchema(client: pg.ClientBase, migrations = MIGRATIONS): Promise<void> {
  let state = await readState(client, migrations.length);
  if (state.format < migrations.length || !state.pgvector) {
    await client.query("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0");
    await client.query("SELECT pg_advisory_xact_lock($1)", [idOf("docent", "migrations")]);
    await migrate(client, await readState(client, migrations.length), migrations);
    state = await readState(client, migrations.length);
    await client.query("COMMIT");
  }
  await client.query(`SET search_path = docent, ${state.vectorSchema}`);
}

async function readState(client: pg.ClientBase, known: number): Promise<State> {
  const state = stateRow.parse((await client.query(STATE_SQL)).rows[0]);
  const { server, encoding, database, pgvector } = state;
  if (server < OLDEST_SERVER) {
    throw new DatabaseFailure(`PostgreSQL ${server} is too old`, `Upgrade it to ${OLDEST_SERVER} or newer.`);
  }
  if (encoding !== "UTF8") {
    const fix = "Use one made with CREATE DATABASE <name> ENCODING 'UTF8' TEMPLATE template0.";
    throw new DatabaseFailure(`the database "${database}" is in ${encoding}, which cannot hold all source text`, fix);
  }
  if (pgvector && pgvector.localeCompare(OLDEST_PGVECTOR, "en", { numeric: true }) < 0) {
    const fix = `Install ${OLDEST_PGVECTOR} or newer on the server, then run ALTER EXTENSION vector UPDATE.`;
    throw new DatabaseFailure(`pgvector ${pgvector} is too old`, fix);
  }
  if (!state.hasTables) return { ...state, format: 0 };
  const { rows } = await client.query("SELECT coalesce(max(version), 0) AS format FROM docent.migrations");
  const { format } = z.object({ format: z.number() }).parse(rows[0]);
  if (format > known) {
    const detail = `the index in "${database}" has format ${format}, and this Docent knows ${known}`;
    throw new DatabaseFailure(detail, "Upgrade Docent.");
  }
  return { ...state, format };
}

async function migrate(client: pg.ClientBase, state: State, migrations: string[]): Promise<void> {
  if (!state.pgvector) await createExtension(client, state.database);
  if (!state.hasSchema) await client.query("CREATE SCHEMA docent");
  await client.query("SET LOCAL search_path = docent");
  if (!state.hasTables) {
    await client.query("CREATE TABLE migrations (version integer PRIMARY KEY, applied_at timestamptz DEFAULT now())");
  }
  for (const [at, sql] of migrations.entries()) {
    if (at < state.format) continue;
    await client.query(sql);
    await client.query("INSERT INTO migrations VALUES ($1)", [at + 1]);
  }
}

async function createExtension(client: pg.ClientBase, database: string): Promise<void> {
  try {
    await client.query("CREATE EXTENSION vector");
  } catch (error) {
    const code = systemCode(error);
    const detail = `the database "${database}" lacks the pgvector extension (${messageOf(error)})`;
    const create = "run CREATE EXTENSION vector in that database as a superuser.";
    if (code === "42501") throw new DatabaseFailure(detail, `To add it, ${create}`);
    if (code !== "0A000" && code !== "58P01") throw error;
    const install = "Install pgvector on the server (postgresql-<version>-pgvector on Debian)";
    throw new DatabaseFailure(detail, `${install}, then ${create}`);
  }
}
