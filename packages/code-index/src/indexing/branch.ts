import { setTimeout as sleep } from "node:timers/promises";
import type { GitFolder } from "../git/locate.ts";
import { listTree, readBlobs } from "../git/objects.ts";
import type { BranchRecord, RepositoryStore, SnapshotVersion } from "../store/store.ts";
import { exclusionByPath, SKIP } from "./exclusions.ts";
import { ANALYSIS, ingest, type Wanted } from "./ingest.ts";
import { Tracker, type TrackerContext } from "./tracker.ts";
import { type FileState, View } from "./view.ts";

export type Tip = Pick<SnapshotVersion, "commit" | "seenAt">;

export interface BranchSource {
  branch: string;
  folder: GitFolder;
  store: RepositoryStore;
  /** Where the branch is now. Rejects if it is gone. */
  tip(): Promise<Tip>;
}

const CLAIM_RETRY_MS = 200;

/** A branch of a subfolder has other paths than that of the whole. No ref's name holds a colon. */
export const recordName = (branch: string, { prefix }: GitFolder): string => (prefix ? `${branch}:${prefix}` : branch);

/** Follows a branch by its whole tree and never by a diff, so it needs nothing of the commit that was there before. */
export class BranchTracker extends Tracker {
  readonly #source: BranchSource;
  readonly #name: string;
  /** Of the snapshot that each view shows. */
  readonly #stamps = new WeakMap<View, string | undefined>();

  constructor(source: BranchSource, context: TrackerContext) {
    super(context);
    this.#source = source;
    this.#name = recordName(source.branch, source.folder);
  }

  /** The old commit whole serves better than a part of the new. */
  override partial(): View | undefined {
    return this.view ?? super.partial();
  }

  protected async refresh(): Promise<View> {
    const { store } = this.#source;
    const { signal } = this.context;
    for (;;) {
      const tip = await this.#source.tip();
      const record = await store.branch(this.#name, signal);
      const stored = await this.#stored(record);
      if (stored && covers(record, tip)) return stored;
      this.view ??= stored;
      this.staleSince ??= record?.staleSince ?? Date.now();
      this.context.onChange();
      const claim = await store.claim(this.#name, signal);
      if (!claim) {
        await sleep(CLAIM_RETRY_MS, undefined, { signal });
        continue;
      }
      try {
        // Another instance may have finished just before the claim.
        if (!covers(await store.branch(this.#name, signal), tip)) {
          return await this.#index(tip, AbortSignal.any([signal, claim.lost]));
        }
      } finally {
        await claim.release();
      }
    }
  }

  async #stored(record: BranchRecord | undefined): Promise<View | undefined> {
    if (record?.version?.analysis !== ANALYSIS) return undefined;
    if (this.view?.commit === record.version.commit && this.#stamps.get(this.view) === record.stamp) return this.view;
    const { store, branch } = this.#source;
    const snapshot = await store.snapshot(this.#name, this.context.signal);
    if (!snapshot) return undefined;
    const states = new Map<string, FileState>(snapshot.files.map(({ path, blob }) => [path, blob]));
    for (const { path, reason } of snapshot.skipped) states.set(path, reason);
    const view = new View({ reader: store, branch, commit: snapshot.commit, states }, this.view);
    this.#stamps.set(view, record.stamp);
    return view;
  }

  async #index(tip: Tip, signal: AbortSignal): Promise<View> {
    const { store, folder, branch } = this.#source;
    await store.markBehind(this.#name, signal);
    const tree = await listTree(folder, tip.commit, signal);
    const states = new Map<string, FileState>();
    const readable: Wanted[] = [];
    for (const { path, kind, hash, size } of tree) {
      const reason =
        kind === "file" ? exclusionByPath(path, size ?? 0) : kind === "symlink" ? SKIP.symlink : SKIP.nested;
      if (reason || size === undefined) states.set(path, reason ?? SKIP.unreadable);
      else readable.push({ path, hash, size });
    }
    const read = (files: Wanted[]) => readBlobs(folder, [...new Set(files.map(({ hash }) => hash))], signal);
    const wanted = readable.filter(({ path }) => !states.has(path));
    const draft = { reader: store, branch, commit: tip.commit, states, total: tree.length };
    this.begin(draft);
    await ingest(wanted, {
      store,
      signal,
      analyse: this.context.analyse,
      read,
      onStored: ({ path }, blob) => {
        states.set(path, blob);
        this.context.onChange();
      },
    });
    for (const { path } of wanted) if (!states.has(path)) states.set(path, SKIP.unreadable);
    const view = new View(draft, this.view);
    await store.publish(this.#name, { ...tip, analysis: ANALYSIS, ...view.entries() }, signal);
    this.#stamps.set(view, (await store.branch(this.#name, signal))?.stamp);
    return view;
  }
}

/** Whether the stored snapshot is of this commit, or of one that another instance saw later. */
function covers(record: BranchRecord | undefined, tip: Tip): boolean {
  if (record?.version?.analysis !== ANALYSIS) return false;
  if (record.version.commit === tip.commit) return record.state === "completed";
  return record.version.seenAt > tip.seenAt;
}
