import type { GitFolder } from "./locate.ts";
import { emptyTree } from "./objects.ts";
import { readGit } from "./read.ts";
import { fieldsOf } from "./run.ts";

export interface FileVersion {
  mode: string;
  /** Undefined for content that is only on disk. */
  hash: string | undefined;
}

export interface FileChange {
  path: string;
  /** Undefined where the file does not exist. */
  before: FileVersion | undefined;
  after: FileVersion | undefined;
  /** The filter, such as `lfs`, through which git would pass the content on disk before it compares. */
  filter?: string;
  /** Set where only that filter could tell whether the file has changed at all. */
  isUndecided?: boolean;
}

/** Raw output compares hashes alone, so no diff driver runs and no blob is read. */
export const RAW = ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-textconv", "--relative"];

const isZero = (digits: string) => /^0+$/.test(digits);

/** One entry of raw output, such as `:100644 100755 <hash> <hash> M`. */
export function parseChange(entry: string, path: string): FileChange {
  const [oldMode = "", newMode = "", oldHash = "", newHash = ""] = entry.slice(1).split(" ");
  const version = (mode: string, hash: string) =>
    isZero(mode) ? undefined : { mode, hash: isZero(hash) ? undefined : hash };
  return { path, before: version(oldMode, oldHash), after: version(newMode, newHash) };
}

export function parseChanges(output: Buffer): FileChange[] {
  const fields = fieldsOf(output);
  return fields.flatMap((entry, at) => (at % 2 === 0 ? [parseChange(entry, fields[at + 1] ?? "")] : []));
}

/** Without a base, every file is new. */
export async function changesBetween(
  folder: GitFolder,
  base: string | undefined,
  commit: string,
  signal?: AbortSignal,
): Promise<FileChange[]> {
  const from = base ?? (await emptyTree(folder, signal));
  return parseChanges(await readGit(folder, ["diff-tree", "-r", ...RAW, from, commit, "--"], { signal }));
}
