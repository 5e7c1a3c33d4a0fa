import fc from "fast-check";
import { expect, it } from "vitest";
import { project } from "../support/project.ts";
import { startService } from "../support/service.ts";

const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}.txt`, `mark ${at}`]));

/** Holds up the analysis of blobs that have a word, until it is opened. */
function gate(word) {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, before: ({ bytes }) => (Buffer.from(bytes).includes(word) ? opened : undefined) };
}

it("parses only what a branch does not share with another", async () => {
  const shop = project(many(20));
  shop.git("checkout", "-q", "-b", "feature/new");
  const commit = shop.commit("Change", { "f1.txt": "changed", "copy.txt": "mark 2" });
  shop.git("checkout", "-q", "main");
  const { ask, parsed } = await startService();
  await ask(shop, "mark", { branch: "main" });
  expect(await ask(shop, '"changed"', { branch: "feature/new" })).toMatchObject({ commit, files: ["f1.txt"] });
  expect(parsed).toHaveLength(21);
});

it("follows a rewritten branch although the old commit is gone", async () => {
  const shop = project({ "a.txt": "before" });
  const { ask } = await startService();
  const { commit: old } = await ask(shop, "before", { branch: "main" });
  shop.write({ "a.txt": "after" });
  shop.git("commit", "-qa", "--amend", "-m", "Rewritten");
  shop.git("reflog", "expire", "--expire=now", "--all");
  shop.git("gc", "-q", "--prune=now");
  expect(() => shop.git("cat-file", "-e", old)).toThrow();
  expect(await ask(shop, "after", { branch: "main" })).toMatchObject({
    files: ["a.txt"],
    commit: shop.git("rev-parse", "HEAD"),
  });
  expect((await ask(shop, "before", { branch: "main" })).total).toBe(0);
});

it("takes a tag or a commit for a branch, and lists the branches for an unknown one", async () => {
  const shop = project({ "a.txt": "old" });
  const first = shop.git("rev-parse", "HEAD");
  shop.git("tag", "v1");
  shop.git("branch", "develop");
  shop.commit("Next", { "a.txt": "new" });
  const { ask } = await startService();
  for (const branch of ["v1", first.slice(0, 8)])
    expect(await ask(shop, '"old"', { branch })).toMatchObject({ commit: first, total: 1 });
  await expect(ask(shop, "old", { branch: "nope" })).rejects.toThrow(
    /no branch "nope". Its branches: (develop, main|main, develop)\./,
  );
});

it("answers from what is ready during the first indexing, and says how much that is", async () => {
  const shop = project({ ...many(240), "test/slow.txt": "mark slow" });
  const slow = gate("slow");
  const { ask, progress } = await startService({ before: slow.before, waitMs: 700 });
  await expect.poll(async () => (await ask(shop, '"mark"')).notes[0]).toMatch(/240 of 241 files \(99%\).*partial/);
  expect((await ask(shop, '"mark"')).total).toBe(240);
  expect(progress.at(-1)).toMatchObject({ total: 241, message: "Indexed 240 of 241 files" });
  slow.open();
  await expect.poll(async () => (await ask(shop, '"mark"')).total).toBe(241);
});

it("reports and answers from the indexed commit, whole, while a newer one is indexed", async () => {
  const origin = project({ "a.txt": "old" });
  const old = origin.git("rev-parse", "HEAD");
  const slow = gate("slow");
  const settings = { repositories: [{ name: "shop", url: origin.path }], code: { fetchIntervalSeconds: 1 } };
  const { ask, status } = await startService({ ...settings, before: slow.before, waitMs: 200 });
  await expect.poll(() => status("shop")).toMatchObject({ state: "completed", commit: old, branch: "main" });
  const next = origin.commit("Next", { "a.txt": "slow" });
  await expect
    .poll(() => status("shop"))
    .toMatchObject({ state: "stale", commit: old, staleSince: expect.any(Number) });
  expect(await ask("shop", '"old"')).toMatchObject({
    commit: old,
    total: 1,
    notes: [expect.stringMatching(/state before/)],
  });
  slow.open();
  await expect.poll(() => status("shop")).toMatchObject({ state: "completed", commit: next });
});

it("keeps its work across a restart, and goes on tracking a branch that was asked for", async () => {
  const shop = project(many(5));
  shop.git("branch", "side");
  const repositories = [{ name: "shop", path: shop.path }];
  const first = await startService({ repositories });
  await first.ask("shop", "mark", { branch: "side" });
  await first.service.close();
  shop.git("checkout", "-q", "side");
  shop.commit("Side", { "side.txt": "only here" });
  shop.git("checkout", "-q", "main");

  const second = await startService({ repositories, home: first.home });
  await expect.poll(() => second.reports.at(-1)).toMatchObject({ busy: false });
  expect(second.parsed).toHaveLength(1);
  expect(second.status("shop")).toMatchObject({ state: "completed", filesDone: 5, filesTotal: 5 });
});

it("shows each commit whole, whichever was asked for before it", async () => {
  const { ask } = await startService();
  const shop = project({ "keep.txt": "mark\n" });
  const file = fc.constantFrom("a.py", "b.py", "lib/a.py", "c.md", ".env");
  const content = fc.constantFrom("mark = 1\n", "\nmark = 2\n", "other\n", "\0\0\0\x01\0\0mark");
  const trees = fc.sample(fc.dictionary(file, content), 12);
  const commits = trees.map((tree) => {
    shop.git("rm", "-rq", ".");
    return shop.commit("Replace", { "keep.txt": "mark\n", ...tree });
  });
  shop.write({ "untracked.txt": "mark\n" });
  await ask(shop, "mark");
  const property = fc.asyncProperty(fc.nat(trees.length - 1), async (at) => {
    const holders = Object.keys(trees[at]).filter((path) => path !== ".env" && trees[at][path].includes("mark ="));
    const reply = await ask(shop, "mark", { intent: "text", branch: commits[at] });
    expect(reply.files.sort()).toEqual(["keep.txt", ...holders].sort());
    expect(reply.complete).toBe(!(".env" in trees[at]));
  });
  await fc.assert(property, { numRuns: 40 });
});

it("answers rightly after more blobs have come and gone than a table keeps", async () => {
  const { ask } = await startService();
  const shop = project({ "a.txt": "mark one\n" });
  const many = Array.from({ length: 5100 }, (_, at) => [`many/${at}.txt`, `mark ${at}\n`]);
  const large = shop.commit("Grow", Object.fromEntries(many));
  const small = shop.commit("Shrink", { many: null });
  await ask(shop, "mark");
  expect((await ask(shop, "mark", { intent: "text", branch: large })).total).toBe(5101);
  shop.write({ "b.txt": "mark two\n" });
  expect((await ask(shop, "mark", { intent: "search" })).files.sort()).toEqual(["a.txt", "b.txt"]);
  expect((await ask(shop, "mark", { intent: "search", branch: small })).files).toEqual(["a.txt"]);
});
