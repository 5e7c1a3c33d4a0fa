import { afterAll, beforeAll, describe, it } from "vitest";
import { findPostgres, startPostgres } from "./postgres.ts";

/** A suite with a server, which `define` may use inside its tests. Skipped where there is none, but never in CI. */
export function describeWithPostgres(name, define, options = async () => ({})) {
  const { missing } = findPostgres();
  if (missing) {
    const reason = `${missing}; set DOCENT_TEST_POSTGRES to the bin folder of a PostgreSQL with pgvector`;
    if (process.env.CI === "true") {
      return it(name, () => {
        throw new Error(`These tests may not be skipped in CI, but ${reason}.`);
      });
    }
    process.stderr.write(`Skipped "${name}": ${reason}.\n`);
  }
  describe.skipIf(missing)(name, () => {
    const server = {};
    beforeAll(async () => void Object.assign(server, await startPostgres(await options())));
    afterAll(() => server.close?.());
    define(server);
  });
}
