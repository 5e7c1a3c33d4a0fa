import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { acceptsConnections, freePort } from "../packages/supervisor/src/processes/ports.ts";
import { ROOT } from "./support/sandbox.ts";
import { callJson, callText, EVERYTHING, isAlive, notifications, toolNames } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const support = (name) => join(ROOT, "e2e/support", name);
const everything = (transport) => ["--require", support("loopback-only.cjs"), EVERYTHING, transport];

/** Runs a server that Docent does not own. Returns the function that kills it. */
async function runElsewhere(box, args, env) {
  const child = spawn(process.execPath, args, { env: { ...box.env, ...env }, stdio: "ignore" });
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL") && exited;
  box.onClose(kill);
  await expect.poll(() => acceptsConnections("127.0.0.1", env.PORT, 1000)).toBe(true);
  return kill;
}

test("a REST server's 52 tools, less 11 disabled, are 41 on every route, and a new one needs no restart", async () => {
  const box = sandbox();
  const series = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}_${index}`);
  const names = [...series("aidis", 41), ...series("code", 5), ...series("complexity", 3), ...series("git", 3)];
  const env = { PORT: await freePort(), TOOLS_FILE: box.write("tools.json", names), KEY: "the-key" };
  await runElsewhere(box, [support("rest-server.mjs")], env);
  const legacy = { type: "rest", url: `http://localhost:${env.PORT}`, prefix: "", headers: { "x-key": "the-key" } };
  box.configure({ mcpServers: { legacy }, disabledTools: ["code_*", "complexity_*", "git_*"] });
  const heard = notifications();
  const [client, modern] = [await box.connect({ prepare: heard.prepare }), await box.connect({ era: "new" })];
  await expect.poll(async () => (await box.daemon("legacy")).state).toBe("healthy");

  const lists = [
    (await client.listTools()).tools,
    (await modern.listTools()).tools,
    (await box.http("GET", "/mcp/tools")).body.tools,
    (await box.http("GET", "/mcp/tools/schemas")).body.tools,
    JSON.parse((await box.cli(["tools", "--json"])).stdout).tools,
  ];
  for (const tools of lists)
    expect(tools.map(({ name }) => name).filter((name) => names.includes(name))).toEqual(series("aidis", 41));
  expect(await callText(client, "code_0")).toMatch(/^TOOL_NOT_FOUND: .*disabled/);
  expect((await box.http("POST", "/mcp/tools/git_1", { arguments: {} })).status).toBe(404);
  expect((await callJson(client, "aidis_3", { count: "4" })).args).toEqual({ count: 4 });
  expect(await client.callTool({ name: "aidis_3", arguments: { bad: true } })).toMatchObject({
    isError: true,
    content: [{ text: "Validation failed" }],
  });

  const announced = heard.of("tools/list_changed").length;
  box.write("tools.json", [...names, "aidis_new"]);
  await expect.poll(() => heard.of("tools/list_changed").length).toBeGreaterThan(announced);
  expect((await callJson(client, "aidis_new")).name).toBe("aidis_new");
  expect(await box.daemon("legacy")).toMatchObject({ state: "healthy", restarts: 0 });
});

/** A server in this process. `answer` gets each request's JSON, and returns a status and a body. */
async function serve(box, answer) {
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(await json(request).catch(() => ({})), request);
    response
      .writeHead(status, { "content-type": "application/json", "mcp-session-id": "one" })
      .end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  box.onClose(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a write that an HTTP server answers with 404 is not taken for a lost session and sent again", async () => {
  const box = sandbox();
  let writes = 0;
  const results = {
    initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "h", version: "1" } },
    "tools/list": { tools: [{ name: "write", inputSchema: { type: "object" } }] },
    ping: {},
  };
  const url = await serve(box, ({ id, method }) => {
    if (method === "tools/call") return [404, { error: `no such record, at write ${++writes}` }];
    return results[method]
      ? [200, { jsonrpc: "2.0", id, result: results[method] }]
      : [method?.startsWith("notifications") ? 202 : 405];
  });
  box.configure({ mcpServers: { h: { url } } });
  await expect((await box.connect()).callTool({ name: "h__write" })).rejects.toThrow("at write 1");
  expect(writes).toBe(1);
});

test("a REST server that refuses polls while it works keeps its call", async () => {
  const box = sandbox();
  const polls = new EventEmitter();
  const url = await serve(box, async (_, { method }) => {
    if (method === "GET") return polls.emit("poll") ? [429, {}] : [200, { success: true, tools: [{ name: "write" }] }];
    for (let refused = 0; refused < 3; refused++) await once(polls, "poll");
    return [200, { success: true, result: "written" }];
  });
  const idle = { command: process.execPath, args: ["-e", "setTimeout(() => {}, 120000)"] };
  box.configure({ mcpServers: { r: { type: "rest", url, ...idle } }, timings: { probeIntervalMs: 100 } });
  expect(await callText(await box.connect(), "r__write")).toBe("written");
});

test("a URL with a command is run on a free port, and again after it dies", async () => {
  const box = sandbox();
  const env = { TOOLS_FILE: box.write("tools.json", ["ping"]) };
  box.configure({
    mcpServers: {
      r: { type: "rest", url: "http://127.0.0.1:${PORT}", command: "node", args: [support("rest-server.mjs")], env },
    },
  });
  const client = await box.connect();
  await expect.poll(() => toolNames(client)).toContain("r__ping");
  const { pid } = await callJson(client, "r__ping");
  expect(await box.daemon("r")).toMatchObject({ pid, port: expect.any(Number) });
  process.kill(pid, "SIGKILL");
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect((await callJson(client, "r__ping")).pid).not.toBe(pid);
});

test.each([
  ["Streamable HTTP", "streamableHttp", "/mcp"],
  ["SSE", "sse", "/sse"],
])("a server on %s is found by itself, and reached again after it restarts", async (_name, transport, path) => {
  const box = sandbox();
  const env = { PORT: await freePort() };
  const kill = await runElsewhere(box, everything(transport), env);
  box.configure({ mcpServers: { e: { url: `http://127.0.0.1:${env.PORT}${path}` } } });
  const client = await box.connect();
  await expect.poll(() => callText(client, "e__echo", { message: "one" })).toBe("Echo: one");

  await kill();
  expect(await callText(client, "e__echo", { message: "down" })).toMatch(/^DAEMON_.*ECONNREFUSED/s);
  expect(await toolNames(client)).toContain("e__echo");
  await runElsewhere(box, everything(transport), env);
  expect(await callText(client, "e__echo", { message: "two" })).toBe("Echo: two");
});

test.each([
  ["stdio", {}],
  ["HTTP", { url: "http://127.0.0.1:${PORT}/mcp" }],
])("a server of the new era on %s serves a client of the old", async (_name, entry) => {
  const box = sandbox({
    config: { mcpServers: { m: { command: "node", args: [support("modern-server.mjs")], ...entry } } },
  });
  const prepare = (client) => {
    client.fallbackRequestHandler = async () => ({ action: "decline" });
  };
  const client = await box.connect({ capabilities: { elicitation: {} }, prepare });
  await expect.poll(() => toolNames(client)).toContain("m__confirm");
  expect((await callJson(client, "m__confirm")).answers).toEqual({ sure: { action: "decline" } });
  expect((await callJson(client, "m__where", { region: "eu" })).region).toBe(entry.url ? "eu" : undefined);
  await callText(client, "m__grow");
  await expect.poll(() => toolNames(client)).toContain("m__grown");
});

test.each(["http", "sse", "rest"])("a remote %s server is reached through the proxy in the env file", async (type) => {
  const box = sandbox();
  const env = { PORT: await freePort(), TOOLS_FILE: box.write("tools.json", ["echo"]), KEY: "the-key" };
  const programs = { http: everything("streamableHttp"), sse: everything("sse"), rest: [support("rest-server.mjs")] };
  await runElsewhere(box, programs[type], env);
  // Only this proxy knows the name, and it connects to nothing but that server.
  const proxy = createServer((request, response) => {
    const { pathname, search } = new URL(request.url);
    const target = { host: "127.0.0.1", port: env.PORT, path: pathname + search, agent: false };
    const onward = httpRequest({ ...target, method: request.method, headers: request.headers }, (reply) => {
      response.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.on("error", () => response.destroy()).pipe(response);
    });
    request.pipe(onward.on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  box.onClose(() => proxy.close().closeAllConnections());
  box.write(box.paths.env, `HTTP_PROXY=http://127.0.0.1:${proxy.address().port}\n`);
  const url = `http://tools.invalid${{ http: "/mcp", sse: "/sse", rest: "" }[type]}`;
  box.configure({ mcpServers: { far: { type, url, headers: { "x-key": "the-key" } } } });

  expect(await callText(await box.connect(), "far__echo", { message: "by proxy" })).toContain("by proxy");
});
