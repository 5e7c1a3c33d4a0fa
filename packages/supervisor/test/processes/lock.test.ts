import { docentPaths } from "@docent/common/paths";
import { expect, onTestFinished, test, vi } from "vitest";
import { lockHolder, tryLock, unlock } from "../../src/processes/lock.ts";
import { processes } from "../../src/processes/table.ts";

const paths = docentPaths();

test("a lock is held until it is given up", () => {
  expect([tryLock(paths, "edit"), tryLock(paths, "edit")]).toEqual([true, false]);
  unlock(paths, "edit");
  expect(tryLock(paths, "edit")).toBe(true);
});

test("where no process can be listed, a holder is not taken for gone", () => {
  expect(tryLock(paths)).toBe(true);
  const blind = vi.spyOn(processes, "get").mockReturnValue(undefined);
  onTestFinished(() => blind.mockRestore());
  expect(() => lockHolder(paths)).toThrow("cannot list processes");
  expect(() => tryLock(paths)).toThrow("cannot list processes");
});
