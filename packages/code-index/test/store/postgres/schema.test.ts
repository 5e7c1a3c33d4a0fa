import pg from "pg";
import { expect, it, onTestFinished } from "vitest";
import { PASSWORD } from "../../../../../e2e/support/postgres.ts";
import { describeWithPostgres } from "../../../../../e2e/support/test-postgres.ts";
import { MIGRATIONS, prepareSchema } from "../../../src/store/postgres/schema.ts";
import { newBlob, scopeOf } from "../suite.ts";
import { openStore } from "./open.ts";

describeWithPostgres("the PostgreSQL schema", (server) => {
  const faultOf = async (url) => {
    const store = openStore(url);
    const [check] = await store.check();
    await expect(store.repository("shop")).rejects.toMatchObject({
      code: "STORE_UNAVAILABLE",
      message: `${check.detail}. ${check.fix}`,
    });
    expect(check.status).toBe("fault");
    return `${check.detail} | ${check.fix}`;
  };
  const migrate = async (url, migrations) => {
    const client = new pg.Client(url);
    onTestFinished(() => client.end());
    await client.connect();
    await prepareSchema(client, migrations).finally(() => client.end());
  };

  it("is made once by instances that start together", async () => {
    const url = await server.createDatabase();
    await Promise.all(["a", "b", "c", "d"].map((instance) => openStore(url, instance).repository("shop")));
    expect(await server.sql(url, "SELECT version FROM docent.migrations")).toEqual(["1", "2"]);
  });

  it("takes each later migration once, keeps the data, and undoes one that fails", async () => {
    const url = await server.createDatabase();
    const first = "CREATE TABLE counter AS SELECT 1 AS n";
    const second = "UPDATE counter SET n = n + 1";
    await migrate(url, [first]);
    await expect(migrate(url, [first, `${second}; SELECT 1 / 0`])).rejects.toThrow("division by zero");
    await Promise.all([1, 2, 3].map(() => migrate(url, [first, second])));
    expect(await server.sql(url, "SELECT n FROM docent.counter")).toEqual(["2"]);
  });

  it("turns the snapshots of the first format into rows", async () => {
    const url = await server.createDatabase();
    await migrate(url, MIGRATIONS.slice(0, 1));
    await server.sql(
      url,
      "INSERT INTO docent.blobs (repository, key, chunk_count, facts) VALUES (7, 'a', 1, '{}')",
      `INSERT INTO docent.branches VALUES
        (7, 0, 'main', NULL, 'c1', 5, '1.1', gen_random_uuid(), '{a.ts,copy.ts}', '{1,1}', '[{"path":".env","reason":"secret"}]'),
        (7, 0, 'begun', 9, NULL, NULL, NULL, NULL, NULL, NULL, NULL)`,
    );
    await openStore(url).repository("shop");
    const files = `SELECT concat_ws(' ', name, analysis, commit, path, blob, skipped)
      FROM docent.branches LEFT JOIN docent.snapshot_files ON branch = id ORDER BY name, path`;
    expect(await server.sql(url, files)).toEqual([
      "begun ",
      "main 1.1 c1 .env secret",
      "main 1.1 c1 a.ts 1",
      "main 1.1 c1 copy.ts 1",
    ]);
  });

  it("keeps a branch for each version of the analysis, so that two releases do not undo each other's work", async () => {
    const url = await server.createDatabase();
    const [older, newer] = await Promise.all(
      ["1", "2"].map((version) => openStore(url, version, version).repository("shop")),
    );
    await older.publish("main", { commit: "c1", seenAt: 0, files: [] });
    await newer.publish("main", { commit: "c2", seenAt: 0, files: [] });
    expect([(await older.snapshot("main")).commit, (await newer.snapshot("main")).commit]).toEqual(["c1", "c2"]);
  });

  it("does not call a failed statement an outage", async () => {
    const url = await server.createDatabase();
    const repository = await openStore(url).repository("shop");
    await server.sql(url, "ALTER TABLE docent.blobs RENAME key TO other");
    await expect(repository.findBlobs(["a"])).rejects.toMatchObject({
      code: "INTERNAL_ERROR",
      message: expect.stringMatching(/^PostgreSQL refused a statement \(42703\).*The server is up/),
    });
  });

  it("refuses a newer format and leaves it as it is", async () => {
    const url = await server.createDatabase();
    await (await openStore(url).repository("shop")).addBlobs([newBlob("a", "cart")]);
    await server.sql(url, "INSERT INTO docent.migrations VALUES (99)");
    expect(await faultOf(url)).toMatch(/format 99.*\| Upgrade Docent/);
    expect(await server.sql(url, "SELECT content FROM docent.chunks")).toEqual(["cart"]);
  });

  it("says how to add pgvector, and works for a plain role once it is there, in any schema", async () => {
    await server.sql(server.url("postgres"), `CREATE ROLE plain LOGIN PASSWORD '${PASSWORD}'`);
    const admin = await server.createDatabase("OWNER plain");
    const url = admin.replace("admin:", "plain:");
    expect(await faultOf(url)).toMatch(/lacks the pgvector extension.*\|.*CREATE EXTENSION vector.*superuser/);
    const schema = 'CREATE SCHEMA "Add-ons"; GRANT USAGE ON SCHEMA "Add-ons" TO plain';
    await server.sql(admin, schema, 'CREATE EXTENSION vector SCHEMA "Add-ons"');
    const repository = await openStore(url).repository("shop");
    const [{ id }] = await repository.addBlobs([newBlob("a", "cart")]);
    const vector = Float32Array.of(1, 0);
    await repository.addVectors("m", new Map([[id, [vector]]]));
    expect(await repository.nearest({ model: "m", vector, scope: scopeOf({ id }), limit: 5 })).toHaveLength(1);
  });

  it("says how to install pgvector where the server has none", async ({ skip }) => {
    const url = await server.createDatabase();
    const canHide = await server.sql(url, "SELECT 1 FROM pg_settings WHERE name = 'extension_control_path'");
    skip(canHide.length === 0, "hiding an extension takes PostgreSQL 18");
    const hidden = `${url}?options=${encodeURIComponent("-c extension_control_path=/nowhere")}`;
    expect(await faultOf(hidden)).toMatch(/lacks the pgvector extension.*\| Install pgvector on the server/);
  });

  it("names the fix for a wrong password, name or encoding, and never the password", async () => {
    const wrong = await faultOf(server.url("postgres").replace("hunter2", "hunter3"));
    expect(wrong).toMatch(/password authentication failed.*\| Correct the user and password/);
    expect(wrong).not.toMatch(/hunter|s3cret/);
    expect(await faultOf(server.url("absent"))).toMatch(/"absent" does not exist \| Create it/);
    const latin = await server.createDatabase("ENCODING 'LATIN1' TEMPLATE template0");
    expect(await faultOf(latin)).toMatch(/is in LATIN1.*\|.*ENCODING 'UTF8'/);
    expect(await faultOf(`${server.url("postgres")}?sslrootcert=/nowhere/ca.pem`)).toMatch(/ca\.pem.*\| Correct the/);
  });
});
