import type { Head } from "../git/refs.ts";
import type { BlobStore, IndexReader } from "../store/store.ts";
import { hashOf, ingest, type Wanted } from "./ingest.ts";
import type { ScannedFile, Scanner } from "./scan.ts";
import { Tracker, type TrackerContext } from "./tracker.ts";
import { type FileState, View } from "./view.ts";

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
  #indexed: ReadonlyMap<string, ScannedFile> | undefined;
  #waitingFor: Tracker | undefined;
  /** The committed view that `view` was built on. */
  #base: View | undefined;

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
    const head = await this.#source.head();
    const [branch, commit = ""] = [head.branch, head.commit];
    let view = this.view;
    let base: View | undefined;
    if (commit && this.#source.committed) {
      this.#waitingFor = this.#source.committed(head);
      base = await this.#waitingFor.update().finally(() => {
        this.#waitingFor = undefined;
      });
      // With another snapshot, the blob ids known so far may no longer hold.
      if (base !== this.#base) view = undefined;
    }
    // A file that is saved between its scan and its reading is missing from that attempt.
    for (let attempt = 1; ; attempt++) {
      const files = await this.#source.scanner.scan(this.context.signal);
      if (view && files === this.#indexed && view.branch === branch && view.commit === commit) return view;
      view = await this.#index(files, { branch, commit }, view);
      const isWhole = view.states.size === files.size;
      this.#indexed = isWhole ? files : undefined;
      if (!isWhole && attempt < MAX_ATTEMPTS) continue;
      this.#base = base;
      return view;
    }
  }

  async #index(files: ReadonlyMap<string, ScannedFile>, head: Pick<View, "branch" | "commit">, before?: View) {
    const { store, scanner } = this.#source;
    const read = async (batch: Wanted[]) => {
      const contents = new Map<string, Uint8Array>();
      for (const { path, hash } of batch) {
        const bytes = scanner.read(path, hash);
        if (bytes) contents.set(hash, bytes);
      }
      return contents;
    };
    const states = new Map<string, FileState>();
    const readable: Wanted[] = [];
    for (const [path, file] of files) {
      if ("reason" in file) states.set(path, file.reason);
      else readable.push({ path, ...file });
    }
    for (const { path, hash } of readable) {
      const known = before?.states.get(path);
      if (typeof known === "object" && hashOf(known) === hash) states.set(path, known);
    }
    const wanted = readable.filter(({ path }) => !states.has(path));
    const draft = { reader: store, ...head, states, total: files.size };
    this.begin(draft);
    await ingest(wanted, {
      store,
      read,
      signal: this.context.signal,
      analyse: this.context.analyse,
      onStored: ({ path }, blob) => {
        states.set(path, blob);
        this.context.onChange();
      },
    });
    return new View(draft, before);
  }
}
