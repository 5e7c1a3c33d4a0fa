import { SKIP } from "../files/exclusions.ts";
import type { Head } from "../git/refs.ts";
import type { BlobStore, IndexReader } from "../store/store.ts";
import type { Scanner } from "../watching/scanner.ts";
import { Draft } from "./draft.ts";
import { ingest, type Wanted } from "./ingest.ts";
import { Tracker, type TrackerContext } from "./tracker.ts";
import { View } from "./view.ts";

export interface WorkingTreeSource {
  scanner: Scanner;
  store: BlobStore & IndexReader;
  head(): Promise<Head>;
  /** With a team database: the checked-out commit, which goes there first so that only the rest stays local. */
  committed?(head: Head): Tracker;
}

const MAX_ATTEMPTS = 3;

/** The name under which a working tree is stored among the branches. No ref's name begins with a colon. */
export const workingTreeRecord = (folder: string): string => `:${folder}`;

/** Follows the files of a folder as they are on disk. */
export class WorkingTreeTracker extends Tracker {
  readonly #source: WorkingTreeSource;
  /** The paths that have changed since `view` was made. */
  #changed = new Set<string>();
  #waitingFor: Tracker | undefined;
  /** The committed view that `view` was built on. */
  #committed: View | undefined;

  constructor(source: WorkingTreeSource, context: TrackerContext) {
    super(context);
    this.#source = source;
    context.signal.addEventListener("abort", () => source.scanner.close());
  }

  override progress(): { done: number; total: number } {
    return this.#waitingFor?.progress() ?? super.progress();
  }

  override partial(): View | undefined {
    return this.#waitingFor?.partial() ?? super.partial();
  }

  protected async refresh(): Promise<View> {
    const { scanner, store } = this.#source;
    const head = await this.#source.head();
    const heading = { branch: head.branch, commit: head.commit ?? "" };
    const committed = await this.#indexCommit(head);
    await this.#scan();
    // With another snapshot in the team's database, the blob ids known so far may no longer hold.
    const before = committed === this.#committed && !this.view?.isWasteful ? this.view : undefined;
    const isSameHead = before?.branch === heading.branch && before.commit === heading.commit;
    if (before && isSameHead && this.#changed.size === 0) return before;

    const draft = new Draft(before ?? View.empty(store), heading);
    await this.#index([...(before ? this.#changed : scanner.paths())], draft);
    // A file that is saved between its scan and its reading is still awaited.
    for (let attempt = 2; draft.awaited.size > 0 && attempt <= MAX_ATTEMPTS; attempt++) {
      const changed = await this.#scan();
      await this.#index([...new Set([...changed, ...draft.awaited])], draft);
    }
    this.#changed = new Set(draft.awaited);
    this.#committed = committed;
    for (const path of this.#changed) draft.set(path, SKIP.changing);
    return draft.view();
  }

  async #indexCommit(head: Head): Promise<View | undefined> {
    if (!head.commit || !this.#source.committed) return undefined;
    this.#waitingFor = this.#source.committed(head);
    try {
      return await this.#waitingFor.update();
    } finally {
      this.#waitingFor = undefined;
    }
  }

  /** What a scan finds is remembered until a view has it, since an update may fail. */
  async #scan(): Promise<Set<string>> {
    const changed = await this.#source.scanner.scan(this.context.signal);
    for (const path of changed) this.#changed.add(path);
    return changed;
  }

  async #index(paths: string[], draft: Draft): Promise<void> {
    const { store, scanner } = this.#source;
    const wanted: Wanted[] = [];
    for (const path of paths) {
      const file = scanner.fileAt(path);
      if (typeof file === "object") {
        draft.expect(path);
        wanted.push({ path, ...file });
      } else draft.set(path, file);
    }
    this.begin(draft);
    await ingest(wanted, { ...this.context, store, draft, read: async (batch) => this.#read(batch) });
  }

  #read(files: Wanted[]): Map<string, Uint8Array> {
    const contents = new Map<string, Uint8Array>();
    for (const { path, hash } of files) {
      const bytes = this.#source.scanner.read(path, hash);
      if (bytes) contents.set(hash, bytes);
    }
    return contents;
  }
}
