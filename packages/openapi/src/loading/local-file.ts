import { readFileSync, statSync } from "node:fs";
import { messageOf, systemCode } from "@docent/common/errors";
import { decodeText } from "@docent/common/text";
import { MAX_SPEC_BYTES, tooLarge, Unreadable } from "./limits.ts";

/** File times move in ticks, so a second write this soon after the first may leave the same stamp. */
const TICK_MS = 20;

/** Remembers the state of files and folders, to tell later whether any has changed. */
export class Stamps {
  readonly #stamps = new Map<string, string | undefined>();

  get size(): number {
    return this.#stamps.size;
  }

  /** Call it before reading the path. */
  record(path: string): void {
    const { stamp, changedAt } = stampOf(path);
    this.#stamps.set(path, Math.abs(Date.now() - changedAt) < TICK_MS ? undefined : stamp);
  }

  changed(): boolean {
    for (const [path, stamp] of this.#stamps) if (stampOf(path).stamp !== stamp) return true;
    return false;
  }
}

function stampOf(path: string): { stamp: string; changedAt: number } {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats)
      return { stamp: `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`, changedAt: stats.ctimeMs };
  } catch {
    // A path that cannot be reached counts as absent.
  }
  return { stamp: "absent", changedAt: 0 };
}

export function readLocalFile(path: string): string {
  try {
    const stats = statSync(path);
    // Opening a pipe or a device could block for ever.
    if (!stats.isFile()) throw new Unreadable("it is not a regular file");
    if (stats.size > MAX_SPEC_BYTES) throw tooLarge();
    return decodeText(readFileSync(path));
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    const code = systemCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") throw new Unreadable("the file does not exist");
    throw new Unreadable(code === "EACCES" ? "permission to read it is denied" : messageOf(error));
  }
}
