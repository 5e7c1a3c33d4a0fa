import { rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@docent/common/errors";
import { statOf } from "@docent/common/file-stamp";
import { shortHash } from "@docent/common/paths";
import type { Embeddings } from "@docent/retrieval/embeddings";
import { Clone } from "../git/clone.ts";
import { type GitFolder, locate, workingTreeOf } from "../git/locate.ts";
import type { Analyser } from "../indexing/analyse.ts";
import { workingTreeRecord } from "../indexing/working-tree.ts";
import type { Stores } from "../store/open.ts";
import { Fetcher } from "./fetcher.ts";
import { identityOf } from "./identity.ts";
import { Ledger, type LedgerEntry } from "./ledger.ts";
import { Repository } from "./repository.ts";
import { assertIndexable, folderSource, idOf, isFolder, keyOfUrl, type Source } from "./source.ts";
import { tidy } from "./tidy.ts";
import { Upkeep } from "./upkeep.ts";

export interface LibraryOptions {
  folder: string;
  stores: Stores;
  embeddings: Embeddings;
  analyse: Analyser;
  fetchIntervalMs: number;
  onChange(): void;
}

interface Slot {
  /** Changes when the folder gains or loses its git. */
  identity: string;
  opening: Promise<Repository>;
  repository?: Repository;
  stop: AbortController;
  tidyTimer?: NodeJS.Timeout;
}

/** What the branches, worktrees and subfolders of one repository have in common. */
interface Shared {
  commits: Upkeep;
  local: Upkeep;
  fetcher?: Fetcher;
}

const TIDY_DELAY_MS = 2000;

/** The repositories that are open, and the disk space of all that have been. */
export class Library {
  readonly ledger: Ledger;
  readonly #options: LibraryOptions;
  readonly #slots = new Map<string, Slot>();
  readonly #shared = new Map<string, Shared>();

  constructor(options: LibraryOptions) {
    this.#options = options;
    this.ledger = new Ledger(join(options.folder, "repositories.json"));
    options.embeddings.onChange(() => {
      for (const upkeep of this.#upkeeps()) void upkeep.fill();
    });
  }

  get isBusy(): boolean {
    const isUpdating = this.#all().some(({ trackers }) => trackers.some((tracker) => tracker.isIndexing));
    return isUpdating || this.#upkeeps().some((upkeep) => upkeep.isBusy);
  }

  visited(): Source[] {
    const folders = this.ledger.entries.filter(({ configured }) => !configured).map(({ location }) => location);
    return [...new Set(folders)].filter(isFolder).map(folderSource);
  }

  ifOpen(source: Source): Repository | undefined {
    return this.#slots.get(idOf(source))?.repository;
  }

  async open(source: Source): Promise<Repository> {
    if (source.url === undefined) assertIndexable(source);
    const tree = source.url === undefined ? workingTreeOf(source.location) : undefined;
    const identity = tree ? `${tree}:${statOf(join(tree, ".git"))?.ino}` : "";
    const id = idOf(source);
    const known = this.#slots.get(id);
    if (known?.identity === identity) return known.opening;
    this.#shut(id);
    const stop = new AbortController();
    const slot: Slot = { identity, stop, opening: this.#open(source, stop.signal, () => this.#afterIndexing(slot)) };
    this.#slots.set(id, slot);
    try {
      slot.repository = await slot.opening;
      return slot.repository;
    } catch (error) {
      if (this.#slots.get(id) === slot) this.#slots.delete(id);
      throw error;
    }
  }

  /** Frees these repositories, but not an index or a clone that another still uses. */
  async remove(entries: LedgerEntry[]): Promise<void> {
    const { stores } = this.#options;
    const others = this.ledger.entries.filter((entry) => !entries.includes(entry));
    for (const entry of entries) {
      const { storeKey, location } = entry;
      this.#shut(idOf(entry));
      if (others.some((other) => other.storeKey === storeKey)) {
        await (await stores.local.repository(storeKey)).forget(workingTreeRecord(location));
        continue;
      }
      await this.#release(storeKey);
      await stores.local.drop(storeKey);
      rmSync(this.#cloneFolder(storeKey), { recursive: true, force: true, maxRetries: 3 });
      if (stores.commits !== stores.local) await stores.commits.drop(storeKey);
    }
    this.ledger.remove(entries);
  }

  async close(): Promise<void> {
    for (const id of [...this.#slots.keys()]) this.#shut(id);
    await Promise.all([...this.#shared.keys()].map((key) => this.#release(key)));
  }

  async #open(source: Source, signal: AbortSignal, onIndexed: () => void): Promise<Repository> {
    const { folder, analyse, onChange, fetchIntervalMs } = this.#options;
    const { name, location, url, configured } = source;
    const located = url === undefined ? await locate(location, signal) : undefined;
    const storeKey = url === undefined ? `folder:${located?.commonDir ?? location}` : keyOfUrl(url);
    this.ledger.add({ name, location, storeKey, configured, openedAt: Date.now() });
    const shared = await this.#share(storeKey, url !== undefined, located, signal);
    if (url !== undefined) shared.fetcher ??= new Fetcher(new Clone(url, this.#cloneFolder(storeKey)), fetchIntervalMs);
    const { commits, local, fetcher } = shared;
    const git = fetcher?.folder ?? located;
    const parts = { source, storeKey, git, fetcher, commits, local, scratch: join(folder, "empty.git") };
    return new Repository(parts, { analyse, signal, onChange, onIndexed });
  }

  async #share(key: string, isClone: boolean, folder: GitFolder | undefined, signal: AbortSignal): Promise<Shared> {
    const { stores, embeddings, onChange } = this.#options;
    const own = await stores.local.repository(key, signal);
    const isTeams = (isClone || folder !== undefined) && stores.commits !== stores.local;
    const team =
      isTeams && (await stores.commits.repository(key, signal, folder && (await identityOf(folder, signal))));
    const local = new Upkeep(own, embeddings, onChange);
    const shared = this.#shared.get(key) ?? { local, commits: team ? new Upkeep(team, embeddings, onChange) : local };
    this.#shared.set(key, shared);
    return shared;
  }

  #afterIndexing(slot: Slot): void {
    const { repository } = slot;
    if (!repository || slot.stop.signal.aborted) return;
    const { commits, local, storeKey, fetcher } = repository.parts;
    void commits.fill();
    if (local !== commits && !fetcher) void local.fill();
    clearTimeout(slot.tidyTimer);
    slot.tidyTimer = setTimeout(() => {
      const sharing = () => this.#all().filter(({ parts }) => parts.storeKey === storeKey);
      tidy(repository, sharing).catch((error) => console.error(`Tidying an index failed: ${messageOf(error)}`));
    }, TIDY_DELAY_MS).unref();
  }

  #shut(id: string): void {
    const slot = this.#slots.get(id);
    slot?.stop.abort(new Error("The repository was closed. Ask again."));
    clearTimeout(slot?.tidyTimer);
    this.#slots.delete(id);
  }

  async #release(storeKey: string): Promise<void> {
    const shared = this.#shared.get(storeKey);
    this.#shared.delete(storeKey);
    await Promise.all([shared?.commits.close(), shared?.local.close(), shared?.fetcher?.close()]);
  }

  #all(): Repository[] {
    return [...this.#slots.values()].flatMap(({ repository }) => repository ?? []);
  }

  #upkeeps(): Upkeep[] {
    return [...new Set([...this.#shared.values()].flatMap(({ commits, local }) => [commits, local]))];
  }

  #cloneFolder(storeKey: string): string {
    return join(this.#options.folder, "clones", shortHash(storeKey));
  }
}
