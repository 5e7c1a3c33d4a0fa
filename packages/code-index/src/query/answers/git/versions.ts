import type { StructuredPatchHunk } from "diff";
import { exclusionByContent, MAX_FILE_BYTES, SKIP } from "../../../files/exclusions.ts";
import type { FileChange, FileVersion } from "../../../git/changes.ts";
import { LFS } from "../../../git/filters.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { blobSizes, readBlobs } from "../../../git/objects.ts";
import { sourceText } from "../../../indexing/analyse.ts";
import type { Session } from "../../session.ts";
import { hunksOf, MAX_DIFFERING_LINES, textOfLines } from "./hunks.ts";

/** Why there is nothing to compare. */
export interface Obstacle {
  problem: string;
}

export interface Diff {
  old: string;
  changed: string;
  hunks: StructuredPatchHunk[];
}

export interface Compared<Change> {
  change: Change;
  diff: Diff | Obstacle;
  /** The file as the view has it, if it does. */
  current: string | undefined;
}

/** Reads both versions of each changed file, and compares them. */
export async function compareVersions<Change extends FileChange>(
  changes: Change[],
  git: GitFolder,
  session: Session,
): Promise<Compared<Change>[]> {
  const stored = await readTexts(changes, git, session.signal);
  const compared: Compared<Change>[] = [];
  for (const change of changes) {
    const current = session.view.files.has(change.path) ? textOfLines(await session.lines(change.path)) : undefined;
    compared.push({ change, diff: diffOf(change, stored, current ?? ""), current });
  }
  return compared;
}

/** By hash. */
async function readTexts(changes: FileChange[], git: GitFolder, signal: AbortSignal) {
  const hashes = changes.flatMap(({ before, after }) => [before?.hash ?? [], after?.hash ?? []].flat());
  const sizes = await blobSizes(git, [...new Set(hashes)], signal);
  const texts = new Map<string, string | Obstacle>();
  for (const [hash, size] of sizes) if (size > MAX_FILE_BYTES) texts.set(hash, { problem: SKIP.tooLarge });
  const small = [...sizes.keys()].filter((hash) => !texts.has(hash));
  for (const [hash, bytes] of await readBlobs(git, small, signal)) {
    const text = sourceText(bytes);
    const problem = exclusionByContent(text);
    texts.set(hash, problem ? { problem } : text);
  }
  return texts;
}

function diffOf(change: FileChange, stored: Map<string, string | Obstacle>, onDisk: string): Diff | Obstacle {
  if (change.filter === LFS) return { problem: "kept in Git LFS" };
  const textOf = (version: FileVersion | undefined) => {
    if (!version) return "";
    if (!version.hash) return onDisk;
    return stored.get(version.hash) ?? { problem: "not fetched into this clone" };
  };
  const old = textOf(change.before);
  const changed = textOf(change.after);
  if (typeof old !== "string") return old;
  if (typeof changed !== "string") return changed;
  const hunks = hunksOf(old, changed, 1);
  return hunks ? { old, changed, hunks } : { problem: `over ${MAX_DIFFERING_LINES} lines differ` };
}
