import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithPostgres } from "../../../../../e2e/support/test-postgres.ts";
import { fillVectors } from "../../../src/indexing/vectors.ts";
import { project, scratchFolder } from "../../support/project.ts";
import { startService } from "../../support/service.ts";
import { newBlob, scopeOf } from "../suite.ts";
import { openStore } from "./open.ts";

const FILES = {
  "cart.ts":
    'import { taxOf } from "./tax";\nexport function totalOfCart(net: number) {\n  return net + taxOf(net);\n}\n',
  "tax.ts":
    "/** The tax on a price, as in the café. */\nexport function taxOf(price: number) {\n  return price / 5;\n}\n",
  "README.md": "# Shop\n\nThe total of a cart includes tax.\n",
};

function cloneOf(origin) {
  const path = join(scratchFolder(), "copy");
  origin.git("clone", "-q", origin.path, path);
  return project({}, { git: false, path });
}

describeWithPostgres("Query on PostgreSQL", (server) => {
  const instance = (databaseUrl, options) => startService({ code: { databaseUrl }, ...options });

  it("answers as the embedded store does", async () => {
    const shop = project(FILES);
    shop.write({ "discount.ts": "export const discountOnTax = (tax: number) => tax / 2;\n" });
    const [team, embedded] = [await instance(await server.createDatabase()), await startService()];
    for (const query of ["tax of a price", "what calls taxOf", '"café"', "totalOfCart", "cart.ts", "discount"]) {
      const expected = await embedded.ask(shop, query);
      expect(expected.results).not.toEqual([]);
      expect(await team.ask(shop, query)).toEqual(expected);
    }
  });

  it("keeps what is not committed, and every local path, out of the database", async () => {
    const url = await server.createDatabase();
    const shop = project(FILES);
    shop.write({ "draft.ts": "export function unfinishedIdea() {}\n" });
    const plain = project({ "notes.ts": "export function unfinishedNotes() {}\n" }, { git: false });
    const { ask } = await instance(url, { repositories: [{ name: "shop", path: shop.path }] });
    expect((await ask(shop, "unfinished")).files).toEqual(["draft.ts"]);
    expect((await ask(plain, "unfinished")).files).toEqual(["notes.ts"]);
    expect((await ask("shop", "unfinished", { remote: true })).files).toEqual([]);
    const dump = await server.dump(url);
    expect(dump).toContain("totalOfCart");
    for (const text of ["unfinished", "draft.ts", shop.path]) expect(dump).not.toContain(text);
  });

  it("shares one index between two folders, each of which keeps its own branches", async () => {
    const url = await server.createDatabase();
    const shop = project(FILES);
    const copy = cloneOf(shop);
    const [one, two] = [await instance(url), await instance(url)];
    await Promise.all([one.ask(shop, "tax"), two.ask(copy, "tax")]);
    expect([...one.parsed, ...two.parsed]).toHaveLength(3);

    const commits = [
      shop.git("rev-parse", "HEAD"),
      copy.commit("Refund", { "refund.ts": "export function refund() {}\n" }),
    ];
    expect(await two.ask(copy, "refund", { branch: "main" })).toMatchObject({
      commit: commits[1],
      files: ["refund.ts"],
    });
    expect(await one.ask(shop, "refund", { branch: "main" })).toMatchObject({ commit: commits[0], files: [] });
    expect([...one.parsed, ...two.parsed]).toHaveLength(4);
  });

  it("lets an instance whose clone is behind answer from the newer commit, history included", async () => {
    const url = await server.createDatabase();
    const shop = project(FILES);
    const repositories = [{ name: "shop", url: `file://${shop.path}` }];
    const behind = await instance(url, { repositories });
    await behind.ask("shop", "tax");
    const commit = shop.commit("Refund", { "refund.ts": "export function refund() {}\n" });
    await (await instance(url, { repositories })).ask("shop", "tax");
    expect(await behind.ask("shop", "refund")).toMatchObject({ commit, files: ["refund.ts"] });
    expect(behind.parsed).toHaveLength(3);
    expect(await behind.ask("shop", "recent changes to refund")).toMatchObject({
      intent: "history",
      commit,
      files: ["refund.ts"],
    });
  });

  it("has one of two instances embed each chunk", async () => {
    const url = await server.createDatabase();
    const repositories = await Promise.all(["one", "two"].map((name) => openStore(url, name).repository("shop")));
    const scope = scopeOf(...(await repositories[0].addBlobs([newBlob("a", "cart", "tax")])));
    const embedded = [];
    let counted = 0;
    const embed = async (texts) => {
      embedded.push(...texts);
      // One instance reports twice before it embeds, so a third report is the other's.
      await expect.poll(() => counted).toBeGreaterThan(2);
      return texts.map(() => Float32Array.of(1, 0));
    };
    const { signal } = new AbortController();
    const filling = { embedder: { id: "m", embed }, onProgress: () => counted++, giveWay: async () => {} };
    await Promise.all(repositories.map((store) => fillVectors(scope, { ...filling, store }, signal)));
    expect(embedded).toEqual(["cart", "tax"]);
  });

  it("knows a folder by its origin, however that is written", async () => {
    const url = await server.createDatabase();
    const [shop, copy] = [project(FILES), project({ ...FILES, "more.ts": "export {};\n" })];
    shop.git("remote", "add", "origin", "git@git.example:acme/shop.git");
    copy.git("remote", "add", "origin", "https://me:token@git.example/acme/shop");
    const { ask } = await instance(url);
    await Promise.all([ask(shop, "tax"), ask(copy, "tax")]);
    expect(await server.sql(url, "SELECT identity FROM docent.repositories")).toEqual(["url:git.example/acme/shop"]);
  });

  it("answers rightly after the database was made anew and filled by another instance", async () => {
    const url = await server.createDatabase();
    const [shop, other] = [project(FILES), project({ "a.ts": "export const a = 1;\n" })];
    const repositories = [{ name: "remote", url: `file://${shop.path}` }];
    const one = await instance(url, { repositories });
    const answers = async () => [await one.ask(shop, "tax of a price"), await one.ask("remote", "tax of a price")];
    const before = await answers();
    expect(before.map(({ files }) => files[0])).toEqual(["tax.ts", "tax.ts"]);

    await server.sql(url, "DROP SCHEMA docent CASCADE");
    const two = await instance(url, { repositories });
    await Promise.all([two.ask(other, "a"), two.ask("remote", "tax")]);
    expect(await answers()).toEqual(before);
  });
});
