import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { rawClient } from "./support/raw-client.ts";
import { callJson, callText, EVERYTHING, notifications, plainServer, toolNames } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const cost = (tools) =>
  countTokens(JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))));

async function withTools(tools, connect = {}) {
  const box = sandbox();
  box.configure({
    mcpServers: { s: plainServer(box, { env: { TOOLS: JSON.stringify(tools) } }) },
    timings: { firstListingMs: 60_000 },
  });
  return { box, client: await box.connect(connect) };
}

describe.each(["old", "new"])("a client of the %s era", (era) => {
  test("gets from server-everything what a direct client gets", async () => {
    const box = sandbox({
      config: { mcpServers: { e: { command: "node", args: [EVERYTHING] } }, timings: { firstListingMs: 60_000 } },
    });
    const client = await box.connect({ era });
    const direct = rawClient({ args: [EVERYTHING], env: box.env });
    box.onClose(() => direct.close());
    await direct.initialize();
    const expected = async (method, params) => (await direct.request(method, params)).result;

    for (const [name, args] of [
      ["get-tiny-image"],
      ["get-annotated-message", { messageType: "error", includeImage: true }],
      ["get-resource-links", { count: 2 }],
      ["get-structured-content", { location: "Chicago" }],
    ]) {
      expect(await client.callTool({ name: `e__${name}`, arguments: args })).toMatchObject(
        await expected("tools/call", { name, arguments: args ?? {} }),
      );
    }
    const { resources } = await expected("resources/list");
    expect((await client.listResources()).resources).toEqual(resources);
    expect(await client.readResource({ uri: resources[0].uri })).toMatchObject(
      await expected("resources/read", { uri: resources[0].uri }),
    );
    const { resourceTemplates } = await expected("resources/templates/list");
    expect((await client.listResourceTemplates()).resourceTemplates).toEqual(expect.arrayContaining(resourceTemplates));
    const uri = resourceTemplates[0].uriTemplate.replace(/\{.*\}/, "3");
    expect((await client.readResource({ uri })).contents[0].uri).toBe(uri);
    await expect(client.readResource({ uri: "none://such" })).rejects.toThrow(/not found/i);

    const { prompts } = await expected("prompts/list");
    expect((await client.listPrompts()).prompts).toEqual(
      prompts.map((prompt) => ({ ...prompt, name: `e__${prompt.name}` })),
    );
    const city = { arguments: { city: "Oslo" } };
    expect(await client.getPrompt({ name: "e__args-prompt", ...city })).toMatchObject(
      await expected("prompts/get", { name: "args-prompt", ...city }),
    );
    const completing = (name) => ({ ref: { type: "ref/prompt", name }, argument: { name: "department", value: "E" } });
    expect((await client.complete(completing("e__completable-prompt"))).completion.values).toEqual(["Engineering"]);
  });

  test("hears when a server's list changes, and when the config disables a tool", async () => {
    const heard = notifications();
    const { box, client } = await withTools([], { era, prepare: heard.prepare });
    if (era === "new") await client.listen({ toolsListChanged: true });
    await toolNames(client);
    const changes = () => heard.of("tools/list_changed").length;

    let before = changes();
    await callText(client, "s__grow", { name: "fresh" });
    await expect.poll(changes).toBeGreaterThan(before);
    expect((await callJson(client, "s__fresh")).name).toBe("fresh");

    before = changes();
    box.configure({ disabledTools: ["Query"] });
    await expect.poll(changes).toBeGreaterThan(before);
    expect(await toolNames(client)).not.toContain("Query");
    expect(await callText(client, "Query", { query: "x" })).toMatch(/^TOOL_NOT_FOUND/);
  });
});

test("awkward names and schemas are listed in a form that clients take, and doctor says why", async () => {
  const object = { type: "object" };
  const long = "a_tool_with_a_very_long_name_".repeat(3);
  const { box, client } = await withTools([
    { name: "files.read", inputSchema: object },
    { name: "files_read", inputSchema: object },
    { name: long, inputSchema: object },
    {
      name: "either",
      inputSchema: {
        oneOf: [{ properties: { id: { type: "integer" } } }, { properties: { url: { type: "string" } } }],
      },
    },
    { name: "scalar", inputSchema: { type: "string" } },
  ]);
  const names = await toolNames(client);
  for (const name of names) expect(name).toMatch(/^[\w-]{1,53}$/);
  const reached = await Promise.all(
    names.filter((name) => /files|long/.test(name)).map(async (name) => (await callJson(client, name)).name),
  );
  expect(reached).toEqual(["files.read", "files_read", long]);
  expect((await callJson(client, "s__either", { id: "7" })).args).toEqual({ id: 7 });
  expect(names).not.toContain("s__scalar");
  expect((await box.cli(["doctor"])).stdout).toMatch(/either had oneOf.*scalar is withheld/s);
});

test("--tools narrows one client's list and its calls", async () => {
  const { box, client } = await withTools([], { args: ["--tools", "search,s__w*"] });
  expect(await toolNames(client)).toEqual(["search", "s__whoami", "s__write", "s__work"]);
  expect(await callText(client, "s__echo", { text: "x" })).toMatch(/^TOOL_NOT_FOUND/);
  expect(await toolNames(await box.connect())).toContain("s__echo");
});

test("Docent's own tools cost at most 1,300 tokens, and --compact offers 200 others in under 300", async () => {
  const tools = Array.from({ length: 200 }, (_, index) => ({
    name: `report_${index}`,
    description: "Lists a report",
    inputSchema: { type: "object" },
  }));
  tools[120] = {
    name: "sendMail",
    description: "Sends emails to people",
    inputSchema: { type: "object", properties: { copies: { type: "integer" } } },
  };
  const { client } = await withTools(tools, { args: ["--compact"] });
  const listed = (await client.listTools()).tools;
  expect(listed.slice(8).map(({ name }) => name)).toEqual(["find_tools", "call_tool"]);
  expect(cost(listed.slice(0, 8))).toBeLessThanOrEqual(1100);
  expect(cost(listed.slice(8))).toBeLessThan(300);

  const found = await client.callTool({ name: "find_tools", arguments: { query: "sending an email" } });
  expect(found.structuredContent.tools[0]).toMatchObject({ name: "s__sendMail", inputSchema: tools[120].inputSchema });
  expect(await callJson(client, "call_tool", { name: "s__sendMail", arguments: '{"copies":"2"}' })).toEqual({
    name: "sendMail",
    args: { copies: 2 },
  });
});

test("the socket routes answer with the status of each failure's code", async () => {
  const { box } = await withTools([]);
  const post = async (name, body) => {
    const reply = await box.http("POST", `/mcp/tools/${name}`, body);
    return [reply.status, reply.body.error?.split(":")[0] ?? reply.body.result.content[0].text];
  };
  expect((await box.http("GET", "/healthz")).status).toBe(200);
  expect((await box.http("GET", "/readyz")).status).toBe(200);
  expect(await post("s__echo", { arguments: { text: "hi" } })).toEqual([200, "hi"]);
  expect(await post("search", { arguments: {} })).toEqual([400, "INVALID_INPUT"]);
  expect(await post("search", "{broken")).toEqual([400, "INVALID_INPUT"]);
  expect(await post("search", { arguments: { project: "none", query: "x" } })).toEqual([404, "PROJECT_NOT_FOUND"]);
  expect(await post("none", {})).toEqual([404, "TOOL_NOT_FOUND"]);
});

test("disabledTools reaches the compact tools, and not the actions that commands use", async () => {
  const box = sandbox({ config: { disabledTools: ["call_tool", "list_projects"] } });
  const client = await box.connect({ args: ["--compact"] });
  const names = await toolNames(client);
  expect(names).toContain("find_tools");
  expect(names).not.toContain("call_tool");
  expect(await callText(client, "call_tool", { name: "search" })).toContain('is disabled by "disabledTools"');
  expect((await box.http("POST", "/mcp/tools/list_projects", {})).status).toBe(404);
  expect((await box.http("POST", "/actions/api/list_projects", {})).status).toBe(200);
});
