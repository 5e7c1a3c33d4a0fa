import { setTimeout as sleep } from "node:timers/promises";
import { DocentError } from "@docent/common/errors";
import { processes } from "../processes/table.ts";
import type { Instance } from "./driver.ts";
import type { Verdict } from "./state.ts";

/** A process that gets less CPU than this while it is watched is not working on anything. */
const BUSY_CPU_MS = 20;

/** Probes an instance, and if it is slow to answer, watches whether it uses the CPU. It may answer that it wants a login. */
export async function examine(instance: Instance<unknown>, timeoutMs: number): Promise<Verdict | DocentError> {
  const done = new AbortController();
  const wait = () => sleep(timeoutMs / 2, undefined, { signal: done.signal }).catch(() => undefined);
  const never = new Promise<never>(() => {});
  const answered = instance.probe(done.signal).then(
    (): Verdict => "alive",
    (error) => (error instanceof DocentError && error.code === "LOGIN_REQUIRED" ? error : never),
  );
  const cpuMs = async () => instance.tree?.usage(await processes.scan()).cpuMs ?? 0;
  try {
    const early = await Promise.race([answered, wait()]);
    if (early) return early;
    const cpuBefore = await cpuMs();
    const late = await Promise.race([answered, wait()]);
    if (late) return late;
    if (instance.isGuarded?.()) return "guarded";
    // Work for one unit is no excuse for a process that keeps others waiting.
    if ((instance.sharedBy?.() ?? 1) > 1) return "frozen";
    return (await cpuMs()) - cpuBefore >= BUSY_CPU_MS ? "busy" : "frozen";
  } finally {
    done.abort();
  }
}
