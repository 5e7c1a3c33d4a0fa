import { messageOf } from "@docent/common/errors";
import type { Embedder, Embeddings } from "@docent/retrieval/embeddings";
import { fillVectors } from "../indexing/vectors.ts";
import { Scope } from "../store/scope.ts";
import type { RepositoryStore } from "../store/store.ts";

const RETRY_MS = 30_000;

interface FillerContext {
  embeddings: Embeddings;
  onChange(): void;
  giveWay(): Promise<void>;
}

/** Makes the vectors of one repository in one store, behind the answers. */
export class VectorFiller {
  readonly store: RepositoryStore;
  /** In chunks, while some lack a vector. */
  progress: { done: number; total: number } | undefined;
  readonly #context: FillerContext;
  readonly #stop = new AbortController();
  #wanted = Scope.EMPTY;
  #filled: { model: string; scope: Scope } | undefined;
  #running: Promise<void> | undefined;
  #retry: NodeJS.Timeout | undefined;

  constructor(store: RepositoryStore, context: FillerContext) {
    this.store = store;
    this.#context = context;
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** How many chunks lack a vector of this model, or undefined before that has been counted. */
  missing(model: string): number | undefined {
    if (this.progress) return this.progress.total - this.progress.done;
    return this.#filled?.model === model ? 0 : undefined;
  }

  /** Adds blobs to those that need vectors, and makes them. Never rejects: after a failure it tries again by itself. */
  fill(added = Scope.EMPTY): Promise<void> {
    this.#wanted = this.#wanted.plus(added);
    this.#running ??= this.#fill().finally(() => this.#context.onChange());
    return this.#running;
  }

  async close(): Promise<void> {
    this.#stop.abort();
    clearTimeout(this.#retry);
    await this.#running;
  }

  async #fill(): Promise<void> {
    clearTimeout(this.#retry);
    try {
      // The query whose edit brought this about goes first.
      await this.#context.giveWay();
      const embedder = this.#context.embeddings.current();
      while (embedder && this.#lacking(embedder).size > 0) await this.#fillOnce(embedder);
    } catch (error) {
      if (this.#stop.signal.aborted) return;
      console.error(`Vectors will be tried again: ${messageOf(error)}`);
      this.#retry = setTimeout(() => void this.fill(), RETRY_MS).unref();
    } finally {
      this.#running = undefined;
    }
  }

  #lacking({ id }: Embedder): Scope {
    return this.#filled?.model === id ? this.#wanted.minus(this.#filled.scope) : this.#wanted;
  }

  async #fillOnce(embedder: Embedder): Promise<void> {
    const { onChange, giveWay } = this.#context;
    const wanted = this.#wanted;
    const onProgress = (done: number, total: number) => {
      this.progress = { done, total };
      onChange();
    };
    await fillVectors(this.#lacking(embedder), { store: this.store, embedder, onProgress, giveWay }, this.#stop.signal);
    this.progress = undefined;
    this.#filled = { model: embedder.id, scope: wanted };
  }
}
