import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DocentError, messageOf, systemCode } from "@docent/common/errors";
import { explainWriteFailure } from "@docent/common/storage-fault";
import { type Database, isCorruption, openDatabase } from "@docent/retrieval/sqlite";

const MIGRATIONS = [
  `CREATE TABLE blobs (
     id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, chunk_count INTEGER NOT NULL, skipped TEXT,
     unused_since INTEGER
   );
   CREATE TABLE facts (blob INTEGER PRIMARY KEY, json TEXT NOT NULL);
   CREATE TABLE chunks (
     id INTEGER PRIMARY KEY, first_line INTEGER NOT NULL, last_line INTEGER NOT NULL, outline TEXT NOT NULL,
     content TEXT NOT NULL
   );
   CREATE VIRTUAL TABLE postings USING fts5(keys, content='', contentless_delete=1, detail=none, tokenize=ascii);
   CREATE TABLE vectors (blob INTEGER NOT NULL, model TEXT NOT NULL, codes BLOB NOT NULL, PRIMARY KEY (blob, model));
   CREATE TABLE branches (name TEXT PRIMARY KEY, stale_since INTEGER, version TEXT);
   CREATE TABLE snapshots (branch TEXT PRIMARY KEY, files TEXT NOT NULL, skipped TEXT NOT NULL);`,
  // Blobs of the first format get no signatures: their analysis is older, so they are parsed again and then freed.
  "CREATE TABLE signatures (blob INTEGER PRIMARY KEY, bits BLOB NOT NULL)",
];

const LOCK_WAIT_MS = 60_000;
const REBUILD = "Run `docent stop` and delete that file; it will be built again.";

/** One index file, opened on first use. It waits for another process's lock without blocking the thread. */
export class Connection {
  readonly #file: string;
  #database: Database | undefined;
  #closed = false;

  constructor(file: string) {
    this.#file = file;
  }

  get isLost(): boolean {
    return this.#database !== undefined && !existsSync(this.#file);
  }

  /** Reads every page, and rejects if one is damaged. */
  async check(signal?: AbortSignal): Promise<void> {
    const isSound = await this.use((database) => database.isSound(), signal);
    if (!isSound) throw this.#failure("it is damaged", REBUILD);
  }

  async use<Result>(work: (database: Database) => Result, signal?: AbortSignal): Promise<Result> {
    for (const deadline = Date.now() + LOCK_WAIT_MS; ; ) {
      signal?.throwIfAborted();
      try {
        return work(this.#open());
      } catch (error) {
        if (!systemCode(error)?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw this.#explain(error);
      }
      await sleep(100, undefined, { signal });
    }
  }

  write<Result>(work: (database: Database) => Result, signal?: AbortSignal): Promise<Result> {
    return this.use((database) => database.transaction(() => work(database)), signal);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    // libsql ends a connection only once its statements have been garbage-collected, so its cache is given back now.
    this.#database?.exec("PRAGMA shrink_memory");
    this.#database?.close();
  }

  #open(): Database {
    if (this.#closed) throw new DocentError("STORE_UNAVAILABLE", "this index was closed or removed. Ask again.");
    if (!this.#database) {
      this.#database = openDatabase(this.#file, MIGRATIONS);
      this.#database.exec("PRAGMA busy_timeout = 20; PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 8000000");
    }
    return this.#database;
  }

  #explain(error: unknown): unknown {
    if (isCorruption(error)) return this.#failure(messageOf(error), REBUILD);
    if (!systemCode(error)) return error;
    const explained = explainWriteFailure(error, dirname(this.#file));
    if (explained !== error || !systemCode(error)?.startsWith("SQLITE_")) return explained;
    return this.#failure(messageOf(error), "Check for another program that holds the file, and ask again.");
  }

  #failure(cause: string, fix: string): DocentError {
    return new DocentError("STORE_UNAVAILABLE", `cannot use ${this.#file}: ${cause}.`, { fix });
  }
}
