import { expect, onTestFinished, test, vi } from "vitest";
import { CodeReader } from "../../src/answers/code-reader.ts";
import { Deadline } from "../../src/supervision/deadline.ts";

const HIVE = { repository: "hive" };

/** A reader of a code index whose one repository is in this state. */
function readerOf(state, ask) {
  const engine = {
    host: { config: { current: { disabledTools: [], timings: { codeWaitMs: 5000 } } } },
    workspaces: { repositories: () => [] },
    contents: () => ({ repositories: [{ state, filesTotal: 10 }] }),
    ask,
  };
  const { signal } = new AbortController();
  const context = { signal, caller: { remote: false } };
  return new CodeReader(engine, { versionFor() {} }, context, new Deadline(50_000, signal));
}

test.each([
  ["completed", false, 5000],
  ["completed", true, 20_000],
  ["pending", true, 500],
])(
  "with a %s index (routes read: %s), a request is given up after %i ms, and runs on",
  async (state, hasRoutes, ms) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const ask = vi.fn(() => new Promise(() => {}));
    const code = readerOf(state, ask);
    if (hasRoutes) {
      ask.mockResolvedValueOnce({ data: { version: "1", routes: 1, complete: true }, notes: [] });
      await code.refreshRoutes(HIVE, "brief");
    }
    const links = code.links(HIVE, { method: "GET", path: "/bees", basePaths: [] });
    await vi.advanceTimersByTimeAsync(ms - 1);
    expect(code.isLate).toBe(false);
    await vi.advanceTimersByTimeAsync(1);
    expect([await links, code.isLate]).toEqual([undefined, true]);
    expect(ask.mock.lastCall[2].signal.aborted).toBe(false);
  },
);

test.each([
  ["pending", true],
  ["completed", false],
])("where an index that is %s shows no route in a part of the code, late is %s", async (state, isLate) => {
  const code = readerOf(state, async () => ({ data: { version: "", routes: 0, complete: false }, notes: [] }));
  expect([await code.refreshRoutes(HIVE, "full"), code.isLate]).toEqual([false, isLate]);
  expect(code.notes).toContain("Not all of the code was examined.");
});
