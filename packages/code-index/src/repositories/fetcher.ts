import { messageOf } from "@docent/common/errors";
import type { Clone } from "../git/clone.ts";
import type { GitFolder } from "../git/locate.ts";

const RETRY_MS = 60_000;

/** Fetches a clone, one fetch at a time, and knows when the next is due. */
export class Fetcher {
  readonly clone: Clone;
  /** The clone, for reading. A read that meets damage has it made again. */
  readonly folder: GitFolder;
  /** Why the last fetch failed. */
  error: string | undefined;
  readonly #intervalMs: number;
  readonly #stop = new AbortController();
  #endedAt: number | undefined;
  #running: Promise<void> | undefined;
  #repairing: Promise<void> | undefined;

  constructor(clone: Clone, intervalMs: number) {
    this.clone = clone;
    this.folder = { ...clone.folder, repair: (complaint) => this.#repair(complaint) };
    this.#intervalMs = intervalMs;
  }

  get dueAt(): number {
    const last = this.#endedAt ?? this.clone.fetchedAt;
    if (last === undefined) return 0;
    return last + (this.clone.fetchedAt === undefined ? Math.min(RETRY_MS, this.#intervalMs) : this.#intervalMs);
  }

  get isFetching(): boolean {
    return this.#running !== undefined;
  }

  /** Joins the fetch that is under way, if there is one. */
  fetch(): Promise<void> {
    this.#running ??= this.#run({ isDamaged: false });
    return this.#running;
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#running?.catch(() => {});
  }

  /** Many reads meet the same damage, and share one repair. */
  #repair(complaint: string): Promise<void> {
    this.#repairing ??= this.#remakeIfDamaged(complaint).finally(() => {
      this.#repairing = undefined;
    });
    return this.#repairing;
  }

  async #remakeIfDamaged(complaint: string): Promise<void> {
    const { madeAt } = this.clone;
    const isDamaged = await this.clone.isDamaged(complaint, this.#stop.signal);
    while (this.#running) await this.#running.catch(() => {});
    // A fetch may have met the damage too.
    if (!isDamaged || this.clone.madeAt !== madeAt) return;
    this.#running = this.#run({ isDamaged });
    await this.#running;
  }

  async #run({ isDamaged }: { isDamaged: boolean }): Promise<void> {
    try {
      await this.clone.fetch(this.#stop.signal, { isDamaged });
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
