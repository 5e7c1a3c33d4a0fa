import { shortHash } from "@docent/common/paths";
import type pg from "pg";
import { z } from "zod";
import { blobOf, CHUNKS_PER_BLOB, chunkId } from "../chunk-ids.ts";
import type { VectorSearch, VectorStore } from "../store.ts";
import { BLOB_JSON, bigint, blobRow } from "./blobs.ts";
import { type Database, select } from "./database.ts";
import { idOf, type Membership } from "./ids.ts";
import { blobRanges, chunkRanges, inSpan } from "./ranges.ts";

/** Below this many vectors, comparing them all is exact and about as quick as HNSW. */
export const INDEXED_FROM = 5000;
/** The most that HNSW takes, which is also the most that fits in a page. */
const MAX_INDEXED_DIMENSIONS = 4000;
/** A search among so few files is cheapest by reading just their vectors. */
const FEW_BLOBS = 200;
const WIDEST = 1000;
const MAX_BUILD_MEGABYTES = 1024;

const hitRow = z.object({ id: bigint, score: z.number() });
const existsRow = z.object({ found: z.boolean() }).transform(({ found }) => found);
const sizeRow = z.object({ vectors: bigint, dimensions: z.number() });

/** Half precision keeps three to four digits. */
const literal = (vector: Float32Array) => `[${Array.from(vector, (value) => Math.round(value * 1e5) / 1e5)}]`;

async function exists(client: pg.ClientBase, relation: string): Promise<boolean> {
  const [found = false] = await select(client, existsRow, "SELECT to_regclass($1) IS NOT NULL AS found", [relation]);
  return found;
}

/**
 * Each repository has a table for each model. So models never mix, each table has its model's width, and a small
 * repository is never searched through an index that others fill.
 */
export function vectorStore(database: Database, { repository }: Membership): Required<VectorStore> {
  const tableOf = (model: string) => `vectors_${shortHash(`${repository} ${model}`)}`;

  async function create(client: pg.ClientBase, model: string, dimensions: number): Promise<void> {
    const table = tableOf(model);
    await client.query("SELECT pg_advisory_xact_lock($1)", [idOf(table)]);
    await client.query(
      `CREATE TABLE IF NOT EXISTS ${table} (chunk bigint PRIMARY KEY, embedding halfvec(${dimensions}) NOT NULL)`,
    );
    if (dimensions <= MAX_INDEXED_DIMENSIONS)
      await client.query(`ALTER TABLE ${table} ALTER embedding SET STORAGE PLAIN`);
    await client.query("INSERT INTO vector_sets VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", [
      table,
      repository,
      model,
    ]);
  }

  return {
    blobsWithoutVectors(model, scope, signal) {
      const table = tableOf(model);
      const all = `SELECT ${BLOB_JSON} AS blob FROM blobs
        WHERE repository = $1 AND id <@ $2::int8multirange AND chunk_count > 0`;
      const lacking = `AND (SELECT true FROM ${table} WHERE chunk = blobs.id * ${CHUNKS_PER_BLOB}) IS NULL`;
      const find = async (client: pg.ClientBase) =>
        select(client, blobRow, (await exists(client, table)) ? `${all} ${lacking}` : all, [
          repository,
          blobRanges(scope),
        ]);
      return database.use("scan", find, signal);
    },

    async addVectors(model, vectors, signal) {
      const rows = [...vectors].flatMap(([blob, list]) =>
        list.map((vector, at) => ({ id: chunkId(blob, at), vector })),
      );
      const dimensions = rows[0]?.vector.length;
      if (dimensions === undefined) return;
      const sql = `INSERT INTO ${tableOf(model)}
        SELECT chunk, embedding::halfvec FROM unnest($2::bigint[], $3::text[]) AS given (chunk, embedding)
        WHERE (SELECT true FROM chunks WHERE repository = $1 AND id = chunk) ORDER BY chunk ON CONFLICT DO NOTHING`;
      await database.transaction(async (client) => {
        if (!(await exists(client, tableOf(model)))) await create(client, model, dimensions);
        await client.query(sql, [repository, rows.map(({ id }) => id), rows.map(({ vector }) => literal(vector))]);
      }, signal);
    },

    // Building it once the vectors are in is several times quicker than growing it. Searches go on meanwhile.
    async indexVectors(model, signal) {
      const table = tableOf(model);
      const megabytes = await database.use("scan", (client) => memoryToIndex(client, table), signal);
      if (megabytes === undefined) return;
      // Parallel workers would need the graph in shared memory, of which containers have little.
      const sql = `SET LOCAL maintenance_work_mem = '${megabytes}MB'; SET LOCAL max_parallel_maintenance_workers = 0;
        SELECT pg_advisory_xact_lock(${idOf(table)});
        CREATE INDEX IF NOT EXISTS ${table}_hnsw ON ${table} USING hnsw (embedding halfvec_ip_ops)`;
      await database.use("build", (client) => client.query(sql), signal);
    },

    nearest: (search, signal) =>
      database.use("read", (client) => nearest(client, tableOf(search.model), search), signal),
  };
}

/** The megabytes in which the table's HNSW graph can be built, or undefined if it has or needs none. */
async function memoryToIndex(client: pg.ClientBase, table: string): Promise<number | undefined> {
  if (!(await exists(client, table)) || (await exists(client, `${table}_hnsw`))) return undefined;
  const sql = `SELECT count(*) AS vectors, coalesce(max(vector_dims(embedding)), 0) AS dimensions FROM ${table}`;
  const [{ vectors, dimensions } = { vectors: 0, dimensions: 0 }] = await select(client, sizeRow, sql);
  if (vectors < INDEXED_FROM || dimensions > MAX_INDEXED_DIMENSIONS) return undefined;
  return Math.min(MAX_BUILD_MEGABYTES, 64 + Math.ceil((vectors * (2 * dimensions + 1000)) / 2 ** 20));
}

/** Most of a table is usually in view, so the closest are fetched and sifted; too few are made up by an exact search. */
async function nearest(client: pg.ClientBase, table: string, { vector, scope, limit }: VectorSearch) {
  if (scope.size === 0 || !(await exists(client, table))) return [];
  const query = literal(vector);
  const closest = `SELECT chunk AS id, -(embedding <#> $1) AS score FROM ${table} ORDER BY embedding <#> $1 LIMIT $2`;
  for (const width of scope.size > FEW_BLOBS ? [2 * limit, WIDEST] : []) {
    const hits = (await select(client, hitRow, closest, [query, width])).filter(({ id }) => scope.has(blobOf(id)));
    if (hits.length >= limit) return hits.sort((a, b) => b.score - a.score || a.id - b.id).slice(0, limit);
  }
  const exact = `SELECT id, score FROM unnest($3::int8multirange) AS span, LATERAL (
      SELECT chunk AS id, -(embedding <#> $1) AS score FROM ${table} WHERE ${inSpan("chunk")} OFFSET 0
    ) AS found ORDER BY score DESC, id LIMIT $2`;
  return select(client, hitRow, exact, [query, limit, chunkRanges(scope)]);
}
