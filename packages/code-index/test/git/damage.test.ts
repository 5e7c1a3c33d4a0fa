import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { project } from "../support/project.ts";
import { startService } from "../support/service.ts";

const filesIn = (folder, pattern = /./) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile() && pattern.test(file));

function rewrite(files, change) {
  expect(files).not.toEqual([]);
  for (const file of files) {
    const bytes = change(readFileSync(file));
    rmSync(file);
    if (bytes !== undefined) writeFileSync(file, bytes);
  }
}

const looseFile = (clone, hash) => join(clone, "objects", hash.slice(0, 2), hash.slice(2));
const pack = (clone) => {
  execFileSync("git", ["--git-dir", clone, "repack", "-adq"]);
  return filesIn(clone, /\.pack$/);
};

const DAMAGE = {
  "an empty HEAD": (clone) => rewrite([join(clone, "HEAD")], () => ""),
  "a config of noise": (clone) => rewrite([join(clone, "config")], () => "\0\0[["),
  "an empty ref": (clone) => rewrite([join(clone, "refs/heads/main")], () => ""),
  "half a pack": (clone) => rewrite(pack(clone), (bytes) => bytes.subarray(0, bytes.length / 2)),
  "a pack with zeroes in its blobs": (clone) =>
    rewrite(pack(clone), (bytes) => bytes.fill(0, bytes.length - 120, bytes.length - 20)),
  "no pack": (clone) => rewrite(pack(clone), () => undefined),
  "a missing blob": (clone, blob) => rewrite([looseFile(clone, blob)], () => undefined),
  "an empty blob": (clone, blob) => rewrite([looseFile(clone, blob)], () => ""),
  "every file empty": (clone) => rewrite(filesIn(clone), () => ""),
  "no folder": (clone) => rmSync(clone, { recursive: true }),
};

async function cloned() {
  const origin = project({ "a.txt": "mark one\n" });
  origin.git("checkout", "-q", "-b", "side");
  origin.commit("Side", { "b.txt": "mark aside\n" });
  origin.git("checkout", "-q", "main");
  origin.commit("Next", { "a.txt": "mark two\n" });
  const settings = { repositories: [{ name: "shop", url: `file://${origin.path}` }] };
  const running = await startService(settings);
  await running.service.index("shop", running.context());
  const clones = join(running.paths.data, "code/clones");
  const restart = () => startService({ ...settings, home: running.home });
  return { origin, running, restart, clone: join(clones, readdirSync(clones)[0]) };
}

async function expectWhole({ ask }, clone) {
  const [history, side] = await Promise.all([ask("shop", "recent changes"), ask("shop", '"mark"', { branch: "side" })]);
  expect(history.branch).toBe("main");
  expect(history.results[0].content).toContain("-mark one\n+mark two");
  expect(side.files.toSorted()).toEqual(["a.txt", "b.txt"]);
  execFileSync("git", ["--git-dir", clone, "fsck"], { stdio: "pipe" });
}

describe.each(Object.entries(DAMAGE))("a clone with %s", (_, damage) => {
  it("is made again while Docent runs", async () => {
    const { origin, running, clone } = await cloned();
    damage(clone, origin.git("rev-parse", "side:b.txt"));
    await expectWhole(running, clone);
  });

  it("is made again after a restart", async () => {
    const { origin, running, restart, clone } = await cloned();
    await running.service.close();
    damage(clone, origin.git("rev-parse", "side:b.txt"));
    await expectWhole(await restart(), clone);
  });
});

it("makes a clone again when it is a fetch that meets the damage", async () => {
  const { origin, running, clone } = await cloned();
  DAMAGE["half a pack"](clone);
  const commit = origin.commit("More", { "c.txt": "new\n" });
  expect(await running.service.index("shop", running.context())).toMatchObject({ state: "completed", commit });
});

it("says that the clone is damaged while the remote is away, and mends it when that is back", async () => {
  const { origin, running, clone } = await cloned();
  DAMAGE["an empty HEAD"](clone);
  renameSync(origin.path, `${origin.path}-away`);
  await expect(running.ask("shop", "mark")).rejects.toThrow(/cannot replace the damaged clone of file:/);
  renameSync(`${origin.path}-away`, origin.path);
  await expectWhole(running, clone);
});

it("keeps a sound clone when a branch is misspelt or a tag names no commit", async () => {
  const { origin, running, clone } = await cloned();
  origin.git("tag", "-a", "-m", "A blob", "key", "main:a.txt");
  writeFileSync(join(clone, "witness"), "");
  for (const branch of ["mian", "key", "0123abc"]) {
    await expect(running.ask("shop", "mark", { branch })).rejects.toMatchObject({ code: "BRANCH_NOT_FOUND" });
  }
  expect(readdirSync(clone)).toContain("witness");
});
