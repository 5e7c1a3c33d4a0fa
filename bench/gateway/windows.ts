// Total memory for five windows that use five servers each, with Docent and without.
import { setTimeout as sleep } from "node:timers/promises";
import { rawBridge, rawClient } from "../../e2e/support/raw-client.ts";
import { createSandbox } from "../../e2e/support/sandbox.ts";
import { EVERYTHING, FILESYSTEM } from "../../e2e/support/servers.ts";
import { memoryMb, processesOf } from "./measure.ts";

const WINDOWS = 5;
const echo = { args: [EVERYTHING], call: ["echo", { message: "hi" }] };
const files = { args: [FILESYSTEM, import.meta.dirname], call: ["list_allowed_directories"] };
const servers = [echo, echo, echo, files, files];

async function use(client, prefix, { call: [name, args] }) {
  const reply = await client.call(prefix + name, args);
  if (!reply.result || reply.result.isError) throw new Error(JSON.stringify(reply));
}

async function measure(label, openWindow) {
  const mcpServers = Object.fromEntries(
    servers.map(({ args }, index) => [`s${index}`, { command: process.execPath, args }]),
  );
  const box = createSandbox({ config: { mcpServers, timings: { firstListingMs: 60_000 } } });
  try {
    for (let window = 0; window < WINDOWS; window++) await openWindow(box);
    await sleep(3000);
    const all = processesOf(box);
    const [rss, pss] = ["Rss", "Pss"].map((field) => all.reduce((sum, { pid }) => sum + memoryMb(pid, field), 0));
    console.log(`${label}: ${all.length} processes, ${rss.toFixed(0)} MB RSS, ${pss.toFixed(0)} MB PSS`);
    return { rss, pss };
  } finally {
    await box.close();
  }
}

const without = await measure("Without Docent", async (box) => {
  for (const server of servers) {
    const client = rawClient({ args: server.args, env: box.env });
    box.onClose(() => client.close());
    await client.initialize();
    await use(client, "", server);
  }
});
const shared = await measure("With Docent", async (box) => {
  const client = rawBridge(box);
  await client.initialize();
  for (const [index, server] of servers.entries()) await use(client, `s${index}__`, server);
});
console.log(`Ratio: ${(shared.rss / without.rss).toFixed(2)} by RSS, ${(shared.pss / without.pss).toFixed(2)} by PSS`);
