import { lstatSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, systemCode } from "@docent/common/errors";
import { statOf } from "@docent/common/file-stamp";
import { entriesIn } from "@docent/common/files";
import { type FSWatcher, watch } from "chokidar";
import type { Logger } from "pino";
import type { ConfigStore } from "../../config/store.ts";
import { type RegistryEntry, readEntry } from "./entry.ts";
import { registryFolders } from "./folders.ts";

/** A folder that is absent cannot be watched, and watching the whole temp folder for it would cost more. */
const FOLDER_CHECK_MS = 1000;

/** Intrig's registry, as it is on disk. Docent never writes to it. */
export class Registry {
  #files = new Map<string, { stamp: string; content: RegistryEntry | string }>();
  #folders: string[];
  readonly #watchers = new Map<string, { inode: number; watcher: FSWatcher }>();
  readonly #listeners: (() => void)[] = [];

  constructor(
    config: ConfigStore,
    private readonly log: Logger,
  ) {
    this.#folders = registryFolders(config);
    config.onChange(() => {
      this.#folders = registryFolders(config);
    });
  }

  /** Newest first. */
  get entries(): RegistryEntry[] {
    const entries = [...this.#files.values()].flatMap(({ content }) => (typeof content === "string" ? [] : content));
    return entries.sort((a, b) => b.writtenAt - a.writtenAt);
  }

  get skipped(): { file: string; reason: string }[] {
    return [...this.#files].flatMap(([file, { content }]) =>
      typeof content === "string" ? { file, reason: content } : [],
    );
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Whether the file is there at all, even if it is half written. */
  holds(file: string): boolean {
    return this.#files.has(file);
  }

  /** Whether a file written there would be seen. */
  covers(file: string): boolean {
    return this.#folders.includes(dirname(file));
  }

  /** Reads the files that changed. Cheap, so whoever acts on an entry calls it first. */
  scan(): void {
    const before = this.#files;
    this.#files = new Map();
    for (const file of this.#folders.flatMap(filesIn)) {
      try {
        const stats = lstatSync(file);
        const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
        const known = before.get(file);
        this.#files.set(file, known?.stamp === stamp ? known : { stamp, content: readEntry(file) });
      } catch (error) {
        if (systemCode(error) === "ENOENT") continue;
        this.#files.set(file, { stamp: "", content: `it cannot be read: ${messageOf(error)}` });
      }
    }
    const changed =
      before.size !== this.#files.size ||
      [...this.#files].some(([file, { stamp }]) => before.get(file)?.stamp !== stamp);
    if (changed) for (const listener of this.#listeners) listener();
  }

  /** Returns the function that ends the watch. */
  watch(): () => Promise<unknown> {
    this.#followFolders();
    const timer = setInterval(() => this.#followFolders(), FOLDER_CHECK_MS).unref();
    return () => {
      clearInterval(timer);
      return Promise.all([...this.#watchers.values()].map(({ watcher }) => watcher.close()));
    };
  }

  #followFolders(): void {
    for (const folder of new Set([...this.#folders, ...this.#watchers.keys()])) {
      const inode = this.#folders.includes(folder) ? inodeOf(folder) : undefined;
      if (inode === this.#watchers.get(folder)?.inode) continue;
      void this.#watchers.get(folder)?.watcher.close();
      this.#watchers.delete(folder);
      if (inode === undefined) continue;
      const watcher = watch(folder, { depth: 0, ignoreInitial: true, followSymlinks: false })
        .on("all", () => this.scan())
        .on("error", (error) => this.log.warn(`Watching ${folder}: ${messageOf(error)}`));
      this.#watchers.set(folder, { inode, watcher });
    }
    this.scan();
  }
}

/** With the birth time, since a folder that is made again often gets its old inode. */
function inodeOf(folder: string): number | undefined {
  const stats = statOf(folder, statSync);
  return stats && stats.ino + stats.birthtimeMs;
}

function filesIn(folder: string): string[] {
  return entriesIn(folder).flatMap(({ name }) => (name.endsWith(".json") ? join(folder, name) : []));
}
