import { describe } from "vitest";
import { describeWithPostgres } from "../../../../e2e/support/test-postgres.ts";
import { startService } from "./service.ts";

/** Runs a suite once for each store. `define` gets a function that starts a service on an empty one. */
export function describeOnBothStores(name, define) {
  describe(`${name}, in the embedded store`, () => define(startService));
  describeWithPostgres(`${name}, in PostgreSQL`, (server) =>
    define(async (options) => startService({ ...options, code: { databaseUrl: await server.createDatabase() } })),
  );
}
