import { messageOf } from "@docent/common/errors";
import type { Clone } from "../git/clone.ts";

const RETRY_MS = 60_000;

/** Fetches a clone, one fetch at a time, and knows when the next is due. */
export class Fetcher {
  readonly clone: Clone;
  /** Why the last fetch failed. */
  error: string | undefined;
  readonly #intervalMs: number;
  readonly #stop = new AbortController();
  #endedAt: number | undefined;
  #running: Promise<void> | undefined;

  constructor(clone: Clone, intervalMs: number) {
    this.clone = clone;
    this.#intervalMs = intervalMs;
  }

  get dueAt(): number {
    const last = this.#endedAt ?? this.clone.fetchedAt;
    if (last === undefined) return 0;
    return last + (this.clone.fetchedAt === undefined ? Math.min(RETRY_MS, this.#intervalMs) : this.#intervalMs);
  }

  /** Joins the fetch that is under way, if there is one. */
  fetch(): Promise<void> {
    this.#running ??= this.#run();
    return this.#running;
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#running?.catch(() => {});
  }

  async #run(): Promise<void> {
    try {
      await this.clone.fetch(this.#stop.signal);
      this.error = undefined;
    } catch (error) {
      this.error = messageOf(error);
      throw error;
    } finally {
      this.#endedAt = Date.now();
      this.#running = undefined;
    }
  }
}
