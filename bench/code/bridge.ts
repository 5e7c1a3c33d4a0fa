import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { createSandbox, textOf } from "../../e2e/support/sandbox.ts";

export const row = (name, text) => console.log(`${name.padEnd(36)}${text}`);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The built Docent in a home of its own, asked through the bridge. */
export async function openDocent(embeddings = { provider: "none" }) {
  const box = createSandbox({ config: { embeddings } });
  const client = await box.connect();
  const identity = ["-c", "user.name=b", "-c", "user.email=b@example.com", "-c", "gc.auto=0"];
  const git = (cwd, ...args) =>
    execFileSync("git", [...identity, ...args], { cwd, env: box.env, encoding: "utf8", maxBuffer: 2 ** 28 }).trim();

  async function ask(repository, query, more) {
    const result = await client.callTool({ name: "Query", arguments: { repository, query, ...more } });
    if (result.isError) throw new Error(textOf(result));
    return result.structuredContent;
  }
  return {
    box,
    git,
    ask,
    daemonPid: async () => (await box.daemon("docent:code-index")).pid,
    commitAll(folder) {
      git(folder, "init", "-q", "-b", "main");
      git(folder, "add", "-A");
      git(folder, "commit", "-qm", "Begin");
    },
    /** Asks until no note says that work goes on. */
    async until(repository, busy = /under way/) {
      while ((await ask(repository, "open a connection")).notes?.some((note) => busy.test(note))) await sleep(250);
    },
  };
}
