import { DocentError } from "@docent/common/errors";

const FORM = "Write it as postgres://user:password@host:5432/database";

/**
 * The server and database of a URL, fit to be shown. A URL that is refused is never quoted: a password with a bare
 * `/`, `?` or `#` would be read as part of the address.
 */
export function addressOf(url: string): string {
  const [, authority, rest = ""] = /^postgres(?:ql)?:\/\/([^/?#]*)(.*)$/i.exec(url) ?? [];
  if (authority === undefined) throw invalid(`${FORM}.`);
  const plain = `postgres://${authority.slice(authority.lastIndexOf("@") + 1)}${rest}`;
  if (/[@#]/.test(rest) || !URL.canParse(plain)) {
    throw invalid(`${FORM}, and percent-encode any @ / ? # or % in the user and password.`);
  }
  const { host, pathname, searchParams } = new URL(plain);
  return `${searchParams.get("host") ?? (host.replace(/%2f/gi, "/") || "localhost")}${pathname}`;
}

/**
 * To libpq, `sslrootcert=system` means the trusted authorities and a full check. The driver would open a file of that
 * name, and uses those authorities when it is given none.
 */
export function connectionStringOf(url: string): string {
  const [start, query] = url.split(/\?(.*)/);
  const parameters = new URLSearchParams(query);
  if (parameters.get("sslrootcert") !== "system") return url;
  if ((parameters.get("sslmode") ?? "verify-full") !== "verify-full") {
    throw new DocentError("STORE_UNAVAILABLE", "code.databaseUrl has sslrootcert=system with a weaker sslmode", {
      fix: "Set sslmode to verify-full, or leave it out.",
    });
  }
  parameters.delete("sslrootcert");
  parameters.set("sslmode", "verify-full");
  return `${start}?${parameters}`;
}

function invalid(fix: string): DocentError {
  return new DocentError("STORE_UNAVAILABLE", `code.databaseUrl is not a PostgreSQL URL. ${fix}`);
}
