import { setTimeout as sleep } from "node:timers/promises";
import { timingsConfig } from "../../config/timings.ts";
import { socketRequest } from "../../lifecycle/socket-request.ts";
import { Ledger } from "../../processes/ledger.ts";
import { lockHolder, tryLock } from "../../processes/lock.ts";
import { type ProcessId, signalProcess, stillRuns } from "../../processes/table.ts";
import { stopService } from "../../setup/service-manager.ts";
import { type JsonOption, print } from "../output.ts";
import { ensureSupervisor, paths, readStatus, request } from "../supervisor-client.ts";

const ASK_MS = 3000;
const ORDERLY_MS = 20_000;

async function hasEnded(holder: ProcessId, withinMs: number): Promise<boolean> {
  for (const until = performance.now() + withinMs; stillRuns(holder) && performance.now() < until; ) await sleep(20);
  return !stillRuns(holder);
}

/** Returns whether a supervisor was running. */
export async function endSupervisor(reason: "stop" | "restart"): Promise<boolean> {
  const holder = lockHolder(paths);
  if (!holder) return false;
  const asked = await socketRequest(paths, "/shutdown", {
    body: { reason },
    signal: AbortSignal.timeout(ASK_MS),
  }).catch(() => undefined);
  if (!asked) for (const signal of ["SIGTERM", "SIGCONT"] as const) signalProcess(holder, signal);
  if (await hasEnded(holder, ORDERLY_MS)) return true;
  signalProcess(holder, "SIGKILL");
  if (await hasEnded(holder, ASK_MS)) return true;
  throw new Error(`The supervisor (pid ${holder.pid}) did not end.`);
}

export async function start(options: JsonOption): Promise<void> {
  await ensureSupervisor();
  const { pid, socket } = (await readStatus()) ?? {};
  print(options, { pid, socket }, `Docent is running (pid ${pid}).`);
}

export async function stop(options: JsonOption): Promise<void> {
  const wasRunning = await endSupervisor("stop");
  stopService(paths);
  // What a crashed supervisor left is cleared here, under the lock, since no other will start to do it.
  if (!new Ledger(paths).isEmpty && tryLock(paths))
    await new Ledger(paths).clear(timingsConfig.parse({}).stopGraceMs, true);
  print(options, { stopped: wasRunning }, wasRunning ? "Docent has stopped." : "Docent was not running.");
}

export async function restart(daemon: string | undefined, options: JsonOption): Promise<void> {
  if (daemon === undefined) {
    await endSupervisor("restart");
    return start(options);
  }
  const { daemons } = await request(`/daemons/start/${encodeURIComponent(daemon)}`, { restart: true });
  print(options, { daemons }, `Restarted ${daemon}.`);
}
