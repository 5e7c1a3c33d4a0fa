import { join } from "node:path";
import { expect, test } from "vitest";
import { rawBridge } from "./support/raw-client.ts";
import { ROOT } from "./support/sandbox.ts";
import { APPS, callJson, callText, isAlive, journal, plainServer, toolNames } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const CHOOSY = join(ROOT, "e2e/support/choosy-server.mjs");
const timings = { firstListingMs: 60_000 };

/** A sandbox whose server `s` is the choosy one. */
function choosy({ QUIRK, ...entry } = {}) {
  const box = sandbox();
  box.configure({ mcpServers: { s: plainServer(box, { args: [CHOOSY], env: { QUIRK }, ...entry }) }, timings });
  return box;
}
const toolsOf = async (client) => (await client.listTools()).tools.filter(({ name }) => name.startsWith("s__"));
const told = async (client) => (await callJson(client, "s__map")).told;

test.each([
  [true, "old"],
  [false, "old"],
  [true, "new"],
])("MCP Apps reach the client that shows them, and no other (shared: %s, era: %s)", async (shared, era) => {
  const box = choosy({ shared });
  const plain = await box.connect({ era });
  expect(await told(plain)).toEqual({});
  const showing = await box.connect({ era, capabilities: APPS });
  const [map, pan] = await toolsOf(showing);
  expect([pan.name, await told(showing)]).toEqual(["s__pan", APPS]);
  expect((await showing.readResource({ uri: map._meta.ui.resourceUri })).contents[0].text).toBe("<p>map</p>");
  // The page knows nothing of Docent's prefix.
  expect((await callJson(showing, "pan")).name).toBe("pan");

  expect(await toolsOf(plain)).toEqual([{ name: "s__map", inputSchema: { type: "object" } }]);
  expect(await callText(plain, "map")).toMatch(/^TOOL_NOT_FOUND/);

  await Promise.all([plain.close(), showing.close()]);
  await box.cli(["stop"]);
  const starts = journal(box, "start").length;
  expect(await toolsOf(await box.connect({ era, capabilities: APPS }))).toEqual([map, pan]);
  expect(journal(box, "start")).toHaveLength(starts);
});

test("a shared server hears what its clients have between them, and less once they have gone", async () => {
  const box = choosy();
  const sampling = await box.connect({ capabilities: { sampling: {}, roots: {}, tasks: {} } });
  expect(await told(sampling)).toEqual({ sampling: {} });
  const showing = await box.connect({ capabilities: APPS });
  const { pid, told: both } = await callJson(showing, "s__map");
  expect(both).toEqual({ sampling: {}, ...APPS });

  await showing.close();
  await expect.poll(async () => (await box.status()).clients).toBe(1);
  await told(sampling);
  const plain = await box.connect();
  expect((await callJson(plain, "s__map")).pid, "a client is still using it").toBe(pid);
  await Promise.all([sampling.close(), plain.close()]);
  await expect.poll(async () => (await box.status()).clients).toBe(0);
  expect(await told(await box.connect())).toEqual({});
  expect((await box.daemon("s")).restarts).toBe(0);
});

test("a listing for a new kind of client leaves the running copy alone, and shows what its calls have added", async () => {
  const box = sandbox();
  box.configure({ mcpServers: { s: plainServer(box) }, timings: { ...timings, exitGraceMs: 0 } });
  const first = await box.connect();
  const { pid } = await callJson(first, "s__whoami");
  await toolNames(await box.connect({ capabilities: APPS }));
  await expect.poll(async () => (await box.status()).daemons.map((each) => each.pid)).toEqual([pid]);
  expect(journal(box, "start")).toHaveLength(2);

  await callText(first, "s__grow", { name: "grown" });
  await expect.poll(() => toolNames(first)).toContain("s__grown");
  expect(await toolNames(await box.connect({ capabilities: { sampling: {} } }))).toContain("s__grown");
});

test("a new kind of client cuts no call short", async () => {
  const box = sandbox();
  box.configure({ mcpServers: { s: plainServer(box) }, timings: { ...timings, exitGraceMs: 0 } });
  const held = callText(await box.connect(), "s__write", { text: "slow", hold: true });
  await expect.poll(() => journal(box, "write")).toHaveLength(1);
  const second = await box.connect({ capabilities: { sampling: {} } });
  await callText(second, "s__release");
  expect(await held).toBe("wrote slow");
  expect((await callJson(second, "s__whoami")).capabilities).toEqual({ sampling: {} });
});

test("a kept server that has served keeps its memory, and hears of a new client at its next start", async () => {
  const box = choosy({ keepAlive: true });
  const { pid } = await callJson(await box.connect(), "s__map");
  const showing = await box.connect({ capabilities: APPS });
  expect(await callJson(showing, "s__map")).toMatchObject({ pid });
  expect((await box.cli(["logs", "s"])).stdout).toContain("docent restart");
  await showing.close();
  await box.cli(["restart"]);
  expect(JSON.parse((await box.cli(["call", "s__map"])).stdout).told).toEqual(APPS);
});

test.each(["old", "new"])("a server's instructions reach a client of the %s era that has its tools", async (era) => {
  const box = choosy();
  const instructions = (await box.connect({ era })).getInstructions();
  expect(instructions).toMatch(/^Look things up.*\n\n# The server s, whose tools start with s__\nCall map first\.$/s);
  const narrowed = (await box.connect({ era, args: ["--tools", "Query"] })).getInstructions();
  expect(narrowed).toContain("Query");
  expect(narrowed).not.toMatch(/Call map first|search_scraped_docs/);
});

test("a server has time to save at the end of its input, and one that stays is ended after that time", async () => {
  const box = sandbox();
  const mcpServers = { s: plainServer(box, { args: [CHOOSY], env: { QUIRK: "saves" } }), stays: plainServer(box) };
  box.configure({ mcpServers, timings: { ...timings, exitGraceMs: 4000 } });
  const client = await box.connect();
  const { pid } = await callJson(client, "stays__whoami");
  await told(client);
  await box.cli(["stop"]);
  expect([journal(box, "saved"), isAlive(pid)]).toEqual([["saved"], false]);
});

test("a name is cut to 51 characters, and the longer one that it had still works in calls and rules", async () => {
  const box = sandbox();
  const [fits, long, off] = [48, 50, 49].map((length) => "t".repeat(length));
  const TOOLS = JSON.stringify([fits, long, off, "u".repeat(60)].map((name) => ({ name })));
  box.configure({ mcpServers: { s: plainServer(box, { env: { TOOLS } }) }, disabledTools: [`s__${off}`], timings });
  const client = await box.connect();
  const names = (await toolNames(client)).filter((name) => name.length > 40);
  expect(names.map((name) => name.length)).toEqual([51, 51, 51]);
  expect(names[0]).toBe(`s__${fits}`);
  for (const name of [names[1], `s__${long}`]) expect((await callJson(client, name)).name).toBe(long);
  expect((await callJson(client, "s__uuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuu_e56c46")).name).toBe("u".repeat(60));
  expect(await callText(client, `s__${off}`)).toMatch(/disabled/);
  expect(await toolNames(await box.connect({ args: ["--tools", `s__${long}`] }))).toEqual([names[1]]);
});

test("a server of the newer era is found by any refusal of initialize, and is translated for an older client", async () => {
  const box = choosy({ QUIRK: "newer" });
  const capabilities = { elicitation: { url: {} }, ...APPS };
  const asked = [];
  const prepare = (client) => {
    client.fallbackRequestHandler = async ({ params }) => asked.push(params) && { action: "accept" };
  };
  const old = await box.connect({ capabilities, prepare });
  expect((await toolsOf(old))[0].outputSchema).toBeUndefined();
  expect(await old.callTool({ name: "s__rows" })).toMatchObject({
    content: [{ type: "text", text: "[1,2]" }],
    structuredContent: { result: [1, 2] },
  });
  expect(await callJson(old, "s__pay")).toEqual({ pay: { action: "accept" } });
  expect(asked).toMatchObject([{ mode: "url", elicitationId: expect.any(String) }]);
  expect(await callJson(old, "s__told")).toEqual(capabilities);

  const modern = await box.connect({ era: "new" });
  expect((await toolsOf(modern))[0].outputSchema).toEqual({ type: "array" });
  expect((await modern.callTool({ name: "s__rows" })).structuredContent).toEqual([1, 2]);
  expect(await callJson(modern, "s__told")).toEqual({});
});

test("a server that refuses to connect is quoted", async () => {
  const { stderr } = await choosy({ QUIRK: "refuses" }).cli(["call", "s__map"]);
  expect(stderr).toContain("It refused to connect: The licence has run out");
});

test.each([
  ["cursor", ["s__first", "s__second"]],
  ["cursor-ignored", ["s__first"]],
  ["cursor-refused", ["s__first"]],
])("an empty cursor leads to the next page, if there is one (%s)", async (QUIRK, names) => {
  expect((await toolsOf(await choosy({ QUIRK }).connect())).map(({ name }) => name)).toEqual(names);
});

test("an older client gets its era's codes for a missing resource and a cursor that it made up", async () => {
  const client = rawBridge(choosy());
  await client.initialize();
  expect((await client.request("resources/read", { uri: "ui://choosy/other" })).error.code).toBe(-32002);
  expect((await client.request("tools/list", { cursor: "junk" })).error.code).toBe(-32602);
});

test("progress does not extend a call without end", async () => {
  const box = sandbox();
  const mcpServers = { s: plainServer(box, { callTimeoutMs: 1500 }) };
  box.configure({ mcpServers, timings: { ...timings, progressLimitMs: 500, exitGraceMs: 0 } });
  expect(await callText(await box.connect(), "s__work", { steps: 600, stepMs: 50 })).toMatch(/timed out/);
});
