import type { WatchEventType } from "node:fs";

/** By path below the root. A `rename` is also a file that was made or deleted. */
export type Touched = Map<string, WatchEventType>;

/** Tells which paths of a working tree were touched, which saves a look at all the others. */
export interface Watcher {
  /** Whether an event spells a name as a listing does. A file system that ignores case need not. */
  readonly hasExactNames: boolean;
  /** Replaces the folders that are watched, and returns those for which it cannot vouch. */
  watch(folders: string[]): string[];
  /** All that was touched from the call before up to this one, or undefined if an event may have been lost. */
  touched(): Promise<Touched | undefined>;
  close(): void;
}

/** The system's queue drops events when it is full, and Node does not report that. Linux's holds 16,384. */
export const MAX_EVENTS = 4096;

/** One count for all watchers, since they share the queue: a flood in one tree can push out another's events. */
let eventsInProcess = 0;

/** For events that enter the queue and never reach a listener. */
export function countEvents(count: number): void {
  eventsInProcess += count;
}

/** The events of one watcher since they were last taken. */
export class EventLog {
  #touched: Touched = new Map();
  #countAtStart = eventsInProcess;

  add(path: string, type: WatchEventType): void {
    countEvents(1);
    if (!this.#mayHaveLost && this.#touched.get(path) !== "rename") this.#touched.set(path, type);
  }

  /** Undefined after so many events that the queue may have been full. */
  take(): Touched | undefined {
    const touched = this.#mayHaveLost ? undefined : this.#touched;
    this.#touched = new Map();
    this.#countAtStart = eventsInProcess;
    return touched;
  }

  get #mayHaveLost(): boolean {
    return eventsInProcess - this.#countAtStart >= MAX_EVENTS;
  }
}
