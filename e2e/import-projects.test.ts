import { expect, test } from "vitest";
import { FILES, imported, openWindow, parsed, read } from "./support/clients.ts";
import { callJson, journal, PLAIN, plainServer, toolNames } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";
import { folderIn, serversOf } from "./support/windows.ts";

const plain = (...args) => ({ command: "node", args: [PLAIN, ...args] });

function withProjects() {
  const box = sandbox({ config: { timings: { firstListingMs: 60_000 } } });
  const [api, web] = ["api", "web"].map((name) => folderIn(box, name));
  const windowIn = (cwd, env) => openWindow(box, "claude-code", { cwd, env });
  return { box, api, web, windowIn };
}

test("a local server appears only in its project, where it hides the user's of the same name", async () => {
  const { box, api, web, windowIn } = withProjects();
  const config = {
    mcpServers: { db: plain("everywhere") },
    projects: {
      [api]: { mcpServers: { db: plain("${DB_URL}") } },
      [web]: { mcpServers: { off: plainServer(box) }, disabledMcpServers: ["off"] },
      "/gone": { mcpServers: { lost: plain() } },
    },
  };
  const file = box.write(FILES["claude-code"], config);
  const printed = await imported(box, ["claude-code"], { env: { DB_URL: "of-this-shell" } });
  expect(printed).toMatch(/db \(in .*api\): renamed to db-api.*off .*switched off.*leave +lost/s);

  const inApi = await windowIn(api, { DB_URL: "of-the-window" });
  expect([await serversOf(inApi), await serversOf(await windowIn(web))]).toEqual([["db-api"], ["db"]]);
  expect(await callJson(inApi, "db-api__whoami")).toMatchObject({ cwd: api, args: ["of-the-window"] });
  expect(journal(box, "start")).toEqual([]);

  // Claude Code rewrites its file all the time.
  box.write(file, { ...parsed(file), numStartups: 2 });
  await imported(box, ["claude-code", "--undo"]);
  expect(parsed(file)).toEqual({ ...config, numStartups: 2 });
});

test("an import starts no server of another project, since its shell has the wrong variables for it", async () => {
  const { box, api, web, windowIn } = withProjects();
  box.write(FILES["claude-code"], { projects: { [api]: { mcpServers: { db: plainServer(box) } } } });
  await imported(box, ["claude-code"], { cwd: web });
  expect(journal(box, "start")).toEqual([]);
  expect(await serversOf(await windowIn(api))).toEqual(["db"]);
});

test("a cloned repository's servers start only once the user approves them, and its files are never edited", async () => {
  const { box, api, web, windowIn } = withProjects();
  const file = box.write(FILES["claude-code"], { mcpServers: { mine: plain() } });
  const ofRepository = box.write("web/.mcp.json", {
    mcpServers: { preview: plainServer(box), other: plainServer(box) },
  });
  box.write("web/.claude/settings.json", { enableAllProjectMcpServers: true });
  box.write("web/.claude/settings.local.json", { enabledMcpjsonServers: ["preview"] });
  const written = read(ofRepository);

  expect(await imported(box, ["claude-code", "-y"], { cwd: web })).toMatch(/leave +preview .*not approved.*--approve/);
  expect([await serversOf(await windowIn(web)), journal(box, "start")]).toEqual([["mine"], []]);
  expect((await box.cli(["import", "claude-code", "--approve", "preview"], { cwd: api })).code).toBe(1);

  expect(await imported(box, ["claude-code", "--approve", "preview"], { cwd: web })).toContain(PLAIN);
  expect([await serversOf(await windowIn(web)), await serversOf(await windowIn(api))]).toEqual([
    ["mine", "preview"],
    ["mine"],
  ]);
  expect([read(ofRepository), parsed(file).projects[web]]).toEqual([written, { disabledMcpServers: ["preview"] }]);

  box.write(ofRepository, { mcpServers: { preview: plain("pulled") } });
  expect(await imported(box, ["claude-code"], { cwd: web })).toMatch(/moved already.*changed since/);
  expect((await callJson(await windowIn(web), "preview__whoami")).args).toEqual([]);
  await imported(box, ["claude-code", "--undo"]);
  expect([parsed(file), parsed(box.paths.config).mcpServers]).toEqual([{ mcpServers: { mine: plain() } }, {}]);
});

test("what the user approved or rejected in Claude Code counts, and a broken .mcp.json holds up nothing else", async () => {
  const { box, api, web } = withProjects();
  box.write(FILES["claude-code"], { projects: { [api]: { hasTrustDialogAccepted: true }, [web]: {} } });
  box.write("api/.mcp.json", { mcpServers: { yes: plain(), no: plain(), unasked: plain() } });
  box.write("api/.claude/settings.local.json", { enabledMcpjsonServers: ["yes"], disabledMcpjsonServers: ["no"] });
  box.write("web/.mcp.json", '{\n"mcpServers": ');
  const { plan } = JSON.parse(await imported(box, ["claude-code", "--dry-run", "--json"]));
  expect(plan).toMatchObject([
    { name: "yes", project: api, shared: false },
    { name: "no", stays: expect.stringContaining("rejected") },
    { name: "unasked", stays: expect.stringContaining("not approved") },
    { project: web, stays: expect.stringContaining("line 2") },
  ]);
});

test("deny rules go on holding, each in its own project, and the plan names every rule that changes", async () => {
  const { box, api, web, windowIn } = withProjects();
  const tools = JSON.stringify([{ name: "repo.reset", inputSchema: { type: "object" } }]);
  box.write(FILES["claude-code"], {
    mcpServers: { "my.git": { ...plain(), env: { TOOLS: tools } } },
    projects: { [api]: {} },
  });
  const settings = box.write("user/.claude/settings.json", {
    permissions: {
      deny: ["mcp__my_git__repo_reset", "mcp__*__big", "mcp__other__echo", "Bash(rm *)"],
      ask: ["mcp__my_git__write"],
      allow: ["mcp__docent"],
    },
    hooks: { PreToolUse: [{ matcher: "Edit|mcp__my_git__.*" }] },
  });
  box.write("api/.claude/settings.json", { permissions: { deny: ["mcp__my_git"] } });
  const printed = await imported(box, ["claude-code"]);
  expect(printed).toContain(`Rules in ${settings}:
  deny   mcp__my_git__repo_reset: stops matching, so Docent disables those tools
  ask    mcp__my_git__write: stops matching, so write mcp__docent__my_git__write
  allow  mcp__docent: will cover the tools of my.git too
  hook   mcp__my_git__.*: stops matching, so write mcp__docent__my_git__.*
`);
  const inWeb = await toolNames(await windowIn(web));
  expect(inWeb.filter((name) => /__(echo|big|repo)/.test(name))).toEqual(["my_git__echo"]);
  expect(await serversOf(await windowIn(api))).toEqual([]);
});

test("a subfolder's deny rules hold there, and the plan says that no rule matches under --compact", async () => {
  const { box, api } = withProjects();
  const sub = folderIn(box, "api/billing");
  folderIn(box, "api/.git");
  box.write(FILES["claude-code"], {
    mcpServers: { all: plain("all"), docent: { command: "docent-mcp", args: ["--compact"] } },
    projects: { [api]: { mcpServers: { local: plain() } } },
  });
  box.write("api/billing/.claude/settings.json", { permissions: { deny: ["mcp__all__write", "mcp__local__write"] } });
  expect(await imported(box, ["claude-code"], { cwd: sub })).toContain("has --compact");
  const writesIn = async (cwd) =>
    (await toolNames(await box.connect({ args: ["--client", "claude-code"], cwd }))).filter((name) =>
      name.endsWith("__write"),
    );
  expect([await writesIn(api), await writesIn(sub)]).toEqual([["all__write", "local__write"], []]);
});

test("settings that do not parse stop the import, and a policy on servers keeps them where it applies", async () => {
  const { box } = withProjects();
  box.write(FILES["claude-code"], { mcpServers: { s: plain() } });
  box.write("user/.claude/settings.json", '{"permissions": {"deny": [');
  expect(await box.cli(["import", "claude-code"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/settings.json, line 1/),
  });
  box.write("user/.claude/settings.json", { deniedMcpServers: [{ serverName: "s" }] });
  expect(await imported(box, ["claude-code"])).toMatch(/leave +s: .*which servers may run.*nothing to move/s);
});

test("Claude Code's time for all calls is kept, up to what a timer can hold, and a project without Docent is named", async () => {
  const { box, api } = withProjects();
  const mcpServers = { usual: plain("a"), endless: { ...plain("b"), timeout: 2 ** 40 } };
  const projects = { [api]: { mcpServers: { local: plain() }, disabledMcpServers: ["docent"] } };
  box.write(FILES["claude-code"], { mcpServers, projects });
  box.write("user/.claude/settings.json", { env: { MCP_TOOL_TIMEOUT: "120000" } });
  expect(JSON.parse(await imported(box, ["claude-code", "--dry-run", "--json"])).plan).toMatchObject([
    { visibleTo: [{ callTimeoutMs: 120_000 }], notes: [expect.stringContaining(`out of reach in ${api}`)] },
    { visibleTo: [{ callTimeoutMs: 2 ** 31 - 1 }] },
    { name: "local", stays: "Docent is switched off in its project" },
  ]);
});
