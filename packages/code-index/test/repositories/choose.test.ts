import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { project } from "../support/project.ts";
import { startService } from "../support/service.ts";

const found = async (answer) => (await answer).files;

it("takes a name, a path from the caller's folder, the repository around that folder, or the only one", async () => {
  const [shop, other] = [project({ "lib/shop.txt": "mark" }), project({ "other.txt": "mark" })];
  const { ask } = await startService({ repositories: [{ name: "store", path: shop.path }] });
  expect((await ask("store", "mark")).repo).toBe("store");
  expect((await ask("shop", "mark", { cwd: dirname(shop.path) })).repo).toBe("store");
  expect(await found(ask(undefined, "mark", { cwd: join(shop.path, "lib") }))).toEqual(["lib/shop.txt"]);
  expect(await found(ask(undefined, "mark", { cwd: other.path }))).toEqual(["other.txt"]);
  expect(await found(ask(undefined, "mark", { cwd: "/" }))).toEqual(["lib/shop.txt"]);
});

it("lists what exists when the repository is unknown or unnamed", async () => {
  const repositories = ["one", "two"].map((name) => ({ name, path: project().path }));
  const { ask } = await startService({ repositories });
  await expect(ask("three", "mark")).rejects.toThrow(/no repository "three". Known: one \(.*\), two \(/);
  await expect(ask(undefined, "mark")).rejects.toThrow(/"repository" is needed here. Known: one/);
});

it("prefers the caller's of two worktrees with one name, or lists both", async () => {
  const first = project({ "a.txt": "mark" });
  const second = join(dirname(first.path), "trees/shop");
  first.git("worktree", "add", "-q", "-b", "side", second);
  const { ask } = await startService();
  await Promise.all([ask(first, "mark"), ask(second, "mark")]);
  expect((await ask("shop", "mark", { cwd: second })).branch).toBe("side");
  expect((await ask("shop", "mark", { cwd: first.path })).branch).toBe("main");
  const { message } = await ask("shop", "mark").catch((error) => error);
  for (const path of [first.path, second]) expect(message).toContain(path);
});

it("never indexes the home folder or the root", async () => {
  const { ask } = await startService();
  for (const path of ["/", "~", homedir()])
    await expect(ask(path, "mark")).rejects.toThrow(/never indexed|no repository/);
  await expect(ask(undefined, "mark", { cwd: homedir() })).rejects.toMatchObject({ code: "REPOSITORY_NOT_FOUND" });
});

it("gives a remote caller the commits of configured repositories, and no path", async () => {
  const [shop, plain, unlisted] = [
    project({ "a.txt": "mark" }),
    project({ "b.txt": "mark" }, { git: false }),
    project(),
  ];
  shop.write({ "draft.txt": "mark" });
  const repositories = [
    { name: "shop", path: shop.path },
    { name: "plain", path: plain.path },
    { name: "broken", url: join(shop.path, "absent") },
    { name: "gone", path: join(shop.path, "absent") },
  ];
  const { ask } = await startService({ repositories });
  await ask(unlisted, "mark");
  const remote = { remote: true };
  expect(await found(ask("shop", "mark", remote))).toEqual(["a.txt"]);
  expect(await found(ask("shop", "uncommitted changes", remote))).toEqual([]);
  for (const [repository, query = "mark"] of [
    [shop.path],
    [unlisted.path],
    ["plain"],
    ["broken"],
    ["gone"],
    [undefined],
    ["shop", `${shop.path}/a.txt:1-1`],
  ]) {
    const error = await ask(repository, query, remote).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    expect(error.message).not.toContain("docent-code-");
  }
});
