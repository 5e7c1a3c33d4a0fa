import type { RepositoryStatus } from "@docent/common/daemon/report";
import type { Repository } from "./repository.ts";
import type { Source } from "./source.ts";

/** The state of a repository's working tree or, for a clone, its default branch. */
export function statusOf({ name, location }: Source, repository?: Repository, failure?: string): RepositoryStatus {
  const tracker = repository?.main;
  const view = tracker?.view;
  const { done = 0, total = 0 } = tracker?.progress() ?? {};
  const error = failure ?? repository?.parts.fetcher?.error ?? tracker?.error;
  const skipped = countsOf(view?.skipped.values() ?? []);
  const stored = view ? undefined : repository?.recalled;
  const { branch, commit } = view ?? { branch: stored?.branch, commit: stored?.version?.commit };
  const staleSince = tracker?.staleSince ?? stored?.staleSince;
  const isKnown = view !== undefined || stored?.version !== undefined;
  return {
    name,
    location,
    ...(branch && { branch }),
    ...(commit && { commit }),
    state: !isKnown ? "pending" : staleSince === undefined ? "completed" : "stale",
    filesDone: done,
    filesTotal: total,
    ...(Object.keys(skipped).length > 0 && { skipped }),
    ...(staleSince !== undefined && { staleSince }),
    ...(error && { error }),
  };
}

function countsOf(reasons: Iterable<string>): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const reason of reasons) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}
