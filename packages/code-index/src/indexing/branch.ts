import { setTimeout as sleep } from "node:timers/promises";
import { exclusionByPath, SKIP } from "../files/exclusions.ts";
import type { GitFolder } from "../git/locate.ts";
import { listTree, readBlobs, type TreeEntry } from "../git/objects.ts";
import type { BranchRecord, RepositoryStore, SnapshotVersion } from "../store/store.ts";
import { Draft } from "./draft.ts";
import { blobKey, ingest, type Wanted } from "./ingest.ts";
import { Tracker, type TrackerContext } from "./tracker.ts";
import { View } from "./view.ts";

export interface BranchSource {
  branch: string;
  folder: GitFolder;
  store: RepositoryStore;
  /** Where the branch is now. Rejects if it is gone. */
  tip(): Promise<SnapshotVersion>;
  /** An open view of the same store to begin from, so that a commit costs only what differs from it. */
  similar(): View | undefined;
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
    if (!record?.version) return undefined;
    if (this.view?.commit === record.version.commit && this.#stamps.get(this.view) === record.stamp) return this.view;
    const snapshot = await this.#source.store.snapshot(this.#name, this.context.signal);
    if (!snapshot) return undefined;
    const draft = this.#draftOf(snapshot.commit, snapshot.files);
    for (const { path, state } of snapshot.files) draft.set(path, state);
    const view = draft.view();
    this.#stamps.set(view, record.stamp);
    return view;
  }

  async #index(tip: SnapshotVersion, signal: AbortSignal): Promise<View> {
    const { store, folder } = this.#source;
    await store.markBehind(this.#name, signal);
    const tree = await listTree(folder, tip.commit, signal);
    const draft = this.#draftOf(tip.commit, tree);
    const wanted: Wanted[] = [];
    for (const entry of tree) {
      const { path, hash, size = 0 } = entry;
      const reason = exclusionOf(entry);
      if (reason) {
        draft.set(path, reason);
        continue;
      }
      if (draft.has(path, blobKey(hash, path))) continue;
      draft.expect(path);
      wanted.push({ path, hash, size });
    }
    this.begin(draft);
    const read = (files: Wanted[]) => readBlobs(folder, [...new Set(files.map(({ hash }) => hash))], signal);
    await ingest(wanted, { ...this.context, signal, store, draft, read });
    for (const path of [...draft.awaited]) draft.set(path, SKIP.unreadable);
    const view = draft.view();
    await store.publish(this.#name, { ...tip, files: view.entries() }, signal);
    this.#stamps.set(view, (await store.branch(this.#name, signal))?.stamp);
    return view;
  }

  /** A draft that has no paths but these. */
  #draftOf(commit: string, files: { path: string }[]): Draft {
    const { store, branch, similar } = this.#source;
    const base = similar() ?? View.empty(store);
    const draft = new Draft(base, { branch, commit });
    const kept = new Set(files.map(({ path }) => path));
    for (const path of [...base.paths, ...base.skipped.keys()]) if (!kept.has(path)) draft.set(path, undefined);
    return draft;
  }
}

function exclusionOf({ kind, path, size }: TreeEntry): string | undefined {
  if (kind === "symlink") return SKIP.symlink;
  if (kind === "submodule") return SKIP.nested;
  return exclusionByPath(path, size ?? 0) ?? (size === undefined ? SKIP.unreadable : undefined);
}

/** Whether the stored snapshot is of this commit, or of one that another instance saw later. */
export function covers(record: BranchRecord | undefined, tip: SnapshotVersion): boolean {
  if (!record?.version) return false;
  if (record.version.commit === tip.commit) return record.state === "completed";
  return record.version.seenAt > tip.seenAt;
}
