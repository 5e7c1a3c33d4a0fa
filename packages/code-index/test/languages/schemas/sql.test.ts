import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "tables, columns, views and routines are read in any dialect",
    {
      files: {
        "schema.sql": `
-- Who buys.
CREATE TABLE IF NOT EXISTS public."users" (
  id serial PRIMARY KEY, -- CREATE TABLE commented (a int)
  price numeric(8, 2) DEFAULT 'a, b',
  CONSTRAINT one UNIQUE (id)
);
create table \`orders\` (\`key\` int, KEY by_key (\`key\`));
ALTER TABLE ONLY orders ADD COLUMN note text, ADD CONSTRAINT two CHECK (true);
CREATE UNIQUE INDEX by_price ON users (price);
CREATE INDEX ON users (id);
CREATE OR REPLACE FUNCTION total_of(id int) RETURNS int AS $$
BEGIN
  RETURN 1;
END;
$$ LANGUAGE plpgsql;
CREATE MATERIALIZED VIEW totals AS SELECT total_of(id) FROM orders; -- =>> total_of
SELECT total_of(1); -- =>> total_of
CREATE PROCEDURE [dbo].[Close] AS BEGIN SELECT 1; END
GO`,
      },
      symbols: [
        "table public.users",
        "field public.users.id",
        "field public.users.price",
        "table orders",
        "field orders.key",
        "field orders.note",
        "index by_price",
        "function total_of",
        "view totals",
        "function dbo.Close",
      ],
      definitions: { users: { doc: "Who buys.", start: 2, end: 7 }, total_of: { line: 12, end: 16 } },
    },
  ],
  [
    "a rename defines the new name",
    {
      files: {
        "a.sql": `
CREATE TABLE users (
  # Why, and when.
  period int
);
ALTER TABLE users CHANGE COLUMN period term int;
ALTER TABLE users RENAME TO accounts;
CREATE POLICY own_rows ON accounts USING (true);`,
      },
      symbols: ["table users", "field users.period", "field users.term", "table accounts", "policy own_rows"],
    },
  ],
])("%s", (_title, example) => check(example));
