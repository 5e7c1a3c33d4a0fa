import { once } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { Deadline } from "../../src/supervision/deadline.ts";

const never = new AbortController().signal;
const reasonOf = (signal) => once(signal, "abort").then(() => signal.reason);

afterEach(() => vi.useRealTimers());

test("a try ends with its daemon, and the call's time runs on for the next try", async () => {
  vi.useFakeTimers();
  const deadline = new Deadline(1000, never);
  const daemon = new AbortController();
  const first = deadline.during(daemon.signal, reasonOf);
  daemon.abort("lost");
  expect(await first).toBe("lost");
  expect(deadline.isOver).toBe(false);

  const second = deadline.during(never, reasonOf);
  vi.advanceTimersByTime(1000);
  expect(await second).toEqual(new Error("no answer within 1 s"));
  expect(deadline.expired).toBe(true);
});

test("once the caller has cancelled, its signal has aborted and no try starts", async () => {
  const caller = new AbortController();
  const deadline = new Deadline(60_000, caller.signal);
  caller.abort("cancelled");
  expect(deadline.signal.reason).toBe("cancelled");
  await expect(deadline.during(never, () => expect.unreachable())).rejects.toBe("cancelled");
  expect(deadline.expired).toBe(false);
  deadline.end();
});
