import { closeSync, constants, existsSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as yieldThread } from "node:timers/promises";
import { DocentError } from "@docent/common/errors";
import { isUnchanged, type Stamp, stamp, statOf } from "@docent/common/file-stamp";
import type { Listing } from "../git/listing.ts";
import type { GitFolder } from "../git/locate.ts";
import { blobHash } from "../git/objects.ts";
import { exclusionByPath, SKIP } from "./exclusions.ts";
import { Lookout } from "./lookout.ts";

export type ScannedFile = { hash: string; size: number } | { reason: string };

const MAX_FILES = 250_000;
const SLICE_MS = 20;
/** A write through a memory map raises no event, so every file is still looked at this often. */
const TRUST_QUIET_MS = 60_000;

/** Tells what is in a folder now. When nothing has changed, that costs at most an `lstat` a file and starts no process. */
export class Scanner {
  readonly #root: string;
  readonly #list: (signal: AbortSignal) => Promise<Listing>;
  readonly #algorithm: GitFolder["hashAlgorithm"];
  readonly #lookout = new Lookout();
  #scannedAt = Number.NEGATIVE_INFINITY;
  /** Files with other hard links, through which they can change unseen. */
  #linked: Stamp[] = [];
  #listedBy: Stamp[] | undefined;
  #entries = new Map<string, { stamp?: Stamp; file: ScannedFile | undefined }>();
  #files: Map<string, ScannedFile> | undefined;

  constructor(root: string, list: (signal: AbortSignal) => Promise<Listing>, algorithm: GitFolder["hashAlgorithm"]) {
    this.#root = root;
    this.#list = list;
    this.#algorithm = algorithm;
  }

  /** The same map as last time if nothing has changed. */
  async scan(signal: AbortSignal): Promise<ReadonlyMap<string, ScannedFile>> {
    if (!this.#listedBy?.every(isUnchanged)) await this.#relist(signal);
    const isQuiet = await this.#lookout.wasQuiet();
    const isRecent = performance.now() - this.#scannedAt < TRUST_QUIET_MS;
    if (isQuiet && isRecent && this.#files && this.#linked.every(isUnchanged)) return this.#files;
    this.#scannedAt = performance.now();
    let sliceEnd = performance.now() + SLICE_MS;
    let looked = 0;
    for (const [path, entry] of this.#entries) {
      if (!entry.stamp) continue;
      const isSame = isUnchanged(entry.stamp);
      if (!isSame) {
        const before = entry.file;
        Object.assign(entry, this.#examine(path));
        if (JSON.stringify(before) !== JSON.stringify(entry.file)) this.#files = undefined;
      }
      if ((!isSame || ++looked % 512 === 0) && performance.now() > sliceEnd) {
        await yieldThread(undefined, { signal });
        sliceEnd = performance.now() + SLICE_MS;
      }
    }
    this.#linked = [...this.#entries.values()].flatMap(({ stamp }) =>
      stamp?.stats && stamp.stats.nlink > 1 ? [stamp] : [],
    );
    this.#files ??= new Map([...this.#entries].flatMap(([path, { file }]) => (file ? [[path, file]] : [])));
    return this.#files;
  }

  /** Undefined if the file no longer holds that content. */
  read(path: string, hash: string): Uint8Array | undefined {
    const bytes = readRegular(join(this.#root, path));
    return bytes && blobHash(bytes, this.#algorithm) === hash ? bytes : undefined;
  }

  close(): void {
    this.#lookout.close();
  }

  async #relist(signal: AbortSignal): Promise<void> {
    const listedAt = Date.now();
    const { paths, nestedRepositories, dependsOn } = await this.#list(signal);
    if (paths.length > MAX_FILES) {
      const problem = `this folder has ${paths.length} files that are not ignored, and the limit is ${MAX_FILES}`;
      throw new DocentError("INVALID_INPUT", `${problem}. Name a folder inside it.`);
    }
    const before = this.#entries;
    const isPlainFolder = plainFolders(this.#root);
    this.#entries = new Map();
    for (const path of paths) {
      // Git still lists the files of a folder that has been replaced by a link.
      if (!isPlainFolder(dirname(path))) continue;
      const known = before.get(path);
      const unread = { stamp: { path, stats: undefined, racy: true }, file: undefined };
      this.#entries.set(path, known?.stamp ? known : unread);
    }
    for (const path of nestedRepositories) this.#entries.set(path, { file: { reason: SKIP.nested } });
    if (before.size !== this.#entries.size || [...before.keys()].some((path) => !this.#entries.has(path))) {
      this.#files = undefined;
    }
    signal.throwIfAborted();
    const folders = new Set([...this.#entries.keys()].map((path) => dirname(path)));
    this.#lookout.watch([...folders].map((folder) => join(this.#root, folder)).filter((folder) => existsSync(folder)));
    this.#listedBy = dependsOn.map((path) => stamp(path, listedAt));
  }

  #examine(path: string): { stamp: Stamp; file: ScannedFile | undefined } {
    const full = join(this.#root, path);
    const stats = statOf(full);
    const seen = stamp(full, Date.now(), stats);
    if (stats?.isSymbolicLink()) return { stamp: seen, file: { reason: SKIP.symlink } };
    if (stats?.isDirectory() && statOf(join(full, ".git"))) return { stamp: seen, file: { reason: SKIP.nested } };
    if (!stats?.isFile()) return { stamp: seen, file: undefined };
    const reason = exclusionByPath(path, stats.size);
    const bytes = reason ? undefined : readRegular(full);
    if (!bytes) return { stamp: seen, file: { reason: reason ?? SKIP.unreadable } };
    return { stamp: seen, file: { hash: blobHash(bytes, this.#algorithm), size: bytes.length } };
  }
}

function plainFolders(root: string): (folder: string) => boolean {
  const known = new Map<string, boolean>();
  const check = (folder: string): boolean => {
    if (folder === ".") return true;
    const isPlain = known.get(folder) ?? (check(dirname(folder)) && !statOf(join(root, folder))?.isSymbolicLink());
    known.set(folder, isPlain);
    return isPlain;
  };
  return check;
}

/** Follows no link and waits for no pipe, even one that was put there a moment ago. */
function readRegular(file: string): Buffer | undefined {
  try {
    const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      return readFileSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}
