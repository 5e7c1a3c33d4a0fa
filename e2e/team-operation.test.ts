import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitRepository, handshake, listen, rpc, startTeam, TOKEN } from "./support/team/team.ts";
import { sandbox } from "./support/test-sandbox.ts";

const ping = rpc("ping");
const bearer = (token) => ({ authorization: `Bearer ${token}` });

test("HTTP stays off until there is a token, says why, and leaves the socket working", async () => {
  const box = sandbox();
  box.allowLoggedError(/HTTP is off/);
  const team = await startTeam(box, { http: { token: undefined } });
  const off = (cause) => ({ error: expect.stringContaining(cause) });
  expect(await team.http()).toEqual(off("never starts without a token"));
  expect((await box.cli(["status"])).stdout).toContain("never starts without a token");
  team.configure({ http: { token: "${DOCENT_TOKEN}" } });
  await expect.poll(team.http).toEqual(off("${DOCENT_TOKEN}, which is not set"));
  box.write(box.paths.env, 'DOCENT_TOKEN=" "\n');
  await expect.poll(team.http).toEqual(off("never starts without a token"));

  box.write(box.paths.env, `DOCENT_TOKEN=${TOKEN}\n`);
  await expect.poll(team.http).toHaveProperty("url");
  team.url = (await team.http()).url;
  expect((await team.send({ body: ping })).status).toBe(200);
  box.configure({});
  await expect.poll(team.http).toBeUndefined();
  await expect(team.send({ body: ping })).rejects.toThrow("ECONNREFUSED");
});

test("a new token holds from the next request and ends open streams, and a new port is taken once free", async () => {
  const box = sandbox();
  box.allowLoggedError(/HTTP is off: it cannot listen/);
  const team = await startTeam(box);
  const headers = await team.session();
  const cut = once(await team.open({ method: "GET", headers }), "error");
  team.configure({ http: { token: "second-token" } });
  expect((await team.send({ body: ping })).status).toBe(401);
  expect((await team.send({ body: ping, headers: { ...headers, ...bearer("second-token") } })).status).toBe(200);
  await cut;

  const { server, port, url } = await listen(box);
  team.configure({ http: { port } });
  await expect.poll(team.http).toEqual({ error: expect.stringMatching(/EADDRINUSE.*Choose another "http.port"/) });
  await expect(team.send({ body: ping })).rejects.toThrow("ECONNREFUSED");
  server.close();
  await expect.poll(team.http).toMatchObject({ url: `${url}/mcp` });
  team.url = url;
  expect((await team.send({ body: ping })).status).toBe(200);
  expect(readFileSync(join(box.paths.logs, "supervisor.log"), "utf8")).not.toMatch(/second-token|your-api-key/);
});

test("a request is refused with the status that names its fault", async () => {
  const http = { maxBodyBytes: 1000, allowedHosts: ["docent.example"], allowedOrigins: ["https://app.example"] };
  const team = await startTeam(sandbox(), { http });
  const sized = (bytes) => JSON.stringify(ping).padEnd(bytes);
  const anonymous = { authorization: undefined };
  const cases = [
    [200, { method: "GET", path: "/healthz", headers: { ...anonymous, host: "balancer.example" } }],
    [200, { method: "GET", path: "/readyz", headers: anonymous }],
    [401, { body: ping, headers: anonymous }],
    [401, { body: ping, headers: bearer(`${TOKEN}x`) }],
    [401, { body: ping, headers: anonymous, path: `/mcp?token=${TOKEN}` }],
    [401, { method: "GET", path: "/metrics", headers: anonymous }],
    [403, { body: ping, headers: { host: "other.example" } }],
    [403, { body: ping, headers: { origin: "https://other.example" } }],
    [200, { body: ping, headers: { host: "docent.example", origin: "https://app.example" } }],
    [200, { body: sized(1000) }],
    [413, { body: sized(1001) }],
    [413, { body: sized(1001), headers: { "transfer-encoding": "chunked" } }],
    [200, { body: `\ufeff${JSON.stringify(ping)}`, path: "/mcp/" }],
    [200, { body: [ping, rpc("tools/list", {}, 2)], headers: { accept: "application/json" } }],
    [202, { body: { jsonrpc: "2.0", method: "notifications/initialized" } }],
    ...["", "{", "null", "7", "{}", "[]", "[7]"].map((body) => [400, { body }]),
    [415, { body: ping, headers: { "content-type": "text/plain" } }],
    [405, { method: "GET" }],
    [404, { body: handshake(), headers: { "mcp-session-id": "unknown" } }],
    ...["/status", "/shutdown", "/mcp/tools/list_projects"].map((path) => [404, { path, body: {} }]),
  ];
  for (const [status, options] of cases) {
    const reply = await team.send(options);
    expect.soft(reply.status, JSON.stringify(options)).toBe(status);
    if (status >= 400) expect.soft(reply.json.error.message).toMatch(/\w+ \w+/);
    if (status === 401) expect.soft(reply.headers["www-authenticate"]).toMatch(/^Bearer/);
  }

  const asking = { ...anonymous, origin: "https://app.example", "access-control-request-headers": "authorization" };
  expect(await team.send({ method: "OPTIONS", headers: asking })).toMatchObject({
    status: 204,
    headers: { "access-control-allow-origin": "https://app.example", "access-control-allow-headers": "authorization" },
  });
});

test("a caller that sends a large body whole before it reads still gets its refusal", async () => {
  const team = await startTeam(sandbox());
  const size = 32 * 2 ** 20;
  for (const [token, status] of [
    [TOKEN, 413],
    ["wrong", 401],
  ]) {
    const socket = connect(new URL(team.url).port, "127.0.0.1");
    const headers = [
      "Host: localhost",
      "Connection: close",
      `Authorization: Bearer ${token}`,
      `Content-Length: ${size}`,
    ];
    const failure = await new Promise((resolve) =>
      socket
        .on("error", resolve)
        .write(`POST /mcp HTTP/1.1\r\n${headers.join("\r\n")}\r\n\r\n${" ".repeat(size)}`, resolve),
    );
    expect(failure).toBeFalsy();
    expect(Buffer.concat(await socket.toArray()).toString()).toMatch(`HTTP/1.1 ${status} `);
  }
});

test("calls over the limit get 429 until a caller hangs up, and a batch counts as its calls", async () => {
  const team = await startTeam(sandbox(), { desk: {}, http: { tools: ["desk__*"], maxConcurrentCalls: 2 } });
  const callers = [new AbortController(), new AbortController()];
  for (const { signal } of callers)
    team.send({ body: rpc("tools/call", { name: "desk__hold" }), signal }).catch(() => {});
  await expect.poll(() => team.seen("held")).toBe(2);
  expect(await team.send({ body: ping })).toMatchObject({ status: 429, headers: { "retry-after": "1" } });
  for (const path of ["/healthz", "/metrics"]) expect((await team.send({ method: "GET", path })).status).toBe(200);

  callers[0].abort();
  await expect.poll(() => team.seen("cancelled")).toBe(1);
  expect((await team.send({ body: ping })).status).toBe(200);
  expect((await team.send({ body: [ping, rpc("ping", {}, 2)] })).status).toBe(429);
});

test("/metrics counts calls, errors, latency and restarts, and reports each index", async () => {
  const box = sandbox();
  const repositories = [
    { name: 'the "app"', path: commitRepository(box, "app", { "a.py": "def a():\n    pass\n" }) },
    { name: "gone", url: `file://${box.root}/gone.git` },
  ];
  const team = await startTeam(box, { desk: { keepAlive: true }, repositories, http: { tools: ["desk__*"] } });
  for (const name of ["desk__hello", "desk__hello", "search", "no_such_tool"]) await team.call(name);
  await team.call("Query", { repository: 'the "app"', query: "a" });
  process.kill((await box.daemon("desk")).pid, "SIGKILL");

  const scrape = () => team.send({ method: "GET", path: "/metrics" });
  await expect
    .poll(async () => (await scrape()).text.split("\n"))
    .toEqual(
      expect.arrayContaining([
        'docent_tool_calls_total{tool="desk__hello"} 2',
        'docent_tool_errors_total{tool="desk__hello"} 0',
        'docent_tool_errors_total{tool="search"} 1',
        'docent_tool_duration_seconds_bucket{le="60",tool="desk__hello"} 2',
        'docent_tool_duration_seconds_count{tool="desk__hello"} 2',
        'docent_daemon_restarts_total{daemon="desk"} 1',
        'docent_daemon_up{daemon="desk"} 1',
        'docent_index_lag_seconds{repository="the \\"app\\""} 0',
        'docent_index_failing{repository="the \\"app\\""} 0',
        'docent_index_failing{repository="gone"} 1',
      ]),
    );
  const { headers, text } = await scrape();
  expect(headers["content-type"]).toContain("text/plain; version=0.0.4");
  expect(text).not.toContain("no_such_tool");
  expect(text).not.toContain(box.root);
});
