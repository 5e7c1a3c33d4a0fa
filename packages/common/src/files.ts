import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { tryParseJson } from "./json.ts";

/** Readers see the old content or the new, never a part. Missing folders are made, for the owner alone. */
export function writeAtomic(file: string, content: string | Uint8Array, mode = 0o600): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const temporary = `${file}.${process.pid}.${Math.random().toString(36).slice(2, 8)}.tmp`;
  try {
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** The parsed content of one of Docent's own files, or undefined where it is absent or damaged. */
export function readJson(file: string): unknown {
  try {
    return tryParseJson(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

/** Whether `path` is `folder` or lies below it. Both are absolute, with symlinks already resolved. */
export function isInside(folder: string, path: string): boolean {
  const step = relative(folder, path);
  return step !== ".." && !step.startsWith(`..${sep}`) && !isAbsolute(step);
}
