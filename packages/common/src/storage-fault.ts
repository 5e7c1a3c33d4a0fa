import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DocentError, systemCode } from "./errors.ts";

export interface StorageFault {
  /** Ends a sentence that begins with a folder or file, and names no path itself. */
  problem: string;
  fix: string;
}

const FULL = { problem: "is on a full disk", fix: "Free some space; `docent remove` deletes an index or a site." };
const READ_ONLY = { problem: "is on a read-only file system", fix: "Mount it so that it can be written." };
const DENIED = { problem: "may not be written by this user", fix: "Correct the folder's owner or permissions." };
const BLOCKED = { problem: "has a file in place of a folder", fix: "Move that file away." };

const FULL_CODES = new Set(["ENOSPC", "EDQUOT", "SQLITE_FULL"]);
const LEAST_FREE_BYTES = 256 * 1024;

/** Why nothing can be saved in a folder, if that is so. The folder need not exist yet. */
export function storageFault(folder: string): StorageFault | undefined {
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) return BLOCKED;
  try {
    accessSync(nearest, constants.W_OK);
  } catch (error) {
    return systemCode(error) === "EROFS" ? READ_ONLY : DENIED;
  }
  const { blocks, bavail, bsize } = statfsSync(nearest);
  // Some network and virtual file systems report no size at all.
  return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES ? FULL : undefined;
}

/**
 * Gives a failed write its real cause, or returns the error as it is if the folder is sound. The folder is asked
 * because errors mislead: Node reports a read-only disk as ENOENT, and SQLite as "unable to open database file".
 */
export function explainWriteFailure(error: unknown, folder: string, subject = folder): unknown {
  if (error instanceof DocentError) return error;
  const fault = FULL_CODES.has(systemCode(error) ?? "") ? FULL : storageFault(folder);
  return fault ? new DocentError("STORE_UNAVAILABLE", `${subject} ${fault.problem}.`, { fix: fault.fix }) : error;
}
