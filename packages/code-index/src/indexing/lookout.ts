import { type FSWatcher, statfsSync, watch } from "node:fs";
import { setImmediate as yieldThread } from "node:timers/promises";

/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs: no other machine writes to them. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630];
/** Watches are the user's to spend too, and some systems allow only 8,192. */
const MAX_FOLDERS = 3000;

/** One count for all, since they share a queue: a flood in one repository can push out another's events. */
let events = 0;

function isLocal(folder: string): boolean {
  return LOCAL_FILE_SYSTEMS.includes(statfsSync(folder).type);
}

/**
 * Tells that no file in some folders has been written, which saves a large repository a look at each. Only inotify can
 * vouch for that, since it queues an event before the write returns. Elsewhere it never does.
 */
export class Lookout {
  #watchers: FSWatcher[] = [];
  #seen: number | undefined;

  /** Replaces the folders that are watched. */
  watch(folders: string[]): void {
    this.close();
    if (process.platform !== "linux" || folders.length > MAX_FOLDERS) return;
    try {
      if (!folders.every(isLocal)) return;
      for (const folder of folders) {
        this.#watchers.push(watch(folder, { persistent: false }, () => events++).on("error", () => this.close()));
      }
    } catch {
      this.close();
    }
  }

  /** Whether nothing has happened since the call before. */
  async wasQuiet(): Promise<boolean> {
    if (this.#watchers.length === 0) return false;
    // The second turn of the event loop has polled the queue after this call began.
    await yieldThread();
    await yieldThread();
    const isQuiet = this.#watchers.length > 0 && this.#seen === events;
    this.#seen = events;
    return isQuiet;
  }

  close(): void {
    for (const watcher of this.#watchers.splice(0)) watcher.close();
    this.#seen = undefined;
  }
}
