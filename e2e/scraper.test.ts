import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { link, page, serveSite, typed } from "../packages/scraper/test/support/site.ts";
import { CLI } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

/** Three pages, of which the last does not answer until `release`. */
async function heldSite() {
  const held = [];
  const site = await serveSite({
    "/docs/": page("Home", link("install")),
    "/docs/install": page("Install", "<pre>npm install acme</pre>", link("usage")),
    "/docs/usage": (_, response) => held.push(response),
  });
  return {
    ...site,
    url: `${site.origin}/docs/`,
    reached: (times = 1) => expect.poll(() => held.length).toBeGreaterThanOrEqual(times),
    release() {
      site.routes["/docs/usage"] = page("Usage");
      for (const response of held) typed("text/html", page("Usage"))(undefined, response);
    },
  };
}

const call = async (client, name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
const read = async (client, uri) => JSON.parse((await client.readResource({ uri })).contents[0].text);

test("a client scrapes a site, follows the job, then compiles, searches and reads it", async () => {
  const site = await heldSite();
  const client = await sandbox().connect();
  const updates = [];
  client.setNotificationHandler(ResourceUpdatedNotificationSchema, ({ params }) => updates.push(params.uri));

  const { resourceUri: uri } = await call(client, "scrape_documentation", { url: site.url });
  await client.subscribeResource({ uri });
  expect((await client.listResources()).resources.map((resource) => resource.uri)).toContain(uri);
  await site.reached();
  site.release();
  await expect.poll(() => read(client, uri)).toMatchObject({ status: "complete", pagesDone: 3, pagesFailed: 0 });
  await expect.poll(() => updates).toContain(uri);

  const { partialsDir } = await read(client, uri);
  const { path } = await call(client, "compile_documentation", { partialsDir });
  expect(readFileSync(path, "utf8")).toContain("```\nnpm install acme\n```");
  const { results } = await call(client, "search_scraped_docs", { query: "npm" });
  expect(results).toMatchObject([{ url: `${site.url}install`, title: "Install" }]);
  const whole = await call(client, "search_scraped_docs", { query: results[0].url });
  expect(whole.results[0].content).toMatch(/^# Install/);
  expect((await call(client, "list_projects", {})).sites).toMatchObject([{ url: site.url, pages: 3 }]);
});

test("a job outlives a kill of its daemon and a change of the config, with no call to wake it", async () => {
  const site = await heldSite();
  const box = sandbox();
  const client = await box.connect();
  const { resourceUri: uri } = await call(client, "scrape_documentation", { url: site.url });
  await site.reached();
  process.kill((await box.daemon("scraper")).pid, "SIGKILL");
  await site.reached(2);
  box.configure({ docs: { concurrency: 2 } });
  await site.reached(3);
  site.release();
  await expect.poll(() => read(client, uri)).toMatchObject({ status: "complete", pagesDone: 3 });
  expect([site.hits("/docs/"), site.hits("/docs/install")]).toEqual([1, 1]);
});

test("docent scrape is cancelled by Ctrl-C, prints the compiled file's path, and docent remove deletes it", async () => {
  const site = await heldSite();
  const box = sandbox();
  const interrupted = spawn(process.execPath, [CLI, "scrape", site.url], { env: box.env, stdio: "ignore" });
  await site.reached();
  interrupted.kill("SIGINT");
  await once(interrupted, "exit");
  const client = await box.connect();
  const [{ uri }] = (await client.listResources()).resources;
  expect((await read(client, uri)).status).toBe("cancelled");

  site.release();
  // This takes tools from agents, and not from commands.
  box.configure({ disabledTools: ["scrape_documentation", "compile_documentation"] });
  const { code, stdout } = await box.cli(["scrape", site.url]);
  const path = /\/.*compiled_docs\.md/.exec(stdout)?.[0];
  expect([code, existsSync(path)]).toEqual([0, true]);
  expect((await box.cli(["remove", site.url])).code).toBe(0);
  expect(existsSync(path)).toBe(false);
});
