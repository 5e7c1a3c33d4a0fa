import { parsePatch, type StructuredPatchHunk } from "diff";
import { COMMIT_FORMAT, type Commit, commitOf, type Range, revisionsOf } from "./history.ts";
import type { GitFolder } from "./locate.ts";
import { readGit } from "./read.ts";
import { GitError } from "./run.ts";

/** Lines of a file, as one commit has them. */
export interface Span {
  path: string;
  start: number;
  end: number;
}

/** A commit that changed some lines, with its diff of those lines alone. */
export interface LineChange extends Omit<Commit, "changes"> {
  /** The file's path after the commit, and before it if it was there. Both start at the top of the repository. */
  path: string;
  oldPath: string | undefined;
  hunks: StructuredPatchHunk[];
}

export interface LineHistory {
  changes: LineChange[];
  /** Set where git met an object that the clone lacks, so that earlier changes are unknown. */
  stop?: GitError;
}

/** A line of a diff begins with a sign or a space, and a message holds no NUL, so only a mark begins with one. */
const MARK = "\0";
const PLAIN_DIFF = ["--no-color", "--no-ext-diff", "--no-textconv", "--find-renames", "--encoding=UTF-8"];

/** Every commit that changed a span, the latest first. Git follows the lines through edits and renames of their file. */
export async function lineHistory(
  folder: GitFolder,
  range: Range,
  { path, start, end }: Span,
  signal: AbortSignal,
): Promise<LineHistory> {
  const format = `--format=%x00${COMMIT_FORMAT}%n%x00`;
  const args = ["log", ...PLAIN_DIFF, format, `-L${start},${end}:${path}`, ...revisionsOf(range)];
  try {
    return { changes: changesIn(await readGit(folder, args, { signal }), path) };
  } catch (error) {
    if (!(error instanceof GitError && error.lacksObject)) throw error;
    return { changes: changesIn(error.output, path), stop: error };
  }
}

function changesIn(log: Buffer, path: string): LineChange[] {
  const fields = `\n${log}`.split(`\n${MARK}`).slice(1);
  const changes: LineChange[] = [];
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const commit = commitOf(fields[at] ?? "");
    const [patch] = parsePatch(fields[at + 1] ?? "").filter(({ hunks }) => hunks.length > 0);
    const paths = { path: withoutPrefix(patch?.newFileName) ?? path, oldPath: withoutPrefix(patch?.oldFileName) };
    // Git lists a merge only if its lines differ from those of every parent, and gives no diff for it.
    if (patch || commit.parents.length > 1) changes.push({ ...commit, ...paths, hunks: patch?.hunks ?? [] });
  }
  return changes;
}

const withoutPrefix = (name = ""): string | undefined => /^[ab]\/(.+)/s.exec(name)?.[1];
