import { randomBytes } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "@docent/common/files";
import type { Paths } from "@docent/common/paths";
import { storageFault } from "@docent/common/storage-fault";

// To stop Docent or remove an index takes a few small writes, for which a full disk has no room. This file holds it.

/** Less than `storageFault` asks for, so that a full disk is still reported as one. */
const RESERVE_BYTES = 192 * 1024;

const reserveFile = (paths: Paths) => join(paths.state, "reserve");

export function keepReserve(paths: Paths): void {
  if (existsSync(reserveFile(paths)) || storageFault(paths.state)) return;
  try {
    // Random bytes take their full size also where the file system compresses.
    writeAtomic(reserveFile(paths), randomBytes(RESERVE_BYTES));
  } catch {
    // A quota may leave no room for it, and Docent must start all the same.
  }
}

export function useReserveIfFull(paths: Paths): void {
  if (existsSync(reserveFile(paths)) && storageFault(paths.state)) rmSync(reserveFile(paths), { force: true });
}
