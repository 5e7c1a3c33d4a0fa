import { setImmediate as yieldThread } from "node:timers/promises";
import { isCommitId } from "../git/refs.ts";
import type { View } from "../indexing/view.ts";
import { workingTreeRecord } from "../indexing/working-tree.ts";
import { localPart, splitScope } from "../store/overlay.ts";
import { Scope } from "../store/scope.ts";
import type { RepositoryStore } from "../store/store.ts";
import type { Repository } from "./repository.ts";
import { isFolder } from "./source.ts";

/** Long enough for every query on an old snapshot to end, and for a checkout to be undone at no cost. */
const GRACE_MS = 3_600_000;

const saved = new WeakSet<View>();

/** Records which blobs the working tree uses, so that they outlast a restart, and frees those that nothing uses. */
export async function collectGarbage(
  repository: Repository,
  sharingItsIndex: () => Repository[],
  signal: AbortSignal,
): Promise<void> {
  const { commits, local } = repository.parts;
  await saveWorkingTree(repository, signal);
  for (const { name } of await local.store.branches(signal)) {
    const isGone = name.startsWith(":") && !isFolder(name.slice(1));
    const [branch = ""] = name.split(":");
    const isClosedCommit = isCommitId(branch) && !sharingItsIndex().some((other) => other.hasOpen(branch));
    if (isGone || isClosedCommit) await local.store.forget(name, signal);
  }
  const sweep = async (store: RepositoryStore, part: "team" | "local") => {
    for (let used = blobsInUse(sharingItsIndex()); used; used = blobsInUse(sharingItsIndex())) {
      if ((await store.collect({ keep: splitScope(used)[part], graceMs: GRACE_MS }, signal)) === 0) return;
      await yieldThread();
    }
  };
  await sweep(commits.store, "team");
  if (local !== commits) await sweep(local.store, "local");
}

async function saveWorkingTree({ workingTree, parts }: Repository, signal: AbortSignal): Promise<void> {
  const view = workingTree?.view;
  if (!view || saved.has(view)) return;
  const whole = { commit: view.commit, seenAt: 0, files: view.entries() };
  const snapshot = parts.commits === parts.local ? whole : localPart(whole);
  await parts.local.store.publish(workingTreeRecord(parts.source.location), snapshot, signal);
  saved.add(view);
}

/** Undefined while an update may be taking up more. */
function blobsInUse(repositories: Repository[]): Scope | undefined {
  const trackers = repositories.flatMap((repository) => repository.trackers);
  if (trackers.some((tracker) => tracker.isUpdating)) return undefined;
  return trackers.reduce((scope, { view }) => scope.plus(view?.scope ?? Scope.EMPTY), Scope.EMPTY);
}
