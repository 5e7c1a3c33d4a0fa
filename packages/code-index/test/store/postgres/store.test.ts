import { describeWithPostgres } from "../../../../../e2e/support/test-postgres.ts";
import { storeSuite } from "../suite.ts";
import { openStore } from "./open.ts";

describeWithPostgres("the PostgreSQL store", (server) => {
  storeSuite("as any store", async () => {
    const url = await server.createDatabase();
    return (analysis) => openStore(url, "one", analysis);
  });
});
