// Spawn to tool list, and memory, for the bridge beside a Node process that only answers.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { rawClient } from "../../e2e/support/raw-client.ts";
import { BRIDGE, createSandbox, ROOT } from "../../e2e/support/sandbox.ts";
import { callText, EVERYTHING } from "../../e2e/support/servers.ts";
import { median, memoryMb } from "./measure.ts";

const RUNS = 41;
const box = createSandbox();

async function once(script) {
  const start = performance.now();
  const client = rawClient({ args: [script], env: box.env });
  await client.initialize();
  const { result } = await client.request("tools/list");
  const sample = { ms: performance.now() - start, mb: memoryMb(client.child.pid), tools: result.tools.length };
  await client.close();
  return sample;
}

async function idleSupervisorMb() {
  await sleep(5000);
  return memoryMb((await box.status()).pid).toFixed(0);
}

try {
  const cold = await once(BRIDGE);
  const samples = { bare: [], bridge: [] };
  for (let run = 0; run < RUNS; run++) {
    samples.bare.push(await once(join(import.meta.dirname, "bare-server.cjs")));
    samples.bridge.push(await once(BRIDGE));
  }
  const [bare, bridge] = [samples.bare, samples.bridge].map((all) => ({
    ms: median(all.map(({ ms }) => ms)),
    mb: median(all.map(({ mb }) => mb)),
  }));
  console.log(
    `Spawn to a list of ${cold.tools} tools: ${bridge.ms.toFixed(1)} ms, bare Node ${bare.ms.toFixed(1)} ms, ratio ${(bridge.ms / bare.ms).toFixed(2)} (target 1.2)`,
  );
  console.log(`With no supervisor running: ${cold.ms.toFixed(0)} ms, ratio ${(cold.ms / bare.ms).toFixed(1)}`);
  console.log(
    `Bridge memory: ${bridge.mb.toFixed(1)} MB, bare Node ${bare.mb.toFixed(1)} MB, ${(bridge.mb - bare.mb).toFixed(1)} MB more (target 8)`,
  );
  console.log(`Idle supervisor: ${await idleSupervisorMb()} MB (target 90)`);

  box.configure({ mcpServers: { e: { command: "node", args: [EVERYTHING] } } });
  const client = await box.connect();
  await callText(client, "search", { project: join(ROOT, "examples/shop/openapi.yaml"), query: "order" });
  for (let call = 0; call < 1000; call++) await callText(client, "e__echo", { message: "hi" });
  console.log(`Idle supervisor with an API daemon and a server, after 1,000 calls: ${await idleSupervisorMb()} MB`);
} finally {
  await box.close();
}
