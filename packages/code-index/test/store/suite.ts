import { normalize } from "@docent/retrieval/vectors";
import { describe, expect, it } from "vitest";
import { blobOf, chunkId, chunkIdsOf } from "../../src/store/chunk-ids.ts";
import { Scope } from "../../src/store/scope.ts";
import { signaturesOf } from "../../src/store/signatures.ts";

/** A blob with a chunk for each text, stored under that text's words. */
export const newBlob = (key, ...texts) => ({
  key,
  facts: JSON.stringify({ of: key }),
  signatures: signaturesOf(texts),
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
  files: [...Object.entries(files), [".env", "secret"]].map(([path, state]) => ({ path, state })),
});
export const scopeOf = (...blobs) => Scope.of(blobs.map(({ id }) => id));
const byPath = (snapshot) => ({ ...snapshot, files: snapshot.files.toSorted((a, b) => a.path.localeCompare(b.path)) });
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const vector = (...start) => normalize(Float32Array.from({ length: 64 }, (_, at) => start[at] ?? 0));

async function scanned(repository, texts, scope) {
  const chunks = [];
  for await (const batch of repository.scan(texts, scope)) chunks.push(...batch);
  return chunks;
}

/**
 * What every store must do. `createStores()` makes an empty database, and returns a function that opens a store on
 * it, for a version of the analysis if one is given; stores are closed by whoever made them.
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
      const { repository, blobs } = await fresh(given, { ...newBlob("b"), skipped: "binary" });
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
        repository.postings([], Scope.EMPTY),
      ];
      expect((await Promise.all(answers)).flatMap((answer) => [...answer])).toEqual([]);
    });

    it("lists all the chunks of exactly each key that are in scope", async () => {
      const given = [newBlob("a", "3cart 1and", "3carts 2日本"), newBlob("b", "3cart"), newBlob("c", "3cart")];
      const { repository, blobs } = await fresh(...given);
      const [a, , c] = blobs;
      const postings = await repository.postings(["3cart", "1and", "2日本", "absent"], scopeOf(a, c));
      expect(sorted(postings.get("3cart"))).toEqual([chunkId(a.id, 0), chunkId(c.id, 0)]);
      expect(postings.get("1and")).toHaveLength(1);
      expect(postings.get("2日本")).toEqual([chunkId(a.id, 1)]);
      expect(postings.get("absent") ?? []).toEqual([]);
      expect((await repository.postings(["3cart"], Scope.EMPTY)).get("3cart") ?? []).toEqual([]);
    });

    it("scans for text in any case, in which no character is a pattern", async () => {
      const given = [newBlob("a", "rate_%\\d 'X'", "rates\\d 'x' Étude"), newBlob("b", "rate 'x'")];
      const { repository, blobs } = await fresh(...given);
      const find = async (...texts) =>
        sorted((await scanned(repository, texts, scopeOf(blobs[0]))).map(({ id }) => id));
      const [first, second] = chunkIdsOf(blobs[0]);
      expect(await find("TE_%\\D")).toEqual([first]);
      expect(await find("'x'")).toEqual([first, second]);
      expect(await find("étude", "absent")).toEqual([second]);
      expect(await find("")).toEqual([first, second]);
    });

    it("lists and scans more chunks than fit one batch", async () => {
      const given = Array.from({ length: 1300 }, (_, at) => newBlob(`key${at}`, `cart é${at}`));
      const { repository, blobs } = await fresh(...given);
      const scope = scopeOf(...blobs.filter((_, at) => at % 10 !== 0));
      const chunks = await scanned(repository, ["cart"], scope);
      expect(sorted(chunks.map(({ id }) => blobOf(id)))).toEqual(scope.ids());
      expect(chunks).toContainEqual({ id: chunkId(blobs[1299].id, 0), start: 1, content: "cart é1299" });
      expect(sorted((await repository.postings(["cart"], scope)).get("cart").map(blobOf))).toEqual(scope.ids());
    });

    it("shows no snapshot that another version of the analysis made", async () => {
      const { open, repository, blobs } = await fresh(newBlob("a", "cart"));
      await repository.publish("main", snapshotOf("c1", { "a.ts": blobs[0] }));
      const newer = await (await open("other")).repository("url:example/shop");
      expect([(await newer.branch("main"))?.version, await newer.snapshot("main")]).toEqual([undefined, undefined]);
    });

    it("keeps repositories apart, and drops one alone", async () => {
      const { store, repository, blobs } = await fresh(newBlob("a", "cart"));
      await repository.publish("main", snapshotOf("c1", { "a.ts": blobs[0] }));
      const other = await store.repository("url:example/other");
      expect(await other.findBlobs(["a"])).toEqual([]);
      expect((await other.postings(["cart"], scopeOf(...blobs))).get("cart") ?? []).toEqual([]);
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
      const version = { commit: "c1", seenAt: first.seenAt };
      const records = (await repository.branches()).map(({ stamp: _, ...record }) => record);
      expect(records).toEqual([{ name: "main", state: "completed", version }]);
      await repository.markBehind("main");
      await store.close();

      const reopened = await (await open()).repository("url:example/shop");
      expect(await reopened.branch("main")).toMatchObject({ state: "stale", version });
      expect(byPath(await reopened.snapshot("main"))).toEqual(byPath(first));
      const second = snapshotOf("c2", { "b.ts": blobs[1] });
      await reopened.publish("main", second);
      expect(byPath(await reopened.snapshot("main"))).toEqual(byPath(second));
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
      const keep = scopeOf(kept);
      await repository.publish("main", snapshotOf("c1", { "a.ts": used }));
      expect(await repository.collect({ keep, graceMs: 3_600_000 })).toBe(0);
      const claim = await repository.claim("main");
      expect(await repository.collect({ keep, graceMs: 0 })).toBe(0);
      await claim.release();
      expect(await repository.collect({ keep, graceMs: 0 })).toBe(1);
      expect(sorted((await repository.postings(["x"], scopeOf(...blobs))).get("x").map(blobOf))).toEqual(
        sorted([used.id, kept.id]),
      );
      expect([await repository.findBlobs(["old"]), await repository.chunks(chunkIdsOf(old))]).toEqual([[], []]);
      expect((await repository.addBlobs([newBlob("old", "x")]))[0].id).not.toBe(old.id);
    });

    it("finds the nearest chunks of the given blobs and model alone", async () => {
      const { repository, blobs } = await fresh(newBlob("a", "x", "y"), newBlob("b", "z"), newBlob("empty"));
      const [a, b] = blobs;
      const nearest = (model, within) =>
        repository.nearest({ model, vector: vector(1), scope: Scope.of(within), limit: 2 });
      await repository.addVectors("one", new Map([[a.id, [vector(0, 1), vector(1, 1)]]]));
      expect(await repository.blobsWithoutVectors("one", scopeOf(...blobs))).toEqual([b]);
      expect(await repository.blobsWithoutVectors("two", scopeOf(...blobs))).toHaveLength(2);
      expect(await repository.blobsWithoutVectors("two", scopeOf(a))).toEqual([a]);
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
