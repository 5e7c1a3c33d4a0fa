import { readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { createSandbox, ROOT, textOf } from "./support/sandbox.ts";
import { journal, plainServer } from "./support/servers.ts";
import { commitRepository, listen, rpc, startTeam } from "./support/team/team.ts";
import { sandbox } from "./support/test-sandbox.ts";

const READ_ONLY = ["Query", "get_documentation", "get_project", "list_projects", "search", "search_scraped_docs"];
const names = (items, key = "name") => items.map((item) => item[key]).sort();
const spec = (path, schema = {}) => ({
  openapi: "3.0.3",
  info: { title: "API", version: "1" },
  paths: {
    [path]: { get: { responses: { 200: { description: "OK", content: { "application/json": { schema } } } } } },
  },
});

describe("a remote caller", () => {
  const box = createSandbox();
  const place = (path) => join(box.root, path);
  let team;
  let job;

  /** Every reply is searched for the server's folders. */
  async function call(name, args) {
    const result = await team.call(name, args);
    for (const folder of [basename(box.root), ROOT.slice(0, -1), process.execPath, "my files"])
      expect(JSON.stringify(result)).not.toContain(folder);
    return result;
  }
  const failure = async (name, args) => {
    const result = await call(name, args);
    expect(result.isError, textOf(result)).toBe(true);
    return textOf(result);
  };
  const local = async (name, args) => (await box.http("POST", `/mcp/tools/${name}`, { arguments: args })).body.result;

  beforeAll(async () => {
    box.write("my files/shop/openapi.yaml", readFileSync(join(ROOT, "examples/shop/openapi.yaml")));
    box.write("outside/money.json", { type: "number" });
    box.write("my files/loose/billing.json", spec("/invoices", { $ref: "../../outside/money.json" }));
    box.write("my files/loose/torn.yaml", "openapi: 3.0.0\npaths: [");
    box.write("my files/looped/openapi.json", spec("/loops", { $ref: "loop.json" }));
    symlinkSync("loop.json", place("my files/looped/loop.json"));
    box.write("personal/openapi.json", spec("/diary"));
    commitRepository(box, "personal", { "diary.py": "def confess():\n    pass\n" });
    const app = commitRepository(box, "my files/app", { "pay.py": "def pay():\n    return 1\n" });
    box.write(join(app, "pay.py"), "def pay():\n    return uncommitted_idea()\n");
    box.write(join(app, "draft.py"), "def uncommitted_idea():\n    pass\n");
    const site = await listen(box, (request, response) =>
      response
        .writeHead(request.url === "/docs/" ? 200 : 404, { "content-type": "text/html" })
        .end("<title>Guide</title><main><h1>Guide</h1><p>Widgets are stacked in crates.</p></main>"),
    );
    const specs = { billing: place("my files/loose/billing.json"), torn: place("my files/loose/torn.yaml") };
    team = await startTeam(box, {
      projects: [
        { path: place("my files/shop") },
        { path: place("my files/looped") },
        { name: "billing", specs },
        { name: "torn", specs: { torn: specs.torn, lost: place("lost/api.yaml") } },
        { name: "vanished", path: place("my files/vanished") },
        { name: "unset", path: "${NOT_SET}" },
      ],
      repositories: [
        { name: "app", path: app },
        { name: "cloned", url: `file://${app}` },
        { name: "vanished", path: place("my files/vanished") },
        { name: "unreachable", url: `file://${place("nowhere.git")}` },
      ],
      mcpServers: { crashing: { command: process.execPath, args: [place("my files/missing.js")], prefix: "" } },
      docs: { browser: false },
      http: { resources: ["slurp://*"] },
    });
    // The owner's own use makes these known to the supervisor.
    expect(textOf(await local("search", { project: place("personal"), query: "diary" }))).toContain("/diary");
    expect(textOf(await local("Query", { repository: place("personal"), query: "confess" }))).toContain("diary.py");
    job = (await local("scrape_documentation", { url: `${site.url}/docs/` })).structuredContent;
    await vi.waitUntil(async () => (await box.status()).sites.length === 1, { timeout: 60_000 });
  });
  afterAll(() => box.close());

  test("is shown what the config names and nothing else", async () => {
    const { projects, repositories, sites } = (await call("list_projects")).structuredContent;
    expect(names(projects, "projectName")).toEqual(["billing", "looped", "shop", "torn", "unset", "vanished"]);
    expect(names(repositories)).toEqual(["app", "cloned", "unreachable", "vanished"]);
    expect(sites).toHaveLength(1);
    expect(textOf(await local("list_projects", {}))).toContain("personal");
  });

  test("reads a configured project by name", async () => {
    expect((await call("get_project", { path: "shop" })).structuredContent).toMatchObject({ path: "", port: 0 });
    const [{ id }] = (await call("search", { project: "shop", query: "POST /orders" })).structuredContent.results;
    expect(textOf(await call("get_documentation", { project: "shop", type: "endpoint", id }))).toContain("/orders");
    const missing = { project: "shop", type: "endpoint", id: "GET /v9/unheard-of" };
    expect(await failure("get_documentation", missing)).toContain("GET /v9/unheard-of");
  });

  test("learns what is wrong with a spec, but not where it lies", async () => {
    expect(textOf(await call("get_project", { path: "billing" }))).toMatch(/torn\.yaml line \d/);
    expect(textOf(await call("search", { project: "billing", query: "invoices" }))).toMatch(/Note: .*torn\.yaml/);
    await call("get_project", { path: "looped" });
    for (const [project, id] of [
      ["billing", "GET /invoices"],
      ["looped", "GET /loops"],
    ])
      expect(textOf(await call("get_documentation", { project, type: "endpoint", id }))).toContain(".json");
    for (const project of ["torn", "vanished", "unset"]) {
      await call("get_project", { path: project });
      await call("search", { project, query: "x" });
      await failure("get_documentation", { project, type: "schema", id: "X" });
    }
  });

  test("gets one answer for every path, and for every name that is not configured", async () => {
    const paths = ["my files/shop", "my files/shop/openapi.yaml", "my files/app", "personal", "absent"].map(place);
    for (const wanted of [...paths, "personal", ".", "~", "../personal", `file://${place("my files/app")}`]) {
      expect(await failure("get_project", { path: wanted })).toMatch(/^PROJECT_NOT_FOUND: No project is called/);
      expect(await failure("search", { project: wanted, query: "diary" })).toMatch(/^PROJECT_NOT_FOUND/);
      const schema = { project: wanted, type: "schema", id: "Order" };
      expect(await failure("get_documentation", schema)).toMatch(/^PROJECT_NOT_FOUND/);
      expect(await failure("Query", { repository: wanted, query: "confess" })).toMatch(/^REPOSITORY_NOT_FOUND/);
    }
    const _meta = { "docent/caller": { remote: false, cwd: box.root } };
    const body = rpc("tools/call", { name: "Query", arguments: { repository: "personal", query: "confess" }, _meta });
    expect(textOf((await team.send({ body })).json.result)).toMatch(/^REPOSITORY_NOT_FOUND/);
  });

  test("gets commits, and never the working tree or a file outside it", async () => {
    expect(textOf(await local("Query", { repository: "app", query: "pay.py" }))).toContain("uncommitted_idea");
    const questions = ["pay.py", "draft.py", "idea", '"uncommitted"', "what changed?", "uncommitted changes"];
    for (const repository of ["app", "cloned"]) {
      expect(textOf(await call("Query", { repository, query: "pay" }))).toContain("return 1");
      for (const query of [...questions, "what changed on main?", "../../personal/diary.py:1-2"])
        expect(JSON.stringify(await call("Query", { repository, query }))).not.toMatch(/uncommitted_idea|confess/);
    }
    const absolute = await team.call("Query", { repository: "app", query: `${place("personal/diary.py")}:1-2` });
    expect(textOf(absolute)).not.toContain("confess");
  });

  test("is told that a repository fails, without git's words", async () => {
    expect(await failure("Query", { repository: "unreachable", query: "pay" })).toMatch(/^GIT_FAILED/);
    await failure("Query", { repository: "vanished", query: "pay" });
    expect(await failure("Query", { repository: "app", query: "pay", branch: "nope" })).toMatch(/^BRANCH_NOT_FOUND/);
  });

  test("searches scraped sites and reads a job, without their folders", async () => {
    expect(textOf(await call("search_scraped_docs", { query: "widgets" }))).toContain("stacked in crates");
    expect(await failure("search_scraped_docs", { query: "widgets", site: "other" })).toMatch(/^SITE_NOT_FOUND/);
    const { json, text } = await team.send({ body: rpc("resources/read", { uri: job.resourceUri }) });
    expect(JSON.parse(json.result.contents[0].text).pagesDone).toBe(1);
    expect(text).not.toContain(box.root);
  });

  test("gets only the read-only built-in tools, and no word of the others", async () => {
    expect(names((await team.send({ body: rpc("tools/list") })).json.result.tools)).toEqual(READ_ONLY);
    for (const name of ["scrape_documentation", "compile_documentation", "crashing__tool", "call_tool"])
      expect(await failure(name, {})).toMatch(/^TOOL_NOT_FOUND: Unknown tool/);
  });
});

test("other servers' tools, resources and prompts are reached only as far as the config lists them", async () => {
  const team = await startTeam(sandbox(), { desk: {} });
  const client = await team.connect("old");
  const offered = async () => ({
    tools: names((await client.listTools()).tools).filter((name) => !READ_ONLY.includes(name)),
    resources: names((await client.listResources()).resources, "uri"),
    templates: names((await client.listResourceTemplates()).resourceTemplates, "uriTemplate"),
    prompts: names((await client.listPrompts()).prompts),
  });
  expect(await offered()).toEqual({ tools: [], resources: [], templates: [], prompts: [] });
  expect(textOf(await team.call("desk__hello"))).toMatch(/^TOOL_NOT_FOUND/);
  await expect(client.readResource({ uri: "desk://public/notice" })).rejects.toThrow("RESOURCE_NOT_FOUND");

  const tools = ["desk__h*", "compile_documentation"];
  const http = { tools, resources: ["desk://public/*"], prompts: ["desk__greet"] };
  team.configure({ http, disabledTools: ["desk__hold"] });
  expect(await offered()).toEqual({
    tools: ["compile_documentation", "desk__hello"],
    resources: ["desk://public/notice"],
    templates: ["desk://public/pages/{+page}"],
    prompts: ["desk__greet"],
  });
  await expect
    .poll(() => client.heard)
    .toEqual(
      expect.arrayContaining(["tools", "prompts", "resources"].map((list) => `notifications/${list}/list_changed`)),
    );
  expect(textOf(await team.call("desk__hello"))).toBe("Hello.");
  expect(textOf(await team.call("compile_documentation", { partialsDir: "." }))).toMatch(/^FORBIDDEN/);
  expect((await client.readResource({ uri: "desk://public/pages/1" })).contents).toHaveLength(1);
  expect((await client.getPrompt({ name: "desk__greet" })).messages).toHaveLength(1);

  const argument = { name: "page", value: "" };
  for (const uri of ["desk://private/diary", "desk://public/../private/diary", "desk://public/%2e%2e/private/diary"]) {
    await expect(client.readResource({ uri })).rejects.toThrow("RESOURCE_NOT_FOUND");
    await expect(client.subscribeResource({ uri })).rejects.toThrow("RESOURCE_NOT_FOUND");
    await expect(client.complete({ ref: { type: "ref/resource", uri }, argument })).rejects.toThrow(
      "RESOURCE_NOT_FOUND",
    );
  }
  await expect(client.getPrompt({ name: "desk__confide" })).rejects.toThrow("Unknown prompt");
});

test("a subscription falls silent once the config no longer lists its resource", async () => {
  const reach = (resources) => ({ http: { tools: ["desk__*"], resources } });
  const team = await startTeam(sandbox(), { desk: {}, ...reach(["*"]) });
  const client = await team.connect("new");
  await client.listen({ resourceSubscriptions: ["desk://private/diary", "desk://public/notice"] });
  team.configure(reach(["desk://public/*"]));
  await team.call("desk__touch");
  await expect.poll(() => client.heard).toEqual(["desk://public/notice"]);
});

test("a program on the server gets no roots from a remote caller, and its failure shows no path", async () => {
  const box = sandbox();
  const http = { tools: ["desk__*"] };
  const team = await startTeam(box, { desk: { shared: false }, http });
  const roots = [{ uri: `file://${box.root}` }];
  const prepare = (client) => client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
  const rootsSeenBy = async (client) => JSON.parse(textOf(await client.callTool({ name: "desk__roots" })));
  expect(await rootsSeenBy(await box.connect({ capabilities: { roots: {} }, prepare }))).toEqual(roots);
  expect(await rootsSeenBy(await team.connect("old", { capabilities: { roots: {} }, prepare }))).toEqual([]);

  const crash = box.write("crash.js", 'console.error("cannot open /opt/desk/keys.db"); process.exit(1);');
  team.configure({ http, mcpServers: { desk: { command: process.execPath, args: [crash] } } });
  const text = textOf(await team.call("desk__hello"));
  expect(text).toMatch(/^DAEMON_.*cannot open …\/keys\.db/s);
  expect(text).not.toMatch(/[\s"']\/\w/);
});

test("a remote listing starts no private server that the caller may not use", async () => {
  const box = sandbox();
  const mcpServers = { s: plainServer(box, { shared: false }) };
  const team = await startTeam(box, { mcpServers, http: { tools: ["other__*"] } });
  for (const method of ["tools/list", "prompts/list", "resources/list"]) await team.send({ body: rpc(method) });
  await team.call("s__echo");
  expect(journal(box, "start")).toEqual([]);

  team.configure({ mcpServers, http: { tools: ["s__e*"] } });
  expect((await team.send({ body: rpc("tools/list") })).text).toContain("s__echo");
});
