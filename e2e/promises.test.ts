// The two promises of CONTRIBUTING.md, for each release that `pnpm record-release` has recorded.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { unpackStored } from "./support/releases/stored.ts";
import { declaredSurface } from "./support/releases/surface.ts";
import { tour } from "./support/releases/tour.ts";
import { CURSOR_FILE, prepareWorld } from "./support/releases/world.ts";
import { ROOT } from "./support/sandbox.ts";
import { toolNames } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const RELEASES = join(ROOT, "e2e/releases");
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const missing = (recorded, today) => recorded.filter((line) => !today.includes(line));

describe.each(readdirSync(RELEASES))("after the release %s", (release) => {
  const recorded = readJson(join(RELEASES, release, "surface.json"));

  /** The repository's origin is gone and the spec's server is down, so every answer comes from what was stored. */
  async function upgraded() {
    const box = sandbox();
    await prepareWorld(box, (_, response) => response.writeHead(503).end());
    unpackStored(box, join(RELEASES, release, "stored.tar.gz"));
    const docent = async (...args) => {
      const { code, stdout, stderr } = await box.cli([...args, "--json"]);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    };
    const tool = async (name, args) => (await docent("call", name, JSON.stringify(args))).structuredContent;
    return { box, docent, tool };
  }

  test("its tools, arguments, commands, flags and config keys are offered, and no more is required", async () => {
    const { offers, required } = await declaredSurface(sandbox(), ROOT);
    expect(missing(recorded.offers, offers)).toEqual([]);
    for (const [tool, names] of Object.entries(recorded.required))
      expect(missing(required[tool], names), tool).toEqual([]);
  });

  test("its commands, tools and routes answer with every field that they had", { timeout: 300_000 }, async () => {
    expect(missing(recorded.answers, await tour(sandbox(), ROOT))).toEqual([]);
  });

  test("its config, env file and state open whole, and its import can be undone", async () => {
    const { box, docent, tool } = await upgraded();
    const server = join(box.root, "server.mjs");
    box.write(server, "process.exit(1);");
    const listed = await toolNames(await box.connect());
    expect([listed.includes("notes__echo"), listed.includes("notes__big")]).toEqual([true, false]);
    await expect.poll(async () => (await box.status()).http.url).toBeDefined();
    const { config, http } = await box.status();
    expect(config).toEqual({ file: box.paths.config, warnings: [] });
    const headers = { authorization: 'Bearer quoted "token"' };
    expect((await fetch(new URL("/metrics", http.url), { headers })).status).toBe(200);

    const { projects, repositories, sites } = await tool("list_projects", {});
    expect(projects.map(({ projectName }) => projectName).sort()).toEqual(["billing", "shop", "visited"]);
    expect([repositories, sites]).toMatchObject([[{ name: "users" }], [{ version: "v1", pages: 2 }]]);

    await docent("import", "cursor", "--undo");
    expect(readJson(join(box.root, CURSOR_FILE)).mcpServers).toEqual({ notes: { command: "node", args: [server] } });
    expect(readFileSync(box.paths.config, "utf8")).toContain("// A comment of the user's.");
  });

  test("its last good config stands in for a broken one", async () => {
    const { box } = await upgraded();
    box.allowLoggedError(/The config was not applied/);
    box.write(box.paths.config, "{");
    expect(await toolNames(await box.connect())).toContain("notes__echo");
  });

  test("its cached spec and its scraped pages answer", async () => {
    const { box, docent, tool } = await upgraded();
    expect((await docent("search", "billing", "invoice")).results).toContainEqual(
      expect.objectContaining({ name: "getInvoice" }),
    );
    const [hit] = (await tool("search_scraped_docs", { query: "npm", version: "v1" })).results;
    expect(hit).toMatchObject({ title: "Install", content: expect.stringContaining("npm install acme") });

    const [{ jobId }] = (await box.status()).jobs;
    const { body } = await box.http("POST", "/mcp/resources/read", { uri: `slurp://scrape-jobs/${jobId}` });
    const { partialsDir } = JSON.parse(body.result.contents[0].text);
    expect(await tool("compile_documentation", { partialsDir, force_refresh: true })).toMatchObject({ pages: 2 });
  });

  test("its clone and its code index answer on every branch, pass doctor, and can be removed", async () => {
    const { box, docent } = await upgraded();
    const results = async (...args) => (await docent("query", "users", ...args)).results;
    expect(await results("what calls login?")).toMatchObject([{ file: "web.ts", symbol: "signIn" }]);
    expect(await results("definition of logout", "--branch", "next")).toMatchObject([{ file: "logout.ts" }]);
    expect(await results("sign in")).toContainEqual(expect.objectContaining({ file: "web.ts" }));
    const { checks } = JSON.parse((await box.cli(["doctor", "--json"])).stdout);
    expect(checks).toContainEqual(expect.objectContaining({ name: "code index", status: "ok" }));

    await docent("remove", "users");
    const left = readdirSync(join(box.paths.data, "code"), { recursive: true });
    expect(left.filter((file) => /\.db$|^clones\/./.test(file))).toEqual([]);
  });
});
