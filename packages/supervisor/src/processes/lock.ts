import { linkSync, mkdirSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "@docent/common/errors";
import { readJson } from "@docent/common/files";
import { isObject } from "@docent/common/json";
import type { Paths } from "@docent/common/paths";
import { explainWriteFailure } from "@docent/common/storage-fault";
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
  if (!isObject(record)) return undefined;
  const id = { pid: Number(record.pid), started: String(record.started) };
  if (stillRuns(id)) return id;
  // A holder counts as gone only where running processes can be seen at all.
  ownStartTime();
  return undefined;
}

function ownStartTime(): string {
  const started = processes.get(process.pid)?.started;
  if (!started) throw new Error("Docent cannot list processes here. It needs /proc on Linux, and `ps` elsewhere.");
  return started;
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
  const record = JSON.stringify({ version: 1, pid: process.pid, started: ownStartTime() });
  try {
    writeFileSync(draft, record);
    linkSync(draft, fileOf(paths, name, highest + 1));
  } catch (error) {
    if (systemCode(error) === "EEXIST") return false;
    throw explainWriteFailure(error, paths.state);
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
