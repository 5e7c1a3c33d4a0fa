import { DocentError, messageOf, systemCode } from "@docent/common/errors";
import pg from "pg";

/** A failure of the database, with its fix apart for `docent doctor`. */
export class DatabaseFailure extends DocentError {
  readonly detail: string;
  override readonly fix: string;

  constructor(detail: string, fix: string) {
    super("STORE_UNAVAILABLE", `${detail}.`, { fix });
    this.detail = detail;
    this.fix = fix;
  }
}

/** By SQLSTATE, system code or the driver's words. */
const FIXES: [RegExp, string][] = [
  [/^28|^SASL/, "Correct the user and password in code.databaseUrl, or let them in through pg_hba.conf."],
  [/^3D000/, "Create it with CREATE DATABASE, or correct its name in code.databaseUrl."],
  [/^42501/, "Connect as the role that owns the schema docent; a new database needs GRANT CREATE ON DATABASE for it."],
  [/^53300/, "Raise max_connections, or run fewer instances."],
  [/^53100/, "Free some of the server's disk."],
  [/^25006/, "Point code.databaseUrl at the primary server."],
  [/^(ENOENT|EACCES): .* open /, "Correct the certificate's path in code.databaseUrl."],
  [/^ENOTFOUND/, "Correct the host in code.databaseUrl."],
  [
    /^\w*CERT|^UNABLE_TO_VERIFY/,
    "Name the server's certificate authority with ?sslrootcert=<file> in code.databaseUrl.",
  ],
  [/does not support SSL/, "Turn on ssl in the server, or take sslmode out of code.databaseUrl."],
];
const OUTAGE = "Check that the server is up and reachable, then ask again; Docent reconnects by itself.";
const STATEMENT = "The server is up. If nobody changed the schema docent by hand, report this as a fault of Docent's.";

/** Keeps only the driver's message, which never holds the password as the error's other fields may. */
export function explain(error: unknown, address: string): DocentError {
  if (error instanceof DocentError) return error;
  // A host with several addresses fails with one error for each, and no message of its own.
  const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
  const cause = messageOf(first).replace(/\.$/, "");
  const code = systemCode(first) ?? "";
  const known = FIXES.find(([pattern]) => pattern.test(code) || pattern.test(cause))?.[1];
  if (known || !isStatementError(first)) {
    return new DatabaseFailure(`PostgreSQL at ${address} is unavailable: ${cause}`, known ?? OUTAGE);
  }
  return new DocentError("INTERNAL_ERROR", `PostgreSQL refused a statement (${code}): ${cause}.`, { fix: STATEMENT });
}

/** The server answered, and not with one of the classes that say it is in trouble or going away. */
function isStatementError(error: unknown): boolean {
  return error instanceof pg.DatabaseError && !/^(08|53|55|57|58)/.test(error.code ?? "");
}
