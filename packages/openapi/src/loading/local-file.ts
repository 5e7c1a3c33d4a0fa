import { readFileSync, statSync } from "node:fs";
import { messageOf, systemCode } from "@docent/common/errors";
import { isSameFile, type Stamp, stamp, statOf } from "@docent/common/file-stamp";
import { decodeText } from "@docent/common/text";
import { MAX_SPEC_BYTES, tooLarge, Unreadable } from "./limits.ts";

/** Remembers the state of files and folders, to tell later whether any has changed. It follows links. */
export class Stamps {
  readonly #stamps = new Map<string, Stamp>();

  get size(): number {
    return this.#stamps.size;
  }

  /** Call it before reading the path. */
  record(path: string): void {
    this.#stamps.set(path, stamp(path, Date.now(), statOf(path, statSync)));
  }

  /** Whether the path was recorded, and is as it was then. */
  isUnchanged(path: string): boolean {
    const was = this.#stamps.get(path);
    return was !== undefined && !was.racy && isSameFile(was.stats, statOf(path, statSync));
  }

  changed(): boolean {
    return [...this.#stamps.keys()].some((path) => !this.isUnchanged(path));
  }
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
