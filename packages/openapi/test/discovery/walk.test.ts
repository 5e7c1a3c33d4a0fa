import { rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { BOUNDS, walk } from "../../src/discovery/walk.ts";
import { folderWith, projectWith, spec, tiny } from "../support/project.ts";

test("specs are found by content, wherever the version key stands, and look-alikes are not", async () => {
  const { openapi, ...rest } = tiny("late");
  const { sources } = projectWith({
    "docs/contract.json": { "x-padding": "x".repeat(300_000), ...rest, openapi },
    "legacy/api-docs": { swagger: "2.0", paths: {} },
    "package.json": { dependencies: { swagger: "2.0.0", openapi: "3.0.0" } },
    "tool.yaml": "generator:\n  openapi: 3.0.0\n  broken: {{ x }}: [",
    "openapi.json": { name: "not a spec" },
  });
  expect((await sources()).map(({ id }) => id)).toEqual(["contract", "api-docs"]);
});

test("what git ignores is skipped, by nested, negated and inherited rules", async () => {
  const { names } = projectWith({
    "../.git/info/exclude": "private.json\n",
    "../.gitignore": "/project/top.json\n",
    ".gitignore": "build/\r\n*.gen.json\r\n",
    "a/.gitignore": "!kept.gen.json\n",
    "a/kept.gen.json": tiny("kept"),
    "a/other.gen.json": tiny("other"),
    "build/api.json": tiny("built"),
    "node_modules/x/api.json": tiny("dependency"),
    "private.json": tiny("private"),
    "top.json": tiny("top"),
  });
  expect(await names()).toEqual(["kept"]);
});

test("the ignore file that git's config names applies, also through an include", async () => {
  const { root, names } = projectWith({
    "../.git/HEAD": "",
    "../gitconfig": "[include]\npath = more\n",
    "../more": "[core]\nexcludesFile = personal ; for every repository\n",
    "../personal": "draft.json\n",
    "api.json": tiny("kept"),
    "draft.json": tiny("draft"),
  });
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(root, "../gitconfig"));
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await names()).toEqual(["kept"]);
});

test("a folder that is named is searched even if git ignores it", async () => {
  const { names } = projectWith({ "../.git/HEAD": "", "../.gitignore": "project/\n", "api.json": tiny("a") });
  expect(await names()).toEqual(["a"]);
});

test("symlinks lead neither out of the folder nor round in circles", async () => {
  const { root, names } = projectWith({ "../outside.json": tiny("outside"), "api.json": tiny("inside") });
  symlinkSync(root, join(root, "loop"));
  symlinkSync(join(root, "../outside.json"), join(root, "link.json"));
  expect(await names()).toEqual(["inside"]);
});

test("a spec that is added, ignored or deleted later shows in the next answer", async () => {
  const { root, write, names, sources } = projectWith({ "deep/empty.yaml": "" });
  expect(await sources()).toEqual([]);
  write("deep/empty.yaml", tiny("filled"));
  write("new/api.json", tiny("added"));
  expect(await names()).toEqual(["filled", "added"]);
  write(".gitignore", "new");
  expect(await names()).toEqual(["filled"]);
  rmSync(join(root, "deep/empty.yaml"));
  expect(await sources()).toEqual([]);
});

test("a single file is a source if it is a spec or is broken, and none if it is something else", async () => {
  const sourcesOf = (content) =>
    projectWith({ "a.json": content, "b.json": tiny("b") }, (root) => ({ discover: join(root, "a.json") })).sources();
  expect(await sourcesOf(tiny("a"))).toMatchObject([{ id: "a", endpoints: 1 }]);
  expect(await sourcesOf('{"openapi": ')).toMatchObject([{ id: "a", error: expect.stringContaining("line 1") }]);
  expect(await sourcesOf({ name: "other" })).toEqual([]);
});

test("files of one name get distinct ids, and a named spec or a shared part is not listed twice", async () => {
  const files = {
    "a/openapi.json": spec({ "/a": { get: { parameters: [{ $ref: "../common.json#/components/parameters/P" }] } } }),
    "b/openapi.json": tiny("b"),
    "common.json": spec({}, {}, { components: { parameters: { P: { name: "p", in: "query" } } } }),
    "named.json": tiny("named"),
  };
  const { sources } = projectWith(files, { specs: { billing: { url: "named.json" } } });
  expect((await sources()).map(({ id }) => id)).toEqual(["billing", "a/openapi", "b/openapi"]);
});

test.each([
  [{ depth: 1 }, "1 levels of folders"],
  [{ folders: 2 }, "2 folders"],
  [{ files: 2 }, "2 files"],
  [{ specs: 2 }, "2 specs"],
])("the bound %o ends the search and is named", async (bound, cut) => {
  const { root } = folderWith({ "a.json": tiny("a"), "b/b.json": tiny("b"), "b/c/c.json": tiny("c") });
  const found = await walk(root, undefined, new AbortController().signal, { ...BOUNDS, ...bound });
  expect(found.cut).toBe(cut);
  expect(found.files.size).toBe(2);
});

test("the home folder is never searched", async () => {
  expect(await projectWith({}, { discover: homedir() }).project.sources()).toEqual({
    sources: [],
    notes: [expect.stringContaining("too broad")],
  });
});
