import type pg from "pg";
import { z } from "zod";
import type { Claim } from "../store.ts";
import { type Database, select } from "./database.ts";
import { explain } from "./failures.ts";
import { idOf } from "./ids.ts";

/** The server ends the session of a holder that is silent for this long: frozen, or cut off from it. */
const SILENCE_MS = 30_000;
const HEARTBEAT_MS = 5000;
const ANSWER_MS = 15_000;
const WRITE_MS = 120_000;

export const lockRow = z.object({ taken: z.boolean() }).transform(({ taken }) => taken);

/** A claim also shares the lock on its repository's own id, which whoever frees blobs must have alone. */
const LOCK_SQL = `SELECT CASE WHEN NOT pg_try_advisory_lock_shared($1) THEN false WHEN pg_try_advisory_lock($2) THEN true
  ELSE NOT pg_advisory_unlock_shared($1) END AS taken`;
const UNLOCK_SQL = "SELECT pg_advisory_unlock($2), pg_advisory_unlock_shared($1)";

/** One connection and the advisory locks that end with it. Any failure ends it. */
class Session {
  readonly #database: Database;
  readonly #client: Promise<pg.PoolClient>;
  readonly #ended = new AbortController();
  readonly #heartbeat: NodeJS.Timeout;
  readonly ended = this.#ended.signal;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(database: Database) {
    this.#database = database;
    this.#client = database.take("lock").then((client) => client.on("error", (error) => this.#end(error)));
    const say = (sql: string) => this.run(ANSWER_MS, (client) => client.query(sql)).catch(() => {});
    void say(`SET idle_session_timeout = ${SILENCE_MS}; SET statement_timeout = ${WRITE_MS}`);
    this.#heartbeat = setInterval(() => say(""), HEARTBEAT_MS).unref();
  }

  /** One at a time. */
  run<Result>(deadlineMs: number, work: (client: pg.ClientBase) => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(async () => {
      this.ended.throwIfAborted();
      return this.#database.within(deadlineMs, this.#client.then(work), this.ended);
    });
    this.#queue = result.catch((error) => this.#end(error));
    return result;
  }

  #end(error: unknown): void {
    clearInterval(this.#heartbeat);
    this.#ended.abort(explain(error, this.#database.address));
    this.#client.then((client) => this.#database.giveBack(client, "broken")).catch(() => {});
  }
}

/** All of one instance's claims. They share a connection, so that any number can be held. */
export class Claims {
  readonly #database: Database;
  /** By lock. A session is granted its own lock again, so this also keeps the instance from claiming twice. */
  readonly #held = new Map<string, Session>();
  #session: Session | undefined;

  constructor(database: Database) {
    this.#database = database;
  }

  async claim(repository: string, name: string, signal?: AbortSignal): Promise<Claim | undefined> {
    signal?.throwIfAborted();
    const lock = idOf(repository, name);
    if (this.#held.has(lock)) return undefined;
    if (!this.#session || this.#session.ended.aborted) this.#session = new Session(this.#database);
    const session = this.#session;
    const ask = <Row>(row: z.ZodType<Row>, sql: string) =>
      session.run(ANSWER_MS, (client) => select(client, row, sql, [repository, lock]));
    this.#held.set(lock, session);
    let taken = false;
    try {
      [taken = false] = await ask(lockRow, LOCK_SQL);
    } finally {
      if (!taken) this.#held.delete(lock);
    }
    const release = async () => {
      // If this fails the session ends, which releases it too.
      await ask(z.unknown(), UNLOCK_SQL).catch(() => {});
      this.#held.delete(lock);
    };
    return taken ? { lost: session.ended, release } : undefined;
  }

  /** Writes through the claim's own session, if there is one, so that a holder that lost it changes nothing. */
  async write(repository: string, name: string, sql: string, values: unknown[], signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    const session = this.#held.get(idOf(repository, name));
    if (session) await session.run(WRITE_MS, (client) => client.query(sql, values));
    else await this.#database.write(sql, values, signal);
  }
}
