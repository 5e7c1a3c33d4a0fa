import { setTimeout as sleep } from "node:timers/promises";
import type { Paths } from "@docent/common/paths";
import { lockHolder, tryLock } from "../processes/lock.ts";
import { inUsersHands, type ProcessId, processes, signalProcess } from "../processes/table.ts";
import { healthOf, socketRequest } from "./socket-request.ts";

const POLL_MS = 50;
/** Longer than an orderly stop takes, during which the socket is closed and the lock still held. */
const FROZEN_MS = 4000;
const BUSY_MS = 30_000;

/**
 * Waits until this process is the supervisor, or returns the one that already serves. One that is frozen is replaced.
 * With `takeOver`, as for a service, one that serves is asked to hand over once its calls end.
 */
export async function succeed(paths: Paths, takeOver: boolean): Promise<ProcessId | undefined> {
  let silent: { holder: string; since: number; cpuMs: number; idleSince: number } | undefined;
  while (!tryLock(paths)) {
    const holder = lockHolder(paths);
    const now = performance.now();
    if (holder && (await healthOf(paths, 1000))) {
      if (!takeOver) return holder;
      silent = undefined;
      await socketRequest(paths, "/shutdown", { body: { reason: "upgrade" } }).catch(() => {});
    } else if (holder) {
      const cpuMs = processes.get(holder.pid)?.cpuMs ?? 0;
      const key = JSON.stringify(holder);
      if (silent?.holder !== key) silent = { holder: key, since: now, cpuMs, idleSince: now };
      if (cpuMs !== silent.cpuMs) silent.idleSince = now;
      silent.cpuMs = cpuMs;
      if (now - silent.idleSince > FROZEN_MS || now - silent.since > BUSY_MS) {
        if (inUsersHands(holder.pid))
          throw new Error(
            `the supervisor in your terminal or debugger (pid ${holder.pid}) does not answer. Resume or end it`,
          );
        signalProcess(holder, "SIGKILL");
      }
    }
    await sleep(POLL_MS);
  }
  return undefined;
}
