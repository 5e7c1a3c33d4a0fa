import { DocentError } from "@docent/common/errors";
import pg from "pg";
import type { z } from "zod";
import { addressOf, connectionStringOf } from "./address.ts";
import { explain } from "./failures.ts";
import { prepareSchema } from "./schema.ts";

/** Each lane has its own connections, so that indexing never keeps a query waiting for one. */
const LANES = {
  read: { connections: 8, deadlineMs: 15_000 },
  scan: { connections: 4, deadlineMs: 45_000 },
  write: { connections: 4, deadlineMs: 600_000 },
  lock: { connections: 1, deadlineMs: 15_000 },
  build: { connections: 1, deadlineMs: 6 * 3_600_000 },
};
export type Lane = keyof typeof LANES;

const CONNECT_TIMEOUT_MS = 5000;
const IDLE_MS = 60_000;

/**
 * Every statement here is written for an index, and one repository's share of a table is beyond the statistics, so
 * the planner is kept from scanning. The iterative scan lets HNSW give more rows than `ef_search`.
 */
const SETTINGS = `SET enable_seqscan = off; SET jit = off; SET max_parallel_workers_per_gather = 0; SET work_mem = '32MB';
  SET default_transaction_isolation = 'read committed'; SET idle_in_transaction_session_timeout = '60s';
  SET hnsw.ef_search = 120; SET hnsw.iterative_scan = relaxed_order;
  SELECT set_config(name, 'lz4', false) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)`;

class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    // On the pool, this would also cut short the wait for a free connection.
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    // The statement under way, or the next, fails with the same error.
    this.on("error", () => {});
  }
}

export async function select<Row>(client: pg.ClientBase, row: z.ZodType<Row>, sql: string, values: unknown[] = []) {
  return (await client.query(sql, values)).rows.map((found) => row.parse(found));
}

/** The connections to one database. They are made when needed, so it outlives any restart of the server. */
export class Database {
  readonly #url: string;
  readonly #pools = new Map<Lane, pg.Pool>();
  readonly #taken = new Set<pg.PoolClient>();
  #closed = false;

  constructor(url: string) {
    this.#url = url;
  }

  get address(): string {
    return addressOf(this.#url);
  }

  rows<Row>(lane: Lane, row: z.ZodType<Row>, sql: string, values: unknown[], signal?: AbortSignal): Promise<Row[]> {
    return this.use(lane, (client) => select(client, row, sql, values), signal);
  }

  async write(sql: string, values: unknown[], signal?: AbortSignal): Promise<void> {
    await this.use("write", (client) => client.query(sql, values), signal);
  }

  /** A failure closes the connection, which rolls it back. */
  transaction<Result>(work: (client: pg.ClientBase) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const whole = async (client: pg.ClientBase) => {
      await client.query("BEGIN");
      const result = await work(client);
      await client.query("COMMIT");
      return result;
    };
    return this.use("write", whole, signal);
  }

  async use<Result>(lane: Lane, work: (client: pg.ClientBase) => Promise<Result>, signal?: AbortSignal) {
    const client = await this.take(lane, signal);
    try {
      const result = await this.within(LANES[lane].deadlineMs, work(client), signal);
      this.giveBack(client, "sound");
      return result;
    } catch (error) {
      this.giveBack(client, "broken");
      throw error;
    }
  }

  /** A connection for the caller alone, until it gives it back. */
  async take(lane: Lane, signal?: AbortSignal): Promise<pg.PoolClient> {
    signal?.throwIfAborted();
    const pool = this.#pool(lane);
    // The driver throws at once if a certificate file that the URL names cannot be read.
    const connecting = (async () => pool.connect())();
    try {
      const client = await this.within(LANES[lane].deadlineMs, connecting, signal);
      this.#taken.add(client);
      if (this.#closed) this.giveBack(client, "broken");
      return client;
    } catch (error) {
      connecting.then((late) => late.release()).catch(() => {});
      throw error;
    }
  }

  giveBack(client: pg.PoolClient, state: "sound" | "broken"): void {
    if (this.#taken.delete(client)) client.release(state === "broken");
  }

  /** Explains a failure, and gives up on a server that has gone silent. */
  within<Result>(deadlineMs: number, work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
    let stop = () => {};
    return new Promise<Result>((resolve, reject) => {
      const fail = (error: unknown) => reject(explain(error, this.address));
      const abort = () => reject(signal?.reason);
      const timer = setTimeout(() => fail(new Error(`it gave no answer in ${deadlineMs / 1000} s`)), deadlineMs);
      stop = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      };
      signal?.addEventListener("abort", abort);
      if (signal?.aborted) abort();
      work.then(resolve, fail);
    }).finally(() => stop());
  }

  /** Waits for nothing, since the server may be silent. */
  close(): void {
    this.#closed = true;
    for (const client of this.#taken) this.giveBack(client, "broken");
    for (const pool of this.#pools.values()) void pool.end();
    this.#pools.clear();
  }

  #pool(lane: Lane): pg.Pool {
    if (this.#closed) throw new DocentError("STORE_UNAVAILABLE", "the index was closed. Ask again.");
    const known = this.#pools.get(lane);
    if (known) return known;
    const { address } = this;
    const pool = new pg.Pool({
      Client,
      connectionString: connectionStringOf(this.#url),
      fallback_application_name: "docent",
      max: LANES[lane].connections,
      idleTimeoutMillis: IDLE_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      async onConnect(client) {
        await prepareSchema(client);
        await client.query(`${SETTINGS}; SET statement_timeout = ${LANES[lane].deadlineMs}`);
      },
    });
    pool.on("error", (error) => console.error(`PostgreSQL at ${address} closed an idle connection: ${error.message}`));
    this.#pools.set(lane, pool);
    return pool;
  }
}
