import { type FSWatcher, readFileSync, statfsSync, watch } from "node:fs";
import { basename, join, posix } from "node:path";
import { setImmediate as yieldThread } from "node:timers/promises";
import { countEvents, EventLog, MAX_EVENTS, type Touched, type Watcher } from "./watcher.ts";

/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs: no other machine writes to them. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630];

let watchesInUse = 0;

/** Watches are the user's to spend too, so Docent takes at most half of them. */
function watchBudget(): number {
  try {
    return Number(readFileSync("/proc/sys/fs/inotify/max_user_watches", "utf8")) / 2;
  } catch {
    return 0;
  }
}

/** For Linux, where inotify watches one folder at a time and queues an event before the write returns. */
export class FolderWatcher implements Watcher {
  readonly hasExactNames = true;
  readonly #root: string;
  readonly #budget: number;
  readonly #log = new EventLog();
  #watchers = new Map<string, FSWatcher>();

  /** `budget` is the most folders that this process may watch. */
  constructor(root: string, budget = watchBudget()) {
    this.#root = root;
    this.#budget = budget;
  }

  watch(folders: string[]): string[] {
    const before = this.#watchers;
    this.#watchers = new Map();
    watchesInUse -= before.size;
    const unwatched = folders.filter((folder) => !this.#add(folder));
    // Closed last, so that a folder that stays is watched all the time.
    for (const watcher of before.values()) watcher.close();
    // The system queues an event for each watch that ends, and the queue may be full until it has been read.
    const ended = [...before.keys()].filter((folder) => !this.#watchers.has(folder)).length;
    countEvents(ended);
    void queueIsRead().then(() => countEvents(ended));
    return unwatched;
  }

  async touched(): Promise<Touched | undefined> {
    await queueIsRead();
    return this.#log.take();
  }

  close(): void {
    this.watch([]);
  }

  #add(folder: string): boolean {
    const full = join(this.#root, folder);
    try {
      if (watchesInUse >= this.#budget || !LOCAL_FILE_SYSTEMS.includes(statfsSync(full).type)) return false;
      const watcher = watch(full, { persistent: false }, (type, name) => {
        this.#log.add(posix.join(folder, name ?? ""), type);
        // An event on the folder itself bears the folder's own name.
        if (name === basename(full)) this.#log.add(folder, type);
      });
      watcher.on("error", () => countEvents(MAX_EVENTS));
      this.#watchers.set(folder, watcher);
      watchesInUse++;
      return true;
    } catch {
      return false;
    }
  }
}

/** The second turn of the event loop has polled the queue after this call began. */
async function queueIsRead(): Promise<void> {
  await yieldThread();
  await yieldThread();
}
