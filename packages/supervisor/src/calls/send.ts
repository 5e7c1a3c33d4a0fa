import { setTimeout as sleep } from "node:timers/promises";
import { DocentError } from "@docent/common/errors";
import { processes } from "../processes/table.ts";
import type { Deadline } from "../supervision/deadline.ts";
import type { Lease, Unit } from "../supervision/unit.ts";
import { NotSent, needsLogin, RpcError, unknownOutcome } from "./failures.ts";
import { describeFailure } from "./network.ts";

/** How long a call that has failed for good waits for the state machine to learn what became of the daemon. */
const VERDICT_MS = 1000;

export interface SendOptions {
  /** Whether running it twice does no harm. */
  repeatable: boolean;
  deadline: Deadline;
}

/**
 * One try of a request. It rejects with an `RpcError` or a `DocentError` where the daemon answered with that, and
 * with `NotSent` where the request provably never left. After any other error the outcome is unknown.
 */
export type Attempt<Link, Result> = (link: Link, signal: AbortSignal) => Promise<Result>;

/**
 * Every request to a daemon or server goes through this loop. It leases a running instance, which starts one if need
 * be, and tries the request. It tries again only if the request is repeatable or never left.
 */
export async function send<Link, Result>(
  unit: Unit<Link>,
  { repeatable, deadline }: SendOptions,
  attempt: Attempt<Link, Result>,
): Promise<Result> {
  let sent = false;
  try {
    for (let tries = 1; ; tries++) {
      const lease = unit.leaseNow() ?? (await unit.acquire(deadline.signal));
      try {
        // A write into the pipe of a server that was just killed would have an unknown outcome for nothing.
        if (!repeatable && isDying(unit)) throw new NotSent("it is ending");
        const result = await deadline.during(lease.lost, (signal) => {
          sent = true;
          return attempt(lease.link, signal);
        });
        lease.release(true);
        return result;
      } catch (error) {
        const answered = isAnswer(error, lease);
        // The probe that follows finds out whether the whole server needs a login, or only this call.
        lease.release(answered && !needsLogin(error));
        if (error instanceof NotSent) sent = false;
        if (answered || deadline.isOver) throw error;
        if (sent && !repeatable)
          throw unknownOutcome(`${unit.id} failed during the call`, await explain(unit, lease, error));
        if (tries > unit.policy.retries) throw await explain(unit, lease, error);
        await waitUnlessLost(lease, unit.policy.retryDelayMs);
      }
    }
  } catch (error) {
    if (!deadline.expired) throw error;
    const missed = sent ? "answer" : "become ready";
    const event = `${unit.id} did not ${missed} within ${deadline.ms / 1000} s, so the call timed out`;
    const fix = 'Raise "callTimeoutMs" if it needs longer.';
    throw sent && !repeatable ? unknownOutcome(event, { fix }) : new DocentError("TIMEOUT", `${event}.`, { fix });
  }
}

function isDying({ where: { pid } }: Unit<unknown>): boolean {
  return pid !== undefined && processes.isDying(pid);
}

function isAnswer(error: unknown, { lost }: Lease<unknown>): boolean {
  return error instanceof RpcError || (error instanceof DocentError && error !== lost.reason);
}

function waitUnlessLost({ lost }: Lease<unknown>, ms: number): Promise<void> {
  return sleep(ms, undefined, { signal: lost }).catch(() => {});
}

/** That a process ended, with its last log lines, tells more than the broken pipe that is noticed first. */
async function explain({ id }: Unit<unknown>, lease: Lease<unknown>, error: unknown): Promise<DocentError> {
  await waitUnlessLost(lease, VERDICT_MS);
  if (lease.lost.reason instanceof DocentError) return lease.lost.reason;
  const cause = `${id} did not serve the call: ${describeFailure(error)}.`;
  return new DocentError("DAEMON_UNAVAILABLE", cause, { fix: `See \`docent logs ${id}\`.` });
}
