// The time of one echo call: direct, through Docent, and through mcp-hub with mcp-remote. Run `npm install` here first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { createSandbox } from "../../e2e/support/sandbox.ts";
import { callText, EVERYTHING } from "../../e2e/support/servers.ts";
import { freePort } from "../../packages/supervisor/src/processes/ports.ts";
import { median } from "./measure.ts";

const [ROUNDS, WARM_ROUNDS, CALLS] = [20, 3, 100];
const mcpServers = { e: { command: process.execPath, args: [EVERYTHING] } };
const box = createSandbox({ config: { mcpServers } });
const peer = (script) => [
  "--require",
  join(import.meta.dirname, "offline.cjs"),
  join(import.meta.dirname, "node_modules", script),
];
const env = { ...box.env, DO_NOT_TRACK: "1" };

async function connect(args) {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  box.onClose(() => client.close());
  return client;
}

async function throughHub() {
  const port = await freePort();
  const hub = spawn(
    process.execPath,
    [...peer("mcp-hub/dist/cli.js"), "--port", String(port), "--config", box.write("hub.json", { mcpServers })],
    { env, stdio: "ignore" },
  );
  box.onClose(() => hub.kill() && once(hub, "exit"));
  const state = () =>
    fetch(`http://127.0.0.1:${port}/api/health`).then(
      (reply) => reply.json(),
      () => ({}),
    );
  for (let tries = 0; tries < 300 && (await state()).state !== "ready"; tries++) await sleep(100);
  return connect([
    ...peer("mcp-remote/dist/proxy.js"),
    `http://127.0.0.1:${port}/mcp`,
    "--allow-http",
    "--transport",
    "sse-only",
  ]);
}

try {
  const routes = [
    { name: "direct", client: await connect([EVERYTHING]), tool: "echo" },
    { name: "Docent", client: await box.connect(), tool: "e__echo" },
    { name: "Docent, a client of the new era", client: await box.connect({ era: "new" }), tool: "e__echo" },
    { name: "mcp-hub with mcp-remote", client: await throughHub(), tool: "e__echo" },
  ].map((route) => ({ ...route, times: [] }));
  // In turns, so that a slow spell of the machine falls on all alike.
  for (let round = -WARM_ROUNDS; round < ROUNDS; round++) {
    for (const { name, client, tool, times } of routes) {
      for (let call = 0; call < CALLS; call++) {
        const start = performance.now();
        const text = await callText(client, tool, { message: "hi" });
        if (round >= 0) times.push(performance.now() - start);
        if (text !== "Echo: hi") throw new Error(`${name} answered: ${text}`);
      }
    }
  }
  const direct = median(routes[0].times);
  for (const { name, times } of routes)
    console.log(`${name}: p50 ${median(times).toFixed(3)} ms, ratio ${(median(times) / direct).toFixed(2)}`);
} finally {
  await box.close();
}
