import { expect, onTestFinished, test, vi } from "vitest";
import { CodeReader } from "../../src/answers/code-reader.ts";
import { Deadline, orAbort } from "../../src/supervision/deadline.ts";

test.each([
  ["completed", 5000],
  ["pending", 500],
])("where a repository's index is %s, a silent code index is given up after %i ms", async (state, ms) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const engine = {
    host: { config: { current: { disabledTools: [], timings: { codeWaitMs: 5000 } } } },
    workspaces: { repositories: () => [] },
    contents: () => ({ repositories: [{ state, filesTotal: 10 }] }),
    ask: (_definition, _args, { signal }) => orAbort(new Promise(() => {}), signal),
  };
  const { signal } = new AbortController();
  const code = new CodeReader(engine, undefined, { signal, caller: { remote: false } }, new Deadline(50_000, signal));
  const links = code.links({ repository: "hive" }, { method: "GET", path: "/bees", basePaths: [] });
  await vi.advanceTimersByTimeAsync(ms - 1);
  expect(code.isLate).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect([await links, code.isLate]).toEqual([undefined, true]);
});
