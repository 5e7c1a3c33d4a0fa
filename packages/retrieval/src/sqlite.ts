import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DocentError, systemCode } from "@docent/common/errors";
import Libsql from "libsql";
import * as z from "zod";

export type SqlValue = string | number | bigint | boolean | null | undefined | Uint8Array | Float32Array;
/** Step `n` takes a database from format `n` to `n + 1`. Released steps never change. */
export type Migration = string | ((database: Database) => void);
/** A zod schema, or anything else that checks a row. */
export interface RowType<Row> {
  parse(row: unknown): Row;
}

/** A BLOB column. libsql gives a Buffer or an ArrayBuffer, depending on the call. */
export const blob = z
  .union([z.instanceof(ArrayBuffer), z.instanceof(Uint8Array)])
  .transform((bytes): Uint8Array => (bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes));

const BUSY_TIMEOUT_MS = 10_000;
const MAX_STATEMENTS = 200;

/** Opens or creates a database in WAL mode and brings it to the newest format. A newer one is refused. */
export function openDatabase(file: string, migrations: readonly Migration[]): Database {
  if (file !== ":memory:") mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const database = new Database(file);
  try {
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    useWal(database);
    database.exec("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
    migrate(database, file, migrations);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Whether an error means that the file is no sound database, so that an index must be built again. */
export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(error) ?? "");
}

// SQLite skips the busy timeout when two connections change a new file's journal mode at once.
function useWal(database: Database): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      database.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!systemCode(error)?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

function migrate(database: Database, file: string, migrations: readonly Migration[]): void {
  const pending = () => {
    const format = database.get(z.object({ user_version: z.number() }), "PRAGMA user_version")?.user_version ?? 0;
    if (format <= migrations.length) return migrations.slice(format);
    const problem = `${file} has format ${format}, and this Docent reads up to ${migrations.length}`;
    throw new DocentError("STORE_UNAVAILABLE", `${problem}.`, { fix: "Upgrade Docent." });
  };
  if (pending().length === 0) return;
  database.transaction(() => {
    // Asked again under the lock, since another process may have been first.
    for (const step of pending()) typeof step === "string" ? database.exec(step) : step(database);
    database.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}

/** Values that libsql does not expect abort the whole process, so each is converted first. */
function bindable(value: SqlValue) {
  // libsql would read a text only up to its first NUL.
  if (typeof value === "string") return value.includes("\0") ? value.replaceAll("\0", "\ufffd") : value;
  // It binds every number as a REAL, which a TEXT or an untyped column would keep as `1.0`.
  if (typeof value === "number") return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof value === "boolean") return value ? 1n : 0n;
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return value ?? null;
}

/** One connection. Parameters are positional (`?` or `?1`), and statements are prepared once. */
export class Database {
  #connection: Libsql.Database | undefined;
  readonly #statements = new Map<string, Libsql.Statement<unknown[]>>();

  constructor(file: string) {
    this.#connection = new Libsql(file);
  }

  exec(script: string): void {
    this.#open().exec(script);
  }

  /** Not for a statement that gives rows, as with RETURNING: libsql would leave it open, and block every commit. */
  run(sql: string, ...values: SqlValue[]): { changes: number; lastInsertRowid: number } {
    const { changes, lastInsertRowid } = this.#use(sql, (statement) => statement.run(values.map(bindable)));
    return { changes, lastInsertRowid: Number(lastInsertRowid) };
  }

  get<Row>(type: RowType<Row>, sql: string, ...values: SqlValue[]): Row | undefined {
    const row = this.#use(sql, (statement) => statement.get(values.map(bindable)));
    return row === undefined ? undefined : type.parse(row);
  }

  all<Row>(type: RowType<Row>, sql: string, ...values: SqlValue[]): Row[] {
    return this.#use(sql, (statement) => statement.all(values.map(bindable))).map((row) => type.parse(row));
  }

  /** Visits rows without holding them all. */
  each<Row>(type: RowType<Row>, sql: string, values: SqlValue[], visit: (row: Row) => void): void {
    const rows = this.#open().prepare(sql).iterate(values.map(bindable));
    try {
      for (const row of rows) visit(type.parse(row));
    } finally {
      // A statement that is left half read keeps this connection on an old snapshot.
      while (!rows.next().done);
    }
  }

  /** Runs synchronous work whole or not at all, and may be nested. `read` gives one snapshot and takes no lock. */
  transaction<Result>(work: () => Result, mode: "write" | "read" = "write"): Result {
    const nested = this.#open().inTransaction;
    const begin = mode === "write" ? "BEGIN IMMEDIATE" : "BEGIN";
    this.exec(nested ? "SAVEPOINT nested" : begin);
    try {
      const result = work();
      this.exec(nested ? "RELEASE nested" : "COMMIT");
      return result;
    } catch (error) {
      // After a full disk, SQLite has already rolled back.
      if (this.#connection?.inTransaction) this.exec(nested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
      throw error;
    }
  }

  /** Reads every page of the file. Some damage throws instead, as `isCorruption` tells. */
  isSound(): boolean {
    return this.get(z.object({ quick_check: z.string() }), "PRAGMA quick_check(1)")?.quick_check === "ok";
  }

  close(): void {
    this.#statements.clear();
    this.#connection?.close();
    this.#connection = undefined;
  }

  #open(): Libsql.Database {
    if (!this.#connection) throw new Error("The database is closed.");
    return this.#connection;
  }

  #use<Result>(sql: string, work: (statement: Libsql.Statement<unknown[]>) => Result): Result {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size >= MAX_STATEMENTS) this.#statements.clear();
      statement = this.#open().prepare(sql);
      this.#statements.set(sql, statement);
    }
    try {
      return work(statement);
    } catch (error) {
      // libsql does not always reset a statement that failed.
      this.#statements.delete(sql);
      throw error;
    }
  }
}

/** A user's text as one FTS5 phrase, in which no character is syntax. */
export function ftsPhrase(text: string): string {
  return `"${text.replaceAll('"', '""').replaceAll("\0", " ")}"`;
}

/** An FTS5 query for rows with any (or all) of the terms. With no terms it matches nothing. */
export function ftsQuery(terms: Iterable<string>, operator: "OR" | "AND" = "OR"): string {
  return Array.from(new Set(terms), ftsPhrase).join(` ${operator} `) || '""';
}
