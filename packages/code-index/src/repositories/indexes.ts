import { rmSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "@docent/common/paths";
import type { Embeddings } from "@docent/retrieval/embeddings";
import { Clone } from "../git/clone.ts";
import type { GitFolder } from "../git/locate.ts";
import type { Precedence } from "../indexing/precedence.ts";
import type { Stores } from "../store/open.ts";
import type { RepositoryStore } from "../store/store.ts";
import { Fetcher } from "./fetcher.ts";
import { identityOf } from "./identity.ts";
import { VectorFiller } from "./vector-filler.ts";

export interface IndexesOptions {
  /** Where the code index keeps its files. */
  folder: string;
  stores: Stores;
  embeddings: Embeddings;
  precedence: Precedence;
  fetchIntervalMs: number;
  onChange(): void;
}

/** What the branches, worktrees and subfolders of one repository have in common. */
export interface Index {
  commits: VectorFiller;
  /** The same as `commits` unless there is a team database. */
  local: VectorFiller;
  fetcher: Fetcher | undefined;
}

/** The open indexes and clones, by store key. */
export class Indexes {
  readonly #options: IndexesOptions;
  readonly #open = new Map<string, Index>();

  constructor(options: IndexesOptions) {
    this.#options = options;
    options.embeddings.onChange(() => {
      for (const filler of this.#fillers()) void filler.fill();
    });
  }

  get isBusy(): boolean {
    return this.#fillers().some((filler) => filler.isBusy);
  }

  async open(key: string, origin: { url?: string; folder?: GitFolder }, signal: AbortSignal): Promise<Index> {
    const { stores, embeddings, precedence, onChange, fetchIntervalMs } = this.#options;
    const { url, folder } = origin;
    const own = await stores.local.repository(key, signal);
    const isTeams = (url !== undefined || folder !== undefined) && stores.commits !== stores.local;
    const identity = isTeams && folder ? await identityOf(folder, signal) : undefined;
    const team = isTeams ? await stores.commits.repository(key, signal, identity) : undefined;
    const known = this.#open.get(key);
    if (known) return known;

    const giveWay = () => precedence.giveWay(key);
    const fillerOf = (store: RepositoryStore) => new VectorFiller(store, { embeddings, onChange, giveWay });
    const local = fillerOf(own);
    const fetcher =
      url === undefined ? undefined : new Fetcher(new Clone(url, this.#cloneFolder(key)), fetchIntervalMs);
    const index = { local, commits: team ? fillerOf(team) : local, fetcher };
    this.#open.set(key, index);
    return index;
  }

  async close(key: string): Promise<void> {
    const { stores } = this.#options;
    const index = this.#open.get(key);
    this.#open.delete(key);
    const closing = [index?.commits.close(), index?.local.close(), index?.fetcher?.close()];
    stores.local.release(key);
    stores.commits.release(key);
    await Promise.all(closing);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((key) => this.close(key)));
  }

  async drop(key: string): Promise<void> {
    const { stores } = this.#options;
    await this.close(key);
    await stores.local.drop(key);
    rmSync(this.#cloneFolder(key), { recursive: true, force: true, maxRetries: 3 });
    if (stores.commits !== stores.local) await stores.commits.drop(key);
  }

  #fillers(): VectorFiller[] {
    return [...new Set([...this.#open.values()].flatMap(({ commits, local }) => [commits, local]))];
  }

  #cloneFolder(key: string): string {
    return join(this.#options.folder, "clones", shortHash(key));
  }
}
