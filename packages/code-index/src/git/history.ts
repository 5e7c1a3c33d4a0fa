import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type FileChange, parseChange, RAW } from "./changes.ts";
import type { GitFolder } from "./locate.ts";
import { readGit } from "./read.ts";
import { fieldsOf, noneFound, textOf } from "./run.ts";

export interface Commit {
  id: string;
  parents: string[];
  date: string;
  author: string;
  subject: string;
  body: string;
  changes: FileChange[];
}

/** The commits up to `tip`, without those that `base` has or that are older than `since`. */
export interface Range {
  tip: string;
  base?: string;
  since?: string;
}

const START = "\u0001";

export const COMMIT_FORMAT = "%H %P%n%as%n%an%n%s%n%b";

/** Reads what git prints for `COMMIT_FORMAT`. */
export function commitOf(printed: string): Omit<Commit, "changes"> {
  const [ids = "", date = "", author = "", subject = "", ...body] = printed.split("\n");
  const [id = "", ...parents] = ids.trim().split(" ");
  return { id, parents, date, author, subject, body: body.join("\n") };
}

export function revisionsOf({ tip, base, since }: Range): string[] {
  return [...(since ? [`--since=${since}`] : []), base ? `${base}..${tip}` : tip];
}

/** The latest commits that touched the folder, or some paths in it. Merges are left out. */
export async function recentCommits(
  folder: GitFolder,
  range: Range,
  { limit, pathspecs = ["."], word }: { limit: number; pathspecs?: string[]; word?: string },
  signal?: AbortSignal,
): Promise<Commit[]> {
  const format = `--format=${START}${COMMIT_FORMAT}`;
  const options = [format, "--encoding=UTF-8", "--no-merges", "--root", "--no-color", "--no-follow", `-${limit}`];
  // With a word, only the changes count that add it or remove it.
  if (word) options.push("--no-textconv", `-S${word}`);
  const args = ["log", ...RAW, ...options, ...revisionsOf(range), "--", ...pathspecs];
  const fields = fieldsOf(await readGit(folder, args, { signal }));
  const commits: Commit[] = [];
  for (let at = 0; at < fields.length; at++) {
    const field = (fields[at] ?? "").trimStart();
    if (field.startsWith(START)) {
      commits.push({ ...commitOf(field.slice(1)), changes: [] });
    } else if (field.startsWith(":")) {
      commits.at(-1)?.changes.push(parseChange(field, fields[++at] ?? ""));
    }
  }
  return commits;
}

/** How many commits `recentCommits` would give without a limit. */
export async function countCommits(folder: GitFolder, range: Range, signal?: AbortSignal): Promise<number> {
  const args = ["rev-list", "--count", "--no-merges", ...revisionsOf(range), "--", "."];
  return Number(textOf(await readGit(folder, args, { signal })));
}

/** The commits in the range whose parents a shallow clone lacks. Git shows each of them as adding every file. */
export async function shallowEnds(folder: GitFolder, range: Range, signal?: AbortSignal): Promise<string[]> {
  const file = join(folder.commonDir, "shallow");
  if (!existsSync(file)) return [];
  const cut = new Set(readFileSync(file, "utf8").split("\n"));
  const roots = await readGit(folder, ["rev-list", "--max-parents=0", ...revisionsOf(range), "--"], { signal });
  const ends: string[] = [];
  for (const id of roots.toString().match(/\w+/g) ?? []) {
    // The very first commit is listed too if the depth reaches exactly that far.
    const stored = cut.has(id) ? textOf(await readGit(folder, ["cat-file", "commit", id], { signal })) : "";
    if (/^tree \w+\nparent /.test(stored)) ends.push(id);
  }
  return ends;
}

/** Where two commits parted; undefined if they share no history. */
export function mergeBase(folder: GitFolder, a: string, b: string, signal?: AbortSignal): Promise<string | undefined> {
  return readGit(folder, ["merge-base", a, b], { signal }).then(textOf, noneFound);
}
