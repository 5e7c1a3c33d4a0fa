import { linkSync, mkdirSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "@docent/common/errors";
import { readJson } from "@docent/common/files";
import { isObject } from "@docent/common/json";
import type { Paths } from "@docent/common/paths";
import { type ProcessId, processes, stillRuns } from "./table.ts";

// Node has no flock, and deleting a dead holder's file races with whoever replaces it. So locks are numbered: the
// highest counts, and a dead holder is succeeded by creating the next number, which only one process can do.

/** One lock keeps the supervisor single, and the other lets one command at a time edit the user's files. */
type LockName = "supervisor" | "edit";

const fileOf = (paths: Paths, name: LockName, number: number) => join(paths.state, `${name}.lock.${number}`);

function numbers(paths: Paths, name: LockName): number[] {
  const lockFile = new RegExp(`^${name}\\.lock\\.(\\d+)$`);
  try {
    return readdirSync(paths.state).flatMap((file) => Number(lockFile.exec(file)?.[1]) || []);
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

const highestNumber = (paths: Paths, name: LockName) => Math.max(0, ...numbers(paths, name));

function holderOf(file: string): ProcessId | undefined {
  const record = readJson(file);
  const id = isObject(record) ? { pid: Number(record.pid), started: String(record.started) } : undefined;
  return id && stillRuns(id) ? id : undefined;
}

/** The running process that holds the lock. */
export function lockHolder(paths: Paths, name: LockName = "supervisor"): ProcessId | undefined {
  return holderOf(fileOf(paths, name, highestNumber(paths, name)));
}

/** Takes the lock until `unlock` or the end of this process, unless a running one has it. */
export function tryLock(paths: Paths, name: LockName = "supervisor"): boolean {
  mkdirSync(paths.state, { recursive: true, mode: 0o700 });
  const highest = highestNumber(paths, name);
  if (holderOf(fileOf(paths, name, highest))) return false;
  const draft = join(paths.state, `${name}.draft.${process.pid}`);
  writeFileSync(draft, JSON.stringify({ version: 1, pid: process.pid, started: processes.get(process.pid)?.started }));
  try {
    linkSync(draft, fileOf(paths, name, highest + 1));
  } catch (error) {
    if (systemCode(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  // A slow process may have created a number that others have long since passed and cleared.
  const all = numbers(paths, name);
  if (Math.max(...all) !== highest + 1) return false;
  for (const number of all) if (number <= highest) rmSync(fileOf(paths, name, number), { force: true });
  return true;
}

/** The file stays, empty, so that its number is never used again. */
export function unlock(paths: Paths, name: LockName): void {
  truncateSync(fileOf(paths, name, highestNumber(paths, name)));
}
