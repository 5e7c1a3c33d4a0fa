import { expect, it } from "vitest";
import { describeWithPostgres } from "../../../../../e2e/support/test-postgres.ts";
import { newBlob, scopeOf } from "../suite.ts";
import { openStore } from "./open.ts";

const snapshotOf = (commit, blobs) => ({
  commit,
  seenAt: 0,
  files: blobs.map((state, at) => ({ path: `${100 + at}.ts`, state })),
});

describeWithPostgres("two instances on one database", (server) => {
  async function pair() {
    const url = await server.createDatabase();
    const stores = [openStore(url, "one"), openStore(url, "two")];
    const [one, two] = await Promise.all(stores.map((store) => store.repository("shop")));
    return { url, stores, one, two };
  }

  it("pass a claim on when its holder's connection ends, after which that holder can publish nothing", async () => {
    const { url, one, two } = await pair();
    const claim = await one.claim("main");
    expect(await two.claim("main")).toBeUndefined();
    const ours = "(SELECT oid FROM pg_database WHERE datname = current_database())";
    await server.sql(
      url,
      `SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND database = ${ours}`,
    );
    await expect.poll(() => two.claim("main")).toBeDefined();
    await expect.poll(() => claim.lost.reason?.code).toBe("STORE_UNAVAILABLE");
    await two.publish("main", snapshotOf("new", []));
    await expect(one.publish("main", snapshotOf("old", []))).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    await claim.release();
    expect((await one.snapshot("main")).commit).toBe("new");
  });

  it("may each hold more claims than the server has connections", async () => {
    const { one, two } = await pair();
    const names = Array.from({ length: 150 }, (_, at) => `branch${at}`);
    const claims = await Promise.all(names.map((name) => one.claim(name)));
    await claims[7].release();
    const taken = await Promise.all(names.map((name) => two.claim(name)));
    expect(names.filter((_, at) => taken[at])).toEqual(["branch7"]);
  });

  it("store the same blobs at the same time, once", async () => {
    const { url, one, two } = await pair();
    const blobs = Array.from({ length: 300 }, (_, at) => newBlob(`key${at}`, "cart"));
    const added = await Promise.all([one.addBlobs(blobs), two.addBlobs(blobs.toReversed())]);
    expect(new Set(added[0])).toEqual(new Set(added[1]));
    expect(await server.sql(url, "SELECT count(*) FROM docent.postings")).toEqual(["300"]);
  });

  it("never show a reader a mix of two commits", async () => {
    const { one, two } = await pair();
    const commits = [];
    for (const name of ["a", "b"]) {
      const blobs = await one.addBlobs(Array.from({ length: 30 }, (_, at) => newBlob(`${name}${at}`, "x")));
      commits.push(snapshotOf(name, blobs));
    }
    await one.publish("main", commits[0]);
    const publish = async () => {
      for (let round = 0; round < 40; round++) await one.publish("main", commits[round % 2]);
    };
    const read = async () => {
      for (let round = 0; round < 40; round++) expect(commits).toContainEqual(await two.snapshot("main"));
    };
    await Promise.all([publish(), read()]);
  });

  it("spare the blobs that the other holds or is indexing", async () => {
    const { one, two } = await pair();
    const [held] = await one.addBlobs([newBlob("held", "x")]);
    const free = () => two.collect({ keep: scopeOf(), graceMs: 0 });
    const claim = await one.claim("main");
    expect(await free()).toBe(0);
    await one.collect({ keep: scopeOf(held), graceMs: 0 });
    await claim.release();
    expect(await free()).toBe(0);
    await one.collect({ keep: scopeOf(), graceMs: 3_600_000 });
    expect(await free()).toBe(1);
  });

  it("free a repository only when the last of them removes it", async () => {
    const { url, stores, one, two } = await pair();
    const [blob] = await one.addBlobs([newBlob("a", "cart")]);
    await one.addVectors("m", new Map([[blob.id, [Float32Array.of(1, 0)]]]));
    await one.publish("main", snapshotOf("c1", [blob]));
    await stores[0].drop("shop");
    expect((await two.snapshot("main")).files).toHaveLength(1);
    await stores[1].drop("shop");
    const tables = [
      "repositories",
      "members",
      "branches",
      "snapshot_files",
      "blobs",
      "chunks",
      "postings",
      "vector_sets",
    ];
    const rows = tables.map((table) => `(SELECT count(*) FROM docent.${table})`).join(" + ");
    const vectorTables = "SELECT count(*) FROM pg_tables WHERE tablename LIKE 'vectors%'";
    expect(await server.sql(url, `SELECT ${rows}`, vectorTables)).toEqual(["0", "0"]);
  });

  it("do not keep a repository for an instance that is long gone", async () => {
    const { url, stores, one } = await pair();
    await one.addBlobs([newBlob("a", "cart")]);
    await server.sql(url, "UPDATE docent.members SET seen_at = now() - interval '31 days'");
    await stores[0].drop("shop");
    expect(await one.findBlobs(["a"])).toEqual([]);
  });
});
