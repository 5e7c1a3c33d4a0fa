import { normalize } from "@docent/retrieval/vectors";
import { describe, expect, it } from "vitest";
import { blobOf, chunkId, chunkIdsOf } from "../../src/store/chunk-ids.ts";

/** A blob with a chunk for each text, stored under that text's words. */
export const newBlob = (key, ...texts) => ({
  key,
  facts: JSON.stringify({ of: key }),
  chunks: texts.map((content, at) => ({
    start: at + 1,
    end: at + 1,
    content,
    outline: `{"at":${at}}`,
    keys: [...new Set(content.toLowerCase().match(/[a-z0-9\u0080-\uffff]+/g))].join(" "),
  })),
});

const snapshotOf = (commit, files) => ({
  commit,
  seenAt: 1_800_000_000_000,
  analysis: "1.1",
  files: Object.entries(files).map(([path, blob]) => ({ path, blob })),
  skipped: [{ path: ".env", reason: "secret" }],
});
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const vector = (...start) => normalize(Float32Array.from({ length: 64 }, (_, at) => start[at] ?? 0));

/**
 * What every store must do. `createStores()` makes an empty database, and returns a function that opens a store on
 * it; stores are closed by whoever made them.
 */
export function storeSuite(name, createStores) {
  const fresh = async (...blobs) => {
    const open = await createStores();
    const store = await open();
    const repository = await store.repository("url:example/shop");
    const added = await repository.addBlobs(blobs);
    return { open, store, repository, blobs: blobs.map(({ key }) => added.find((blob) => blob.key === key)) };
  };

  describe(name, () => {
    it("keeps a blob once, with its facts and chunks as they were given", async () => {
      const given = newBlob("a", `it's "quoted" \\ 100% é 日本 😀`, "second");
      const { repository, blobs } = await fresh(given, { key: "b", skipped: "binary", facts: "null", chunks: [] });
      const [a, b] = blobs;
      expect(b).toEqual({ id: b.id, key: "b", chunkCount: 0, skipped: "binary" });
      expect(await repository.addBlobs([newBlob("a", "other")])).toEqual([{ id: a.id, key: "a", chunkCount: 2 }]);
      expect(await repository.findBlobs(["a", "absent"])).toEqual([a]);
      expect(await repository.facts([a.id, 99_999])).toEqual(new Map([[a.id, given.facts]]));
      const chunks = await repository.chunks([...chunkIdsOf(a), chunkId(a.id, 7)]);
      const expected = given.chunks.map(({ keys: _, ...chunk }, at) => ({ ...chunk, id: chunkId(a.id, at) }));
      expect(chunks.sort((x, y) => x.id - y.id)).toEqual(expected);
    });

    it("answers empty requests with nothing", async () => {
      const { repository } = await fresh();
      const answers = [
        repository.findBlobs([]),
        repository.chunks([]),
        repository.facts([]),
        repository.postings([], 5),
      ];
      expect((await Promise.all(answers)).flatMap((answer) => [...answer])).toEqual([]);
    });

    it("lists the chunks of exactly each key, up to the limit", async () => {
      const { repository, blobs } = await fresh(newBlob("a", "3cart 1and", "3carts 2日本"), newBlob("b", "3cart"));
      const postings = await repository.postings(["3cart", "1and", "2日本", "absent"], 10);
      expect(sorted(postings.get("3cart"))).toEqual(sorted(blobs.map(({ id }) => chunkId(id, 0))));
      expect(postings.get("1and")).toHaveLength(1);
      expect(postings.get("2日本")).toEqual([chunkId(blobs[0].id, 1)]);
      expect(postings.get("absent") ?? []).toEqual([]);
      expect((await repository.postings(["3cart"], 1)).get("3cart")).toHaveLength(1);
    });

    it("finds literal text, in which no character is a pattern", async () => {
      const { repository, blobs } = await fresh(newBlob("a", "rate_%\\d 'X'", "rates\\d 'x'"));
      const find = async (text, ignoreCase) => sorted(await repository.containing(text, { ignoreCase, limit: 10 }));
      const [first, second] = chunkIdsOf(blobs[0]);
      expect(await find("TE_%\\D", true)).toEqual([first]);
      expect(await find("'x'", false)).toEqual([second]);
      expect(await find("'x'", true)).toEqual([first, second]);
      expect(await repository.containing("rate", { ignoreCase: false, limit: 1 })).toHaveLength(1);
    });

    it("keeps repositories apart, and drops one alone", async () => {
      const { store, repository, blobs } = await fresh(newBlob("a", "cart"));
      await repository.publish("main", snapshotOf("c1", { "a.ts": blobs[0] }));
      const other = await store.repository("url:example/other");
      expect(await other.findBlobs(["a"])).toEqual([]);
      expect((await other.postings(["cart"], 5)).get("cart") ?? []).toEqual([]);
      await other.addBlobs([newBlob("a", "cart")]);
      expect(await store.drop("url:example/shop")).toBe(true);
      expect(await store.drop("url:example/never")).toBe(false);
      const again = await store.repository("url:example/shop");
      expect([await again.findBlobs(["a"]), await again.branches()]).toEqual([[], []]);
      expect(await other.findBlobs(["a"])).toHaveLength(1);
    });

    it("takes a branch from pending to completed to stale, across a restart", async () => {
      const { open, store, repository, blobs } = await fresh(newBlob("a", "one"), newBlob("b", "two"));
      expect(await repository.branch("main")).toBeUndefined();
      await repository.markBehind("main");
      expect(await repository.branch("main")).toEqual({
        name: "main",
        state: "pending",
        staleSince: expect.any(Number),
      });
      expect(await repository.snapshot("main")).toBeUndefined();
      const first = snapshotOf("c1", { 'a "1".ts': blobs[0] });
      await repository.publish("main", first);
      const version = { commit: "c1", seenAt: first.seenAt, analysis: "1.1" };
      const records = (await repository.branches()).map(({ stamp: _, ...record }) => record);
      expect(records).toEqual([{ name: "main", state: "completed", version }]);
      await repository.markBehind("main");
      await store.close();

      const reopened = await (await open()).repository("url:example/shop");
      expect(await reopened.branch("main")).toMatchObject({ state: "stale", version });
      expect(await reopened.snapshot("main")).toEqual(first);
      const second = snapshotOf("c2", { "b.ts": blobs[1] });
      await reopened.publish("main", second);
      expect(await reopened.snapshot("main")).toEqual(second);
      await reopened.forget("main");
      expect([await reopened.branch("main"), await reopened.snapshot("main")]).toEqual([undefined, undefined]);
    });

    it("gives a branch to one claimant at a time", async () => {
      const { repository } = await fresh();
      const [main, other] = [await repository.claim("main"), await repository.claim("other")];
      expect([main.lost.aborted, other.lost.aborted]).toEqual([false, false]);
      expect(await repository.claim("main")).toBeUndefined();
      await Promise.all([main.release(), other.release()]);
      const again = await repository.claim("main");
      expect(again).toBeDefined();
      await again.release();
    });

    it("frees only blobs that nothing has used for the grace period, and never reuses an id", async () => {
      const { repository, blobs } = await fresh(newBlob("used", "x"), newBlob("kept", "x"), newBlob("old", "x"));
      const [used, kept, old] = blobs;
      const keep = new Set([kept.id]);
      await repository.publish("main", snapshotOf("c1", { "a.ts": used }));
      expect(await repository.collect({ keep, graceMs: 3_600_000 })).toBe(0);
      const claim = await repository.claim("main");
      expect(await repository.collect({ keep, graceMs: 0 })).toBe(0);
      await claim.release();
      expect(await repository.collect({ keep, graceMs: 0 })).toBe(1);
      expect(sorted((await repository.postings(["x"], 9)).get("x").map(blobOf))).toEqual(sorted([used.id, kept.id]));
      expect([await repository.findBlobs(["old"]), await repository.chunks(chunkIdsOf(old))]).toEqual([[], []]);
      expect((await repository.addBlobs([newBlob("old", "x")]))[0].id).not.toBe(old.id);
    });

    it("finds the nearest chunks of the given blobs and model alone", async () => {
      const { repository, blobs } = await fresh(newBlob("a", "x", "y"), newBlob("b", "z"), newBlob("empty"));
      const [a, b] = blobs;
      const nearest = (model, within) =>
        repository.nearest({ model, vector: vector(1), within: new Set(within), limit: 2 });
      await repository.addVectors("one", new Map([[a.id, [vector(0, 1), vector(1, 1)]]]));
      expect(await repository.blobsWithoutVectors("one")).toEqual([b]);
      expect(await repository.blobsWithoutVectors("two")).toHaveLength(2);
      expect((await nearest("one", [a.id, b.id])).map(({ id }) => id)).toEqual(chunkIdsOf(a).reverse());

      await repository.addVectors("one", new Map([[b.id, [vector(1)]]]));
      await repository.addVectors("one", new Map([[b.id, [vector(0, 1)]]]));
      expect(await nearest("one", [a.id, b.id])).toEqual([
        { id: chunkId(b.id, 0), score: expect.closeTo(1, 1) },
        { id: chunkId(a.id, 1), score: expect.closeTo(Math.SQRT1_2, 1) },
      ]);
      expect((await nearest("one", [a.id])).map(({ id }) => blobOf(id))).toEqual([a.id, a.id]);
      expect(await nearest("two", [a.id, b.id])).toEqual([]);
    });

    it("reports itself sound", async () => {
      const { store } = await fresh(newBlob("a", "x"));
      expect([...new Set((await store.check()).map(({ status }) => status))]).toEqual(["ok"]);
    });
  });
}
