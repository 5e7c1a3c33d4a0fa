import { existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { project, scratchFolder } from "../support/project.ts";
import { startService } from "../support/service.ts";

it("clones in the background, follows the remote's default branch, and asks to be woken for the next fetch", async () => {
  const origin = project({ "a.txt": "mark" });
  origin.git("branch", "-m", "stable");
  const { reports, status, ask } = await startService({
    repositories: [{ name: "shop", url: `file://${origin.path}` }],
  });
  await expect.poll(() => reports.at(-1)?.busy).toBe(false);
  expect(status("shop")).toMatchObject({
    state: "completed",
    branch: "stable",
    commit: origin.git("rev-parse", "HEAD"),
  });
  expect(reports.at(-1).wakeAt).toBeGreaterThan(Date.now() + 200_000);
  origin.git("checkout", "-q", "-b", "just-pushed");
  origin.commit("New", { "b.txt": "fresh" });
  expect((await ask("shop", "fresh", { branch: "just-pushed" })).files).toEqual(["b.txt"]);
});

it("fetches what is overdue at the next start, past the locks of a fetch that was killed", async () => {
  const origin = project({ "a.txt": "mark" });
  const settings = {
    repositories: [{ name: "shop", url: origin.path, defaultBranch: "main" }],
    code: { fetchIntervalSeconds: 1 },
  };
  const first = await startService(settings);
  await first.ask("shop", "mark");
  await first.service.close();
  const clones = join(first.paths.data, "code/clones");
  writeFileSync(join(clones, readdirSync(clones)[0], "refs/heads/main.lock"), "");
  const commit = origin.commit("Next", { "b.txt": "later" });
  const second = await startService({ ...settings, home: first.home });
  await expect.poll(() => second.status("shop")).toMatchObject({ state: "completed", commit });
});

it("answers from the last fetch while the remote is away, and says so", async () => {
  const origin = project({ "a.txt": "mark" });
  const { ask, status } = await startService({
    repositories: [{ name: "shop", url: origin.path }],
    code: { fetchIntervalSeconds: 1 },
  });
  await ask("shop", "mark");
  renameSync(origin.path, `${origin.path}-away`);
  await expect.poll(() => status("shop")?.error).toMatch(/cannot fetch/);
  expect(await ask("shop", "mark")).toMatchObject({ total: 1, notes: [expect.stringMatching(/^Fetching fails/)] });
  expect(JSON.stringify(await ask("shop", "mark", { remote: true }))).not.toContain(origin.path);
});

it("asks for no password and shows none", async () => {
  const server = createServer((_, response) =>
    response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end(),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const [asked, askpass] = [join(scratchFolder(), "asked"), join(scratchFolder(), "askpass")];
  writeFileSync(askpass, `#!/bin/sh\ntouch ${asked}\n`, { mode: 0o755 });
  const variables = {
    GIT_ASKPASS: askpass,
    SSH_ASKPASS: askpass,
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    no_proxy: "*",
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  const repositories = [
    { name: "open", url: `http://${host}/a.git` },
    { name: "token", url: `http://me:hunter2@${host}/b.git` },
  ];
  const { ask, status } = await startService({ repositories });
  await expect(ask("open", "mark")).rejects.toMatchObject({
    code: "GIT_FAILED",
    message: expect.stringMatching(/prompts disabled/),
  });
  await expect.poll(() => status("token")?.error).toMatch(/Authentication failed/);
  expect(JSON.stringify(status("token"))).not.toContain("hunter2");
  expect(existsSync(asked)).toBe(false);
});

it("takes no URL for an option or a command", async () => {
  const ran = join(scratchFolder(), "ran");
  const urls = [`--upload-pack=touch ${ran}`, `ext::touch ${ran}`];
  const { ask } = await startService({ repositories: urls.map((url, at) => ({ name: `r${at}`, url })) });
  for (const name of ["r0", "r1"]) await expect(ask(name, "mark")).rejects.toThrow(/is not a git URL/);
  expect(existsSync(ran)).toBe(false);
});
