import { chmodSync, existsSync, lstatSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { project, scratchFolder } from "../support/project.ts";
import { startService } from "../support/service.ts";

const QUESTIONS = ["mark", "recent changes", "what changed in this branch?", "uncommitted changes"];

const fingerprint = (folder) =>
  readdirSync(folder, { recursive: true }).map((file) => [file, lstatSync(join(folder, file)).ctimeMs]);

it("writes nothing, needs no lock, and runs no hook or helper of the repository", async () => {
  const shop = project({ "a.txt": "mark 1\n", ".gitattributes": "* filter=x diff=x\n" });
  shop.git("checkout", "-q", "-b", "side");
  shop.commit("Change", { "a.txt": "mark 2\n" });
  const [ran, helper] = [join(scratchFolder(), "ran"), join(scratchFolder(), "helper")];
  writeFileSync(helper, `#!/bin/sh\ntouch ${ran}\n`, { mode: 0o755 });
  const keys = "core.fsmonitor core.pager diff.external diff.x.textconv diff.x.command filter.x.clean filter.x.smudge";
  for (const key of keys.split(" ")) shop.git("config", key, helper);
  for (const hook of ["post-index-change", "reference-transaction"]) {
    shop.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch ${ran}\n` });
    chmodSync(join(shop.path, ".git/hooks", hook), 0o755);
  }
  shop.write({ "a.txt": "mark 3\n", ".git/index.lock": "" });
  const before = fingerprint(shop.path);

  const { ask } = await startService();
  for (const question of QUESTIONS) expect((await ask(shop, question)).files).toContain("a.txt");
  expect((await ask(shop, "mark", { branch: "main" })).files).toEqual(["a.txt"]);
  expect(existsSync(ran)).toBe(false);
  expect(fingerprint(shop.path)).toEqual(before);
});

it("takes no branch name for an option or a revision expression", async () => {
  const shop = project({ "a.txt": "mark" });
  const target = join(scratchFolder(), "written");
  shop.write({ "a.txt": "not committed" });
  shop.git("stash");
  const { ask } = await startService();
  for (const branch of [
    "refs/stash",
    "stash",
    `--output=${target}`,
    "--all",
    "main:a.txt",
    "main~0",
    "@{0}",
    "../HEAD",
    "a\0b",
  ]) {
    await expect(ask(shop, "mark", { branch })).rejects.toMatchObject({ code: "BRANCH_NOT_FOUND" });
  }
  expect(existsSync(target)).toBe(false);
});

it("fetches nothing into a partial clone, and counts the files that it lacks", async () => {
  const origin = project({ "a.txt": "mark" });
  origin.git("config", "uploadpack.allowFilter", "true");
  origin.git("checkout", "-q", "-b", "side");
  origin.commit("Side", { "b.txt": "mark absent" });
  origin.git("checkout", "-q", "main");
  const path = join(scratchFolder(), "partial");
  origin.git("clone", "-q", "--filter=blob:none", `file://${origin.path}`, path);
  const before = fingerprint(path);
  const { ask } = await startService();
  expect(await ask(path, '"mark"', { branch: "side" })).toMatchObject({
    files: ["a.txt"],
    notes: [expect.stringContaining("Files skipped: 1 unreadable (b.txt).")],
  });
  expect(fingerprint(path)).toEqual(before);
});

it("reads a repository with SHA-256 names, and a bare one", async () => {
  const shop = project({ "a.txt": "mark" }, { git: false });
  shop.git("init", "-q", "-b", "main", "--object-format=sha256");
  const commit = shop.commit("Begin");
  const { ask, parsed } = await startService();
  expect(await ask(shop, "mark")).toMatchObject({ commit, total: 1 });
  expect(await ask(join(shop.path, ".git"), "mark")).toMatchObject({ commit, files: ["a.txt"] });
  expect(parsed).toHaveLength(1);
});

it("searches a folder on a machine without git, and doctor says what is missing", async () => {
  const shop = project({ "lib/a.txt": "mark", "node_modules/b.txt": "mark" });
  vi.stubEnv("PATH", scratchFolder());
  onTestFinished(() => vi.unstubAllEnvs());
  const { ask, service, context } = await startService();
  expect((await ask(shop, "mark")).files).toEqual(["lib/a.txt"]);
  expect((await service.doctor(context().signal))[0]).toMatchObject({ name: "git", status: "warning" });
});
