import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { project } from "../packages/code-index/test/support/project.ts";
import { textOf } from "./support/sandbox.ts";
import { describeWithPostgres } from "./support/test-postgres.ts";
import { sandbox } from "./support/test-sandbox.ts";

const filesOf = (word) =>
  Object.fromEntries(Array.from({ length: 8 }, (_, at) => [`part${at}.ts`, `export const price${at} = "${word}";\n`]));

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A Docent whose repository "shop" is its own clone of `origin`. */
async function instance(databaseUrl, origin) {
  const code = { databaseUrl, fetchIntervalSeconds: 1 };
  const box = sandbox({ config: { code, repositories: [{ name: "shop", url: `file://${origin.path}` }] } });
  const client = await box.connect();
  const ask = (query) => client.callTool({ name: "Query", arguments: { repository: "shop", query } });
  const prices = async () => {
    const { commit, results = [] } = (await ask("price")).structuredContent ?? {};
    return { commit, words: results.map(({ content }) => /"(\w+)"/.exec(content)[1]) };
  };
  return { box, client, ask, prices };
}

const whole = (commit, word) => ({ commit, words: Array(8).fill(word) });

describeWithPostgres(
  "Docent on PostgreSQL",
  (server) => {
    /** Stops any instance in the middle of its indexing, and gives a way to wait until one is stopped. */
    async function holdIndexing(url) {
      const release = await server.hold(url, "LOCK TABLE docent.postings IN SHARE MODE");
      onTestFinished(release);
      const waiting = () =>
        server.sql(url, "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'docent.postings'::regclass");
      return { release, waiting };
    }

    it("has a second instance take over from one that is killed while it indexes", async () => {
      const url = await server.createDatabase();
      const origin = project(filesOf("old"));
      const first = await instance(url, origin);
      const old = origin.git("rev-parse", "HEAD");
      await expect.poll(first.prices).toEqual(whole(old, "old"));

      const { release, waiting } = await holdIndexing(url);
      const commit = origin.commit("Raise the prices", filesOf("new"));
      await expect.poll(waiting).toHaveLength(1);
      const [doomed] = await waiting();

      const second = await instance(url, origin);
      const answer = second.prices();
      const shop = async () => (await second.box.status()).repositories;
      await expect.poll(shop).toMatchObject([{ state: "stale", commit: old }]);
      expect(await waiting()).toEqual([doomed]);

      await first.client.close();
      const { pid, daemons } = await first.box.status();
      process.kill(pid, "SIGKILL");
      process.kill(daemons.find(({ kind }) => kind === "code-index").pid, "SIGKILL");
      await expect.poll(async () => (await waiting()).filter((other) => other !== doomed)).toHaveLength(1);
      await release();

      expect([whole(old, "old"), whole(commit, "new")]).toContainEqual(await answer);
      await expect.poll(second.prices).toEqual(whole(commit, "new"));
      const stored = ["SELECT count(*) FROM docent.blobs", "SELECT commit, stale_since IS NULL FROM docent.branches"];
      expect(await server.sql(url, ...stored)).toEqual(["16", `${commit}|t`]);
    });

    it("says why it cannot answer while the database is down, recovers by itself, and shows no password", async () => {
      const url = await server.createDatabase();
      const origin = project(filesOf("old"));
      await server.stop();
      const { box, ask, prices } = await instance(url, origin);
      const down = /^STORE_UNAVAILABLE: PostgreSQL at 127\.0\.0\.1:\d+\/test\d+ is unavailable: .*ECONNREFUSED/;
      const shown = [textOf(await ask("price")), (await box.cli(["doctor"])).stdout];
      await server.start();
      expect(shown).toEqual([expect.stringMatching(down), expect.stringMatching(/team database.*ECONNREFUSED/)]);
      await expect.poll(prices).toEqual(whole(origin.git("rev-parse", "HEAD"), "old"));
      const before = await box.daemon("code-index");

      const { waiting } = await holdIndexing(url);
      const commit = origin.commit("Raise the prices", filesOf("new"));
      await expect.poll(waiting).toHaveLength(1);
      await server.stop("SIGQUIT");
      await expect.poll(async () => textOf(await ask("price"))).toMatch(down);
      await expect.poll(async () => JSON.stringify(await box.status())).toContain("ECONNREFUSED");
      shown.push((await box.cli(["status", "--json"])).stdout);

      await server.start();
      await expect.poll(() => server.sql(url, "SELECT commit FROM docent.branches")).toEqual([commit]);
      expect(await prices()).toEqual(whole(commit, "new"));
      expect(await box.daemon("code-index")).toMatchObject({ pid: before.pid, restarts: 0 });
      shown.push((await box.cli(["doctor"])).stdout);
      expect(shown.at(-1)).toMatch(/team database.*PostgreSQL \d+.*pgvector \d/);

      const logs = readdirSync(box.paths.logs).map((file) => readFileSync(join(box.paths.logs, file), "utf8"));
      expect(logs.join()).toContain("ECONNREFUSED");
      expect([...shown, ...logs].join()).not.toMatch(/hunter2|s3cret/);
    });
  },
  async () => ({ port: await freePort() }),
);
