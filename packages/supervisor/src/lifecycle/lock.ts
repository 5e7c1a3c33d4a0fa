import { linkSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "@docent/common/errors";
import { readJson } from "@docent/common/files";
import { isObject } from "@docent/common/json";
import type { Paths } from "@docent/common/paths";
import { type ProcessId, processes, stillRuns } from "../processes/table.ts";

// Node has no flock, and deleting a dead holder's file races with whoever replaces it. So locks are numbered: the
// highest counts, and a dead holder is succeeded by creating the next number, which only one process can do.

const LOCK_FILE = /^supervisor\.lock\.(\d+)$/;
const fileOf = (paths: Paths, number: number) => join(paths.state, `supervisor.lock.${number}`);

function numbers(paths: Paths): number[] {
  try {
    return readdirSync(paths.state).flatMap((name) => Number(LOCK_FILE.exec(name)?.[1]) || []);
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

function holderOf(paths: Paths, number: number): ProcessId | undefined {
  const record = readJson(fileOf(paths, number));
  const id = isObject(record) ? { pid: Number(record.pid), started: String(record.started) } : undefined;
  return id && stillRuns(id) ? id : undefined;
}

/** The running process that holds the lock. */
export function lockHolder(paths: Paths): ProcessId | undefined {
  return holderOf(paths, Math.max(0, ...numbers(paths)));
}

/** Takes the lock until this process ends, unless a running one has it. */
export function tryLock(paths: Paths): boolean {
  mkdirSync(paths.state, { recursive: true, mode: 0o700 });
  const highest = Math.max(0, ...numbers(paths));
  if (holderOf(paths, highest)) return false;
  const draft = join(paths.state, `supervisor.draft.${process.pid}`);
  writeFileSync(draft, JSON.stringify({ version: 1, pid: process.pid, started: processes.get(process.pid)?.started }));
  try {
    linkSync(draft, fileOf(paths, highest + 1));
  } catch (error) {
    if (systemCode(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  // A slow process may have created a number that others have long since passed and cleared.
  const all = numbers(paths);
  if (Math.max(...all) !== highest + 1) return false;
  for (const number of all) if (number <= highest) rmSync(fileOf(paths, number), { force: true });
  return true;
}
