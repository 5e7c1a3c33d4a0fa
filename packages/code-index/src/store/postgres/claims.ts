import type pg from "pg";
import { z } from "zod";
import type { Claim } from "../store.ts";
import { type Database, select } from "./database.ts";
import { explain } from "./failures.ts";
import { idOf } from "./ids.ts";

/** The server ends the session of a holder that is silent for this long: frozen, or cut off from it. */
const SILENCE_MS = 30_000;
const HEARTBEAT_MS = 5000;
const PUBLISH_MS = 120_000;

export const lockRow = z.object({ taken: z.boolean() }).transform(({ taken }) => taken);

/**
 * The claims on one repository, as advisory locks on a connection each, so they end with their holder. Each also
 * shares the lock on the repository's own id, which whoever frees blobs must have alone.
 */
export class Claims {
  readonly #database: Database;
  readonly #repository: string;
  readonly #held = new Map<string, pg.PoolClient>();

  constructor(database: Database, repository: string) {
    this.#database = database;
    this.#repository = repository;
  }

  async claim(name: string, signal?: AbortSignal): Promise<Claim | undefined> {
    const database = this.#database;
    const client = await database.take("lock", signal);
    try {
      if (await database.within(SILENCE_MS, this.#lock(client, name), signal)) return this.#hold(client, name);
      database.giveBack(client, "sound");
      return undefined;
    } catch (error) {
      database.giveBack(client, "broken");
      throw error;
    }
  }

  /** Writes through the claim's own connection, if there is one, so that a holder that lost it changes nothing. */
  async write(name: string, sql: string, values: unknown[], signal?: AbortSignal): Promise<void> {
    const client = this.#held.get(name);
    signal?.throwIfAborted();
    if (client) await this.#database.within(PUBLISH_MS, client.query(sql, values), signal);
    else await this.#database.write(sql, values, signal);
  }

  async #lock(client: pg.ClientBase, name: string): Promise<boolean> {
    const id = idOf(this.#repository, name);
    const [taken] = await select(client, lockRow, "SELECT pg_try_advisory_lock($1) AS taken", [id]);
    if (!taken) return false;
    await client.query(`SET idle_session_timeout = ${SILENCE_MS}; SET statement_timeout = ${PUBLISH_MS}`);
    await client.query("SELECT pg_advisory_lock_shared($1)", [this.#repository]);
    return true;
  }

  #hold(client: pg.PoolClient, name: string): Claim {
    const database = this.#database;
    const lost = new AbortController();
    const lose = (error: unknown) => {
      clearInterval(heartbeat);
      lost.abort(explain(error, database.address));
      database.giveBack(client, "broken");
    };
    const heartbeat = setInterval(() => database.within(SILENCE_MS, client.query("")).catch(lose), HEARTBEAT_MS);
    heartbeat.unref();
    client.on("error", lose);
    this.#held.set(name, client);
    return {
      lost: lost.signal,
      release: async () => {
        clearInterval(heartbeat);
        if (this.#held.get(name) === client) this.#held.delete(name);
        const unlock = client.query("SELECT pg_advisory_unlock_all(); RESET idle_session_timeout");
        await database.within(HEARTBEAT_MS, unlock).catch(lose);
        client.off("error", lose);
        database.giveBack(client, "sound");
      },
    };
  }
}
