import { lstatSync, type Stats } from "node:fs";

/** A path as it was when last read. `stats` is undefined where nothing was there. */
export interface Stamp {
  path: string;
  stats: Pick<Stats, "ctimeMs" | "mtimeMs" | "size" | "ino" | "nlink"> | undefined;
  /** It changed so lately that one more change could leave the same times. */
  racy: boolean;
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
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

export function isUnchanged({ path, stats: was, racy }: Stamp): boolean {
  if (racy) return false;
  const now = statOf(path);
  if (!now || !was) return !now && !was;
  return now.ctimeMs === was.ctimeMs && now.mtimeMs === was.mtimeMs && now.size === was.size && now.ino === was.ino;
}

const MAX_ANSWERS = 1000;

/** Keeps answers for as long as the files that they were read from are unchanged: starting git costs far more. */
export class Remembered<Value> {
  readonly #answers = new Map<string, { value: Value; stamps: Stamp[] }>();

  async get(key: string, read: () => Promise<{ value: Value; files: string[] }>): Promise<Value> {
    const known = this.#answers.get(key);
    if (known?.stamps.every(isUnchanged)) return known.value;
    if (this.#answers.size >= MAX_ANSWERS) this.#answers.clear();
    const readAt = Date.now();
    const { value, files } = await read();
    this.#answers.set(key, { value, stamps: files.map((file) => stamp(file, readAt)) });
    return value;
  }
}
