import { lstatSync, type Stats } from "node:fs";

/** A path as it was when last read. `stats` is undefined where nothing was there. */
export interface Stamp {
  path: string;
  stats: Pick<Stats, "ctimeMs" | "mtimeMs" | "size" | "ino" | "nlink"> | undefined;
  /** It changed so lately that one more change could leave the same times. */
  racy: boolean;
}

/** Undefined where the path cannot be reached. It describes a link itself, unless it is given `statSync`. */
export function statOf(path: string, stat = lstatSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** `readAt` is a moment before the reading that the stamp vouches for began. */
export function stamp(path: string, readAt: number, found = statOf(path)): Stamp {
  if (!found) return { path, stats: undefined, racy: false };
  const { ctimeMs, mtimeMs, size, ino, nlink } = found;
  const clockTick = ctimeMs % 1000 === 0 ? 2000 : 25;
  return { path, stats: { ctimeMs, mtimeMs, size, ino, nlink }, racy: ctimeMs > readAt - clockTick };
}

export function isUnchanged({ path, stats, racy }: Stamp): boolean {
  return !racy && isSameFile(stats, statOf(path));
}

export function isSameFile(was: Stamp["stats"], now: Stamp["stats"]): boolean {
  if (!now || !was) return !now && !was;
  return now.ctimeMs === was.ctimeMs && now.mtimeMs === was.mtimeMs && now.size === was.size && now.ino === was.ino;
}
