import { linkSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { project, scratchFolder } from "../support/project.ts";
import { startService } from "../support/service.ts";

const note = (word) => `export const note = "${word}";\n`;
/** Files that changed a moment ago are always read again, which would hide a fault in noticing changes. */
const settle = (path) => expect.poll(() => Date.now() - statSync(path).ctimeMs).toBeGreaterThan(100);

it("answers from edits, new files and deletions at the moment of the call", async () => {
  const shop = project({ "a.ts": note("mark one"), "b.ts": note("mark two") });
  const { ask, parsed } = await startService();
  expect((await ask(shop, '"mark"')).files).toEqual(["a.ts", "b.ts"]);
  shop.write({ "a.ts": note("gone"), "b.ts": null, "new/c.ts": note("mark three") });
  parsed.length = 0;
  expect((await ask(shop, '"mark"')).files).toEqual(["new/c.ts"]);
  expect(parsed).toHaveLength(2);
  expect((await ask(shop, '"mark"', { branch: "main" })).files).toEqual(["a.ts", "b.ts"]);
});

it("sees an edit that keeps the size and the modification time", async () => {
  const shop = project({ "a.ts": note("aaaa") });
  const file = join(shop.path, "a.ts");
  const { ask } = await startService();
  utimesSync(file, 1000, 1000);
  await settle(file);
  await ask(shop, "aaaa");
  shop.write({ "a.ts": note("bbbb") });
  utimesSync(file, 1000, 1000);
  expect((await ask(shop, '"bbbb"')).files).toEqual(["a.ts"]);
});

it("sees an edit that was made through another hard link", async () => {
  const shop = project({ "a.ts": note("aaaa") });
  const link = join(scratchFolder(), "link.ts");
  linkSync(join(shop.path, "a.ts"), link);
  await settle(link);
  const { ask } = await startService();
  await ask(shop, "aaaa");
  writeFileSync(link, note("bbbb"));
  expect((await ask(shop, '"bbbb"')).files).toEqual(["a.ts"]);
});

it("sees a file in a folder that was empty or held only ignored files, and a change of ignore rules", async () => {
  const shop = project({ ".gitignore": "*.log\nout/\n", "logs/a.log": "mark", "out/b.ts": note("mark") });
  mkdirSync(join(shop.path, "empty/deep"), { recursive: true });
  const { ask } = await startService();
  const found = async () => {
    await settle(join(shop.path, "empty/deep"));
    return (await ask(shop, '"mark"')).files;
  };
  expect(await found()).toEqual([]);
  shop.write({ "empty/deep/c.ts": note("mark") });
  expect(await found()).toEqual(["empty/deep/c.ts"]);
  shop.write({ "logs/d.ts": note("mark") });
  expect(await found()).toEqual(["empty/deep/c.ts", "logs/d.ts"]);
  shop.write({ ".gitignore": "*.log\nempty/\n" });
  expect(await found()).toEqual(["logs/d.ts", "out/b.ts"]);
  shop.write({ ".git/info/exclude": "logs\n" });
  expect(await found()).toEqual(["out/b.ts"]);
});

it("follows a checkout, and reports the commit and branch that it answered from", async () => {
  const shop = project({ "a.ts": note("first") });
  const first = shop.git("rev-parse", "HEAD");
  const { ask, parsed } = await startService();
  expect(await ask(shop, '"first"')).toMatchObject({ repo: "shop", branch: "main", commit: first, total: 1 });
  shop.git("checkout", "-q", "-b", "feature/x");
  const second = shop.commit("Second", { "a.ts": note("second") });
  expect(await ask(shop, '"second"')).toMatchObject({ branch: "feature/x", commit: second, total: 1 });
  shop.git("checkout", "-q", "--detach", first);
  expect(await ask(shop, '"first"')).toMatchObject({ branch: "HEAD", commit: first, total: 1 });
  expect(parsed).toHaveLength(2);
});

it("reads a folder with no git, by its ignore files, and notices when it gains one", async () => {
  const files = { "a.py": "mark", ".gitignore": "b.py", "b.py": "mark", "node_modules/x/c.js": "mark" };
  const plain = project(files, { git: false });
  const { ask } = await startService();
  expect(await ask(plain, '"mark"')).toMatchObject({ files: ["a.py"], branch: "", commit: "" });
  await expect(ask(plain, "mark", { branch: "main" })).rejects.toMatchObject({ code: "BRANCH_NOT_FOUND" });
  plain.git("init", "-q", "-b", "main");
  expect(await ask(plain, '"mark"')).toMatchObject({ files: ["a.py"], branch: "main", commit: "" });
});

it("gives paths from the folder that was named, also one that its repository ignores", async () => {
  const shop = project({
    "lib/deep/a.ts": note("mark"),
    "b.ts": note("mark"),
    ".gitignore": "out",
    "out/c.ts": "mark",
  });
  const { ask } = await startService();
  expect((await ask(join(shop.path, "lib"), '"mark"')).files).toEqual(["deep/a.ts"]);
  expect((await ask(join(shop.path, "lib"), '"mark"', { branch: "main" })).files).toEqual(["deep/a.ts"]);
  expect((await ask(shop, '"mark"', { branch: "main" })).files).toEqual(["b.ts", "lib/deep/a.ts"]);
  expect((await ask(join(shop.path, "out"), '"mark"')).files).toEqual(["c.ts"]);
});

it("stops at nested repositories and worktrees, and shares blobs with a worktree", async () => {
  const shop = project({ "a.ts": note("mark") });
  shop.git("worktree", "add", "-q", "-b", "side", "trees/side");
  project({ "inner.ts": note("mark inner") }, { path: join(shop.path, "inner") });
  const { ask, parsed } = await startService();
  expect(await ask(shop, '"mark"')).toMatchObject({
    files: ["a.ts"],
    complete: false,
    notes: [expect.stringContaining("2 nested repository (inner, trees/side)")],
  });
  expect(await ask(join(shop.path, "trees/side"), '"mark"')).toMatchObject({ files: ["a.ts"], branch: "side" });
  expect(parsed).toHaveLength(1);
});

it("keeps file names as they are", async () => {
  const names = ["-rf.ts", "a b/ü 日本.ts", "q\"uote'.ts", "new\nline.ts", ":(glob)*.ts"].sort();
  const shop = project(Object.fromEntries(names.map((name) => [name, note("mark")])));
  const { ask } = await startService();
  expect((await ask(shop, '"mark"')).files).toEqual(names);
  expect((await ask(shop, '"mark"', { branch: "main" })).files).toEqual(names);
});

it("says that a folder is gone, and answers again when it is back", async () => {
  const shop = project({ "a.ts": note("mark") });
  const { ask } = await startService({ repositories: [{ name: "shop", path: shop.path }] });
  await ask("shop", "mark");
  const aside = join(scratchFolder(), "aside");
  renameSync(shop.path, aside);
  await expect(ask("shop", "mark")).rejects.toThrow(/folder of "shop" is gone/);
  renameSync(aside, shop.path);
  await expect.poll(async () => (await ask("shop", "mark")).files).toEqual(["a.ts"]);
});

it("matches the disk after any sequence of writes and deletions", async () => {
  const shop = project({});
  const { ask } = await startService();
  const disk = new Map();
  const step = fc.tuple(fc.constantFrom("a.txt", "d/b.txt", "d/e/c.txt"), fc.constantFrom("mark 1", "mark 2", null));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 3 }), async (steps) => {
    for (const [file, content] of steps) {
      if (content) shop.write({ [file]: content });
      else rmSync(join(shop.path, file), { force: true });
      disk.set(file, content);
    }
    const { results } = await ask(shop, '"mark"');
    expect(new Map(results.map(({ file, content }) => [file, content]))).toEqual(
      new Map([...disk].filter(([, text]) => text)),
    );
  });
  await fc.assert(property, { numRuns: 25 });
});
