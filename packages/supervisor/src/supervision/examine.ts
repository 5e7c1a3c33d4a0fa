import { setTimeout as sleep } from "node:timers/promises";
import { processes } from "../processes/table.ts";
import type { Instance } from "./driver.ts";
import type { Verdict } from "./state.ts";

/** A process that gets less CPU than this while it is watched is not working on anything. */
const BUSY_CPU_MS = 20;

/** Probes an instance, and if it is slow to answer, watches whether it uses the CPU. */
export async function examine(instance: Instance<unknown>, timeoutMs: number): Promise<Verdict> {
  const done = new AbortController();
  const wait = () => sleep(timeoutMs / 2, false, { signal: done.signal }).catch(() => false);
  const never = new Promise<boolean>(() => {});
  const answered = instance.probe(done.signal).then(
    () => true,
    () => never,
  );
  const cpuMs = async () => instance.tree?.usage(await processes.scan()).cpuMs ?? 0;
  try {
    if (await Promise.race([answered, wait()])) return "alive";
    const cpuBefore = await cpuMs();
    if (await Promise.race([answered, wait()])) return "alive";
    if (instance.isGuarded?.()) return "guarded";
    // Work for one unit is no excuse for a process that keeps others waiting.
    if ((instance.sharedBy?.() ?? 1) > 1) return "frozen";
    return (await cpuMs()) - cpuBefore >= BUSY_CPU_MS ? "busy" : "frozen";
  } finally {
    done.abort();
  }
}
