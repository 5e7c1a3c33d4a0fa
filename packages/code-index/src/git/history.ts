import type { GitFolder } from "./locate.ts";
import { readGit } from "./read.ts";
import { fieldsOf, noneFound, textOf } from "./run.ts";

export interface FileChange {
  path: string;
  /** Blob hashes; undefined where the file did not exist. */
  before: string | undefined;
  after: string | undefined;
}

export interface Commit {
  id: string;
  date: string;
  author: string;
  subject: string;
  body: string;
  changes: FileChange[];
}

/** Raw output compares hashes alone, so no diff driver runs and no blob is read. */
const RAW = ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-textconv", "--relative"];
const START = "\u0001";

/** The latest commits up to `tip` that touched the folder, without those that `base` has. */
export async function recentCommits(
  folder: GitFolder,
  { tip, base, limit, since }: { tip: string; base?: string; limit: number; since?: string },
  signal?: AbortSignal,
): Promise<Commit[]> {
  const format = `--format=${START}%H%n%as%n%an%n%s%n%b`;
  const options = [format, "--encoding=UTF-8", "--no-merges", "--root", "--no-color", "--no-follow", `-${limit}`];
  if (since) options.push(`--since=${since}`);
  const range = base ? `${base}..${tip}` : tip;
  const fields = fieldsOf(await readGit(folder, ["log", ...RAW, ...options, range, "--", "."], { signal }));
  const commits: Commit[] = [];
  for (let at = 0; at < fields.length; at++) {
    const field = (fields[at] ?? "").trimStart();
    if (field.startsWith(START)) {
      const [id = "", date = "", author = "", subject = "", ...body] = field.slice(1).split("\n");
      commits.push({ id, date, author, subject, body: body.join("\n"), changes: [] });
    } else if (field.startsWith(":")) {
      const change = parseChange(field, fields[++at] ?? "");
      if (change) commits.at(-1)?.changes.push(change);
    }
  }
  return commits;
}

function parseChange(line: string, path: string): FileChange | undefined {
  const [oldMode, newMode, oldHash, newHash] = line.slice(1).split(" ");
  const before = oldMode?.startsWith("100") ? oldHash : undefined;
  const after = newMode?.startsWith("100") ? newHash : undefined;
  return before === after ? undefined : { path, before, after };
}

/** Where two commits parted; undefined if they share no history. */
export function mergeBase(folder: GitFolder, a: string, b: string, signal?: AbortSignal): Promise<string | undefined> {
  return readGit(folder, ["merge-base", a, b], { signal }).then(textOf, noneFound);
}
