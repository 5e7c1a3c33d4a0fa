import { ANALYSIS } from "../indexing/ingest.ts";
import type { View } from "../indexing/view.ts";
import { workingTreeRecord } from "../indexing/working-tree.ts";
import { mirrorBlob } from "../store/overlay.ts";
import type { Repository } from "./repository.ts";
import { isFolder } from "./source.ts";

const saved = new WeakSet<View>();

/** Records which blobs the working tree uses, so that they outlast a restart, and frees those that nothing uses. */
export async function tidy(repository: Repository, sharingItsIndex: () => Repository[]): Promise<void> {
  const { source, commits, local } = repository.parts;
  const view = repository.workingTree?.view;
  if (view && !saved.has(view)) {
    const { files, skipped } = view.entries();
    const overlaid = files.flatMap(({ path, blob }) => (blob.id < 0 ? [{ path, blob: mirrorBlob(blob) }] : []));
    const version = { commit: view.commit, seenAt: 0, analysis: ANALYSIS };
    const snapshot = { ...version, files: commits === local ? files : overlaid, skipped };
    await local.store.publish(workingTreeRecord(source.location), snapshot);
    saved.add(view);
  }
  for (const { name } of await local.store.branches()) {
    if (name.startsWith(":") && !isFolder(name.slice(1))) await local.store.forget(name);
  }
  const inUse = (sign: number) => () => {
    const trackers = sharingItsIndex().flatMap((other) => other.trackers);
    if (trackers.some((tracker) => tracker.isUpdating)) return undefined;
    return new Set(trackers.flatMap((tracker) => [...(tracker.view?.blobs ?? [])].map((id) => id * sign)));
  };
  await commits.collect(inUse(1));
  if (local !== commits) await local.collect(inUse(-1));
}
