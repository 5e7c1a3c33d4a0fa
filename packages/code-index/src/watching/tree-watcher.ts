import { randomUUID } from "node:crypto";
import { on } from "node:events";
import { type FSWatcher, mkdirSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { countEvents, EventLog, MAX_EVENTS, type Touched, type Watcher } from "./watcher.ts";

/** To look at the files of so few folders costs less than to wait for a marker. */
const FEWEST_FOLDERS = 200;
const MARKER_WAIT_MS = 1000;

/**
 * For macOS and Windows, which watch a whole tree at once and deliver its events late but in order. So it writes a
 * marker into a folder of Docent's own on the same disk: once that event has come, so have all that were before it.
 */
export class TreeWatcher implements Watcher {
  readonly hasExactNames = false;
  readonly #root: string;
  readonly #markerFolder: string;
  readonly #log = new EventLog();
  #watchers: { tree: FSWatcher; markers: FSWatcher } | undefined;

  constructor(root: string, markerFolder: string) {
    this.#root = root;
    this.#markerFolder = markerFolder;
  }

  watch(folders: string[]): string[] {
    this.close();
    return folders.length >= FEWEST_FOLDERS && this.#start() ? [] : folders;
  }

  async touched(): Promise<Touched | undefined> {
    const isCaughtUp = !this.#watchers || (await this.#awaitMarker(this.#watchers.markers));
    const touched = this.#log.take();
    return isCaughtUp ? touched : undefined;
  }

  close(): void {
    if (!this.#watchers) return;
    this.#watchers.tree.close();
    this.#watchers.markers.close();
    this.#watchers = undefined;
    assumeLoss();
  }

  #start(): boolean {
    let markers: FSWatcher | undefined;
    try {
      mkdirSync(this.#markerFolder, { recursive: true, mode: 0o700 });
      if (statSync(this.#markerFolder).dev !== statSync(this.#root).dev) return false;
      markers = watch(this.#markerFolder, { persistent: false }).on("error", assumeLoss);
      const tree = watch(this.#root, { persistent: false, recursive: true }, (type, name) => {
        // Windows gives no name when its buffer has overflowed.
        if (name === null) assumeLoss();
        else this.#log.add(name.replaceAll(sep, "/"), type);
      });
      this.#watchers = { tree: tree.on("error", assumeLoss), markers };
      assumeLoss();
      return true;
    } catch {
      markers?.close();
      return false;
    }
  }

  async #awaitMarker(markers: FSWatcher): Promise<boolean> {
    const marker = randomUUID();
    const file = join(this.#markerFolder, marker);
    try {
      const events = on(markers, "change", { signal: AbortSignal.timeout(MARKER_WAIT_MS) });
      writeFileSync(file, "");
      for await (const [, name] of events) if (name === marker) break;
      return true;
    } catch {
      return false;
    } finally {
      rmSync(file, { force: true });
    }
  }
}

/** macOS has one stream for a process's watchers, and starts it anew whenever one is added or closed. */
function assumeLoss(): void {
  countEvents(MAX_EVENTS);
}
