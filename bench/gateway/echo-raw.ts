// The time of one echo call from a client without an SDK, whose own cost would hide Docent's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { rawBridge, rawClient } from "../../e2e/support/raw-client.ts";
import { createSandbox } from "../../e2e/support/sandbox.ts";
import { EVERYTHING } from "../../e2e/support/servers.ts";
import { median } from "./measure.ts";

const [ROUNDS, WARM_ROUNDS, CALLS] = [50, 10, 100];
const RELAY = join(import.meta.dirname, "bare-relay.cjs");
const box = createSandbox({ config: { mcpServers: { e: { command: process.execPath, args: [EVERYTHING] } } } });

function start(args) {
  const client = rawClient({ args, env: box.env });
  box.onClose(() => client.close());
  return client;
}

async function throughBareRelays() {
  const socket = join(box.root, "relay.sock");
  await once(spawn(process.execPath, [RELAY, socket, EVERYTHING], { env: box.env }).stdout, "data");
  return start([RELAY, socket]);
}

try {
  const routes = [
    { name: "direct", client: start([EVERYTHING]), tool: "echo" },
    { name: "two bare relays", client: await throughBareRelays(), tool: "echo" },
    { name: "Docent", client: rawBridge(box), tool: "e__echo" },
  ].map((route) => ({ ...route, times: [] }));
  for (const { client } of routes) await client.initialize();
  // In turns, so that a slow spell of the machine falls on all alike.
  for (let round = -WARM_ROUNDS; round < ROUNDS; round++) {
    for (const { name, client, tool, times } of routes) {
      for (let call = 0; call < CALLS; call++) {
        const startedAt = performance.now();
        const reply = await client.call(tool, { message: "hi" });
        if (round >= 0) times.push(performance.now() - startedAt);
        if (reply.result?.content[0].text !== "Echo: hi") throw new Error(`${name} answered ${JSON.stringify(reply)}`);
      }
    }
  }
  const direct = median(routes[0].times);
  for (const { name, times } of routes)
    console.log(`${name}: p50 ${median(times).toFixed(3)} ms, ratio ${(median(times) / direct).toFixed(2)}`);
} finally {
  await box.close();
}
