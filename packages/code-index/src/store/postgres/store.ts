import type { Check } from "@docent/common/daemon/report";
import { messageOf } from "@docent/common/errors";
import { z } from "zod";
import type { RepositoryStore, Store } from "../store.ts";
import { blobStore } from "./blobs.ts";
import { branchStore } from "./branches.ts";
import { Claims } from "./claims.ts";
import { Database } from "./database.ts";
import { DatabaseFailure } from "./failures.ts";
import { leave } from "./freeing.ts";
import { idOf, SHARED } from "./ids.ts";
import { join } from "./members.ts";
import { FORMAT } from "./schema.ts";
import { vectorStore } from "./vectors.ts";

const CHECK_SQL = `SELECT split_part(current_setting('server_version'), ' ', 1) AS server,
  (SELECT extversion FROM pg_extension WHERE extname = 'vector') AS pgvector,
  (SELECT count(*) FROM repositories) AS repositories, current_setting('transaction_read_only')::boolean AS "readOnly"`;
const checkRow = z.object({
  server: z.string(),
  pgvector: z.string(),
  repositories: z.string(),
  readOnly: z.boolean(),
});

/** The index that several instances share. It keeps no state of its own but connections. */
export class PostgresStore implements Store {
  readonly #database: Database;
  readonly #claims: Claims;
  readonly #instance: string;
  readonly #analysis: string;

  /** `instance` tells this Docent from the others, and is stored only as a hash. */
  constructor(url: string, instance: string, analysis: string) {
    this.#analysis = analysis;
    this.#database = new Database(url);
    this.#claims = new Claims(this.#database);
    this.#instance = instance;
  }

  async repository(key: string, signal?: AbortSignal, identity?: string): Promise<RepositoryStore> {
    const database = this.#database;
    const member = idOf(this.#instance, key);
    const owner = identity === undefined ? SHARED : member;
    const membership = {
      repository: idOf(identity ?? key),
      identity: identity ?? key,
      member,
      owner,
      analysis: this.#analysis,
    };
    await join(database, membership, signal);
    return {
      ...blobStore(database, membership),
      ...branchStore(database, this.#claims, membership),
      ...vectorStore(database, membership),
    };
  }

  /** Connections serve every repository, so there is nothing to let go of. */
  release(): void {}

  /** What another instance still uses stays. */
  isLost(): boolean {
    return false;
  }

  drop(key: string, signal?: AbortSignal): Promise<boolean> {
    return this.#database.transaction((client) => leave(client, idOf(this.#instance, key)), signal);
  }

  async check(signal?: AbortSignal): Promise<Check[]> {
    const name = "team database";
    try {
      const rows = await this.#database.rows("read", checkRow, CHECK_SQL, [], signal);
      const { address } = this.#database;
      return rows.map(({ server, pgvector, repositories, readOnly }): Check => {
        const versions = `PostgreSQL ${server}, pgvector ${pgvector}, index format ${FORMAT}`;
        if (!readOnly) return { name, status: "ok", detail: `${address}: ${versions}, repositories: ${repositories}` };
        const fix = "Point code.databaseUrl at the primary server.";
        return { name, status: "fault", detail: `${address} is read-only`, fix };
      });
    } catch (error) {
      if (error instanceof DatabaseFailure) return [{ name, status: "fault", detail: error.detail, fix: error.fix }];
      return [{ name, status: "fault", detail: messageOf(error) }];
    }
  }

  async close(): Promise<void> {
    this.#database.close();
  }
}
