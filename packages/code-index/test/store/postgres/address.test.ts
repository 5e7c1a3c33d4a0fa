import fc from "fast-check";
import pg from "pg";
import { expect, it } from "vitest";
import { addressOf, connectionStringOf } from "../../../src/store/postgres/address.ts";

it.each([
  ["postgres://docent:p%40ss@db.example:5433/code?sslmode=verify-full", "db.example:5433/code"],
  ["postgresql://docent:p@ss@[::1]/code", "[::1]/code"],
  ["postgres://docent@/code?host=/run/postgresql&password=secret", "/run/postgresql/code"],
  ["postgres://docent@%2Frun%2Fpostgresql/code", "/run/postgresql/code"],
  ["postgres:///code", "localhost/code"],
])("shows %s as %s", (url, address) => expect(addressOf(url)).toBe(address));

it.each([
  "mysql://a:secret@db/code",
  "host=db password=secret",
  "postgres://a:12/secret@db/code",
  "postgres://a:secret",
])("refuses %s without quoting it", (url) =>
  expect(() => addressOf(url)).toThrow(/^(?!.*secret).*Write it as postgres:/),
);

it("shows the right address or none, whatever the password holds", () => {
  const passwords = fc.string({ unit: fc.constantFrom(..."ab12@/?#%:&= \\[]") });
  fc.assert(
    fc.property(passwords, (password) => {
      let shown;
      try {
        shown = addressOf(`postgres://docent:${password}@db.example/code`);
      } catch (error) {
        shown = error.message;
      }
      expect(shown).toMatch(/^db\.example\/code$|^code\.databaseUrl is not a PostgreSQL URL/);
    }),
  );
});

it("takes sslrootcert=system for a full check against the trusted authorities, as libpq does", () => {
  const url = "postgres://docent:p%40ss@db.example/code?sslrootcert=system&application_name=a%20b";
  const { ssl, password, application_name } = new pg.Client(connectionStringOf(url)).connectionParameters;
  expect({ ssl, password, application_name }).toEqual({ ssl: {}, password: "p@ss", application_name: "a b" });
  expect(() => connectionStringOf(`${url}&sslmode=require`)).toThrow(/Set sslmode to verify-full/);
});
