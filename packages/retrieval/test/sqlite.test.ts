import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { blob, ftsQuery, isCorruption, openDatabase } from "../src/sqlite.ts";
import { fromBlob } from "../src/vectors.ts";
import { scratchFolder } from "./support/scratch.ts";

const TABLE = "CREATE TABLE t (v UNIQUE)";
const value = z.object({ v: z.unknown() }).transform(({ v }) => v);
const newFile = () => join(scratchFolder(), "deep/index.db");
const fail = () => {
  throw new Error("no");
};

function open(file = newFile(), migrations = [TABLE]) {
  const database = openDatabase(file, migrations);
  onTestFinished(() => database.close());
  return database;
}

test("values that would abort libsql are stored", () => {
  const database = open();
  for (const v of [true, undefined, 2.5, "a\0b"]) database.run("INSERT INTO t VALUES (?)", v);
  expect(database.all(value, "SELECT v FROM t ORDER BY rowid")).toEqual([1, null, 2.5, "a\ufffdb"]);
  const [type, vector] = [z.object({ v: blob }), Float32Array.of(1, 2)];
  expect(fromBlob(database.get(type, "SELECT ? AS v", vector).v)).toEqual(vector);
  expect(fromBlob(database.all(type, "SELECT ? AS v", vector)[0].v)).toEqual(vector);
});

test("migrations run once and whole, and a newer format is refused and kept", () => {
  const file = newFile();
  const second = [TABLE, "INSERT INTO t VALUES (1)"];
  open(file);
  expect(() => open(file, [...second, fail])).toThrow("no");
  open(file, second);
  expect(() => open(file)).toThrow(/format 2.*Upgrade Docent/);
  expect(open(file, second).all(value, "SELECT v FROM t")).toEqual([1]);
});

test("a failed inner transaction undoes only its own work", () => {
  const database = open();
  const insert = (v) => database.run("INSERT INTO t VALUES (?)", v);
  database.transaction(() => {
    insert(1);
    expect(() => database.transaction(() => [insert(2), insert(1)])).toThrow("UNIQUE");
    insert(3);
  });
  expect(database.all(value, "SELECT v FROM t")).toEqual([1, 3]);
});

test("a reader sees another connection's writes after a read that it did not finish", () => {
  const file = newFile();
  const [reader, writer] = [open(file), open(file)];
  writer.transaction(() => Array.from({ length: 300 }, (_, v) => writer.run("INSERT INTO t VALUES (?)", v)));
  reader.get(value, "SELECT v FROM t");
  expect(() => reader.each(value, "SELECT v FROM t", [], fail)).toThrow("no");
  writer.run("DELETE FROM t");
  expect(reader.get(value, "SELECT count(*) AS v FROM t")).toBe(0);
});

test("a file that is no database is known as corrupt", () => {
  const file = join(scratchFolder({ "index.db": "not a database ".repeat(100) }), "index.db");
  expect(() => open(file)).toThrow(expect.toSatisfy(isCorruption));
});

test("no text is FTS5 syntax", () => {
  const database = open(":memory:", ["CREATE VIRTUAL TABLE f USING fts5(v); INSERT INTO f VALUES ('needle')"]);
  const search = (terms) => database.all(value, "SELECT v FROM f WHERE f MATCH ?", ftsQuery(terms));
  const term = fc.string({ unit: fc.constantFrom(...'"*^:()-+{} \0', "NOT", "NEAR", "v") });
  expect(search([])).toEqual([]);
  fc.assert(fc.property(fc.array(term), (terms) => void expect(search([...terms, "needle"])).toEqual(["needle"])));
});
