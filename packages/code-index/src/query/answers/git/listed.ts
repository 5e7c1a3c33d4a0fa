import { exclusionByPath, SKIP } from "../../../files/exclusions.ts";
import { changesBetween, type FileChange } from "../../../git/changes.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { kindOf } from "../../../git/objects.ts";
import { changesOnDisk } from "../../../git/uncommitted.ts";
import { hashOf } from "../../../indexing/ingest.ts";
import type { View } from "../../../indexing/view.ts";
import { count, some } from "../../hit.ts";
import type { Question } from "../question.ts";

/** The files of the question's scope in which its view differs from a commit. */
export async function changesSince(
  base: string | undefined,
  git: GitFolder,
  { session, isWorkingTree, pathFilter }: Question,
): Promise<FileChange[]> {
  const { view, signal } = session;
  const inScope = (changes: FileChange[]) => changes.filter(({ path }) => pathFilter.has(path));
  if (!isWorkingTree) return inScope(await changesBetween(git, base, view.commit, signal));

  const knownHash = (path: string) => {
    const blob = view.files.get(path);
    return blob && hashOf(blob);
  };
  return inScope(await changesOnDisk(git, base, knownHash, signal));
}

/** A file that is kept out of the index is kept out of diffs, even after it has been deleted. The gap counts them. */
export function withoutKeptOut<Change extends FileChange>(
  changes: Change[],
  view: View,
): { shown: Change[]; gaps: string[] } {
  const shown: Change[] = [];
  const keptOut = new Map<string, string>();
  for (const change of changes) {
    const reason = whyKeptOut(change, view);
    if (reason) keptOut.set(change.path, reason);
    else shown.push(change);
  }
  if (keptOut.size === 0) return { shown, gaps: [] };
  const named = [...keptOut].filter(([, why]) => why !== SKIP.secret).map(([path, why]) => `${path} (${why})`);
  const secrets = keptOut.size - named.length;
  const list = some(named);
  const parts = [secrets > 0 ? count(secrets, "secret") : "", list].filter(Boolean).join(", ");
  return { shown, gaps: [`Changed, but left out as the index leaves them out: ${parts}. Git itself lists them.`] };
}

function whyKeptOut({ path, before, after }: FileChange, view: View): string | undefined {
  const kinds = [before, after].map((version) => version && kindOf(version.mode));
  const reason = exclusionByPath(path, 0) ?? view.skipped.get(path);
  if (reason) return reason;
  if (kinds.includes("submodule")) return SKIP.nested;
  if (kinds.includes("symlink")) return SKIP.symlink;
  const isOnlyOnDisk = after !== undefined && after.hash === undefined;
  return isOnlyOnDisk && !view.files.has(path) ? "not indexed" : undefined;
}
