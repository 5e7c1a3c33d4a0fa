import { setImmediate as yieldThread } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import type { Embeddings } from "@docent/retrieval/embeddings";
import { fillVectors } from "../indexing/vectors.ts";
import type { RepositoryStore } from "../store/store.ts";

/** Long enough for every query on an old snapshot to end, and for a checkout to be undone at no cost. */
const GRACE_MS = 3_600_000;
const RETRY_MS = 30_000;

/** The work behind the answers, for one repository in one store: vectors, and freeing what nothing uses. */
export class Upkeep {
  readonly store: RepositoryStore;
  /** In chunks, while some lack a vector. */
  progress: { done: number; total: number } | undefined;
  readonly #embeddings: Embeddings;
  readonly #onChange: () => void;
  readonly #stop = new AbortController();
  #running: Promise<void> | undefined;
  #again = false;
  #retry: NodeJS.Timeout | undefined;
  #filledModel: string | undefined;

  constructor(store: RepositoryStore, embeddings: Embeddings, onChange: () => void) {
    this.store = store;
    this.#embeddings = embeddings;
    this.#onChange = onChange;
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** How many chunks lack a vector of this model, or undefined before that has been counted. */
  missing(model: string): number | undefined {
    if (this.progress) return this.progress.total - this.progress.done;
    return this.#filledModel === model ? 0 : undefined;
  }

  /** Never rejects: after a failure it tries again by itself. */
  fill(): Promise<void> {
    this.#again = true;
    this.#running ??= this.#fill().finally(() => {
      this.#running = undefined;
      this.#onChange();
    });
    return this.#running;
  }

  /** `keep` gives the blobs in use, or undefined while an update may be taking up more. */
  async collect(keep: () => ReadonlySet<number> | undefined): Promise<void> {
    for (let used = keep(); used; used = keep()) {
      if ((await this.store.collect({ keep: used, graceMs: GRACE_MS }, this.#stop.signal)) === 0) return;
      await yieldThread();
    }
  }

  async close(): Promise<void> {
    this.#stop.abort();
    clearTimeout(this.#retry);
    await this.#running;
  }

  async #fill(): Promise<void> {
    const { signal } = this.#stop;
    clearTimeout(this.#retry);
    try {
      for (let embedder = this.#embeddings.current(); embedder && this.#again; embedder = this.#embeddings.current()) {
        this.#again = false;
        const onProgress = (done: number, total: number) => {
          this.progress = { done, total };
          this.#onChange();
        };
        await fillVectors(this.store, embedder, onProgress, signal);
        this.progress = undefined;
        this.#filledModel = embedder.id;
      }
    } catch (error) {
      if (signal.aborted) return;
      console.error(`Vectors will be tried again: ${messageOf(error)}`);
      this.#retry = setTimeout(() => void this.fill(), RETRY_MS).unref();
    }
  }
}
