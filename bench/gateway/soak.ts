// 50 clients make 20,000 calls while servers and the supervisor are killed and frozen at random. Takes a seed.
import { setTimeout as sleep } from "node:timers/promises";
import { rawBridge } from "../../e2e/support/raw-client.ts";
import { createSandbox } from "../../e2e/support/sandbox.ts";
import { journal, plainServer } from "../../e2e/support/servers.ts";
import { lockHolder } from "../../packages/supervisor/src/processes/lock.ts";
import { processes, signalProcess } from "../../packages/supervisor/src/processes/table.ts";
import { median, memoryMb, processesOf } from "./measure.ts";

const [CLIENTS, CALLS, SERVERS] = [50, 20_000, ["a", "b", "c"]];
const REPLY_LIMIT_MS = 120_000;
let seed = Number(process.argv[2] ?? 1);
const random = () => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
};
const pick = (items) => items[Math.floor(random() * items.length)];

const box = createSandbox();
box.configure({
  mcpServers: Object.fromEntries(SERVERS.map((name) => [name, plainServer(box, { callTimeoutMs: 5000 })])),
});
const outcomes = {};
const blows = {};
const acknowledged = [];
const memory = [];
let [done, wrong, unanswered, dealt] = [0, 0, 0, 0];
const tally = (table, key) => Object.assign(table, { [key]: (table[key] ?? 0) + 1 });

async function work(client, index) {
  for (let call = 0; call < CALLS / CLIENTS; call++) {
    const [text, isWrite] = [`${index}:${call}`, random() < 0.3];
    const sent = client.call(`${pick(SERVERS)}__${isWrite ? "write" : "echo"}`, {
      text,
      delayMs: isWrite ? random() * 20 : 0,
    });
    const reply = await Promise.race([sent, sleep(REPLY_LIMIT_MS, undefined, { ref: false })]);
    const answer = reply?.error?.message ?? reply?.result.content[0].text;
    if (!reply) unanswered++;
    else if (reply.error || reply.result.isError) tally(outcomes, answer.split(":")[0]);
    else if (answer !== (isWrite ? `wrote ${text}` : text)) wrong++;
    else if (tally(outcomes, "answered") && isWrite) acknowledged.push(text);
    done++;
    await sleep(random() * 100);
  }
}

// The supervisor is spared in the second half, so that one process's memory can be followed.
async function strike() {
  const inTurn = ["kill", "freeze", "pause"][dealt % 3];
  const atSupervisor = done < CALLS / 2 && dealt++ % 2 === 0;
  const how = done < CALLS / 2 ? inTurn : pick(["kill", "kill", "pause", "freeze"]);
  const daemons = atSupervisor
    ? []
    : ((await Promise.race([box.status().catch(() => {}), sleep(1000)]))?.daemons ?? []);
  const target = atSupervisor ? lockHolder(box.paths) : processes.get(pick(daemons)?.pid);
  if (!target) return;
  tally(blows, `${how} ${atSupervisor ? "supervisor" : "server"}`);
  signalProcess(target, how === "kill" ? "SIGKILL" : "SIGSTOP");
  if (how === "pause") setTimeout(() => signalProcess(target, "SIGCONT"), 500 + random() * 2000);
}

async function strikeUntilDone() {
  for (let next = 300; done < CALLS; await sleep(20)) {
    if (done < next) continue;
    next = done + 300 + random() * 600;
    const holder = lockHolder(box.paths);
    if (done > CALLS * 0.6 && holder) memory.push({ pid: holder.pid, mb: memoryMb(holder.pid) });
    await strike();
  }
}

/** The p50 of echo calls, while another client has 100 MB of replies that it does not read. */
async function besideStalledClient(client) {
  const p50 = async () => {
    const times = [];
    for (let call = 0; call < 1000; call++) {
      const start = performance.now();
      await client.call("a__echo", { text: "x" });
      times.push(performance.now() - start);
    }
    return median(times);
  };
  await p50();
  const alone = await p50();
  const stalled = rawBridge(box);
  await stalled.initialize();
  stalled.child.stdout.pause();
  for (let call = 0; call < 100; call++) void stalled.call("a__big", { bytes: 2 ** 20 });
  const ratio = (await p50()) / alone;
  await stalled.close();
  return ratio;
}

try {
  const clients = Array.from({ length: CLIENTS }, () => rawBridge(box));
  await Promise.all(clients.map((client) => client.initialize()));
  const start = performance.now();
  await Promise.all([...clients.map(work), strikeUntilDone()]);
  const seconds = (performance.now() - start) / 1000;
  const slowdown = await besideStalledClient(clients[0]);
  await Promise.all(clients.map((client) => client.close()));
  await box.cli(["stop"]);

  const writes = journal(box, "write").map((line) => line.slice("write ".length));
  const ran = new Set(writes);
  const faults = {
    unanswered,
    "answered twice": clients.flatMap(({ unexpected }) => unexpected).length,
    "answered wrongly": wrong,
    "writes run twice": writes.length - ran.size,
    "writes acknowledged but not run": acknowledged.filter((text) => !ran.has(text)).length,
    "processes left": processesOf(box).length,
  };
  const followed = memory.filter(({ pid }) => pid === memory.at(-1).pid).map(({ mb }) => mb.toFixed(0));
  console.log(`${done} calls in ${seconds.toFixed(0)} s`, { blows, outcomes, faults });
  console.log(`The supervisor's memory over the last 8,000 calls, in MB: ${followed.join(" ")}`);
  console.log(`Echo p50 beside a client that has stopped reading, over p50 without it: ${slowdown.toFixed(2)}`);
  process.exitCode = Object.values(faults).some(Boolean) ? 1 : 0;
} finally {
  await box.close();
}
