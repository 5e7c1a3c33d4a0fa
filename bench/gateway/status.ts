// How long `/status` holds up a call, with eight servers among 400 other processes. Takes another build's folder.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { rawBridge } from "../../e2e/support/raw-client.ts";
import { createSandbox, ROOT } from "../../e2e/support/sandbox.ts";
import { plainServer } from "../../e2e/support/servers.ts";
import { median } from "./measure.ts";

const box = createSandbox();
const names = [..."abcdefgh"];
box.configure({ mcpServers: Object.fromEntries(names.map((name) => [name, plainServer(box)])) });

async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

try {
  for (let count = 0; count < 400; count++) {
    const idle = spawn("sleep", ["300"], { stdio: "ignore" });
    box.onClose(() => idle.kill());
  }
  const client = rawBridge(box, { bridge: join(process.argv[2] ?? ROOT, "dist/bridge.cjs") });
  await client.initialize();
  for (const name of names) await client.call(`${name}__echo`, { text: "hi" });

  const statuses = [];
  const slowestCalls = [];
  for (let round = 0; round < 21; round++) {
    let slowest = 0;
    void millisecondsOf(box.status).then((ms) => statuses.push(ms));
    while (statuses.length === round)
      slowest = Math.max(slowest, await millisecondsOf(() => client.call("a__echo", { text: "hi" })));
    slowestCalls.push(slowest);
  }
  const [status, call] = [median(statuses), median(slowestCalls)];
  console.log(`/status takes ${status.toFixed(0)} ms, and the slowest call meanwhile ${call.toFixed(1)} ms`);
} finally {
  await box.close();
}
