import { type Commit, recentCommits, shallowEnds } from "../../../git/history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import type { HistoryIntent } from "../../intents/intent.ts";
import type { Question } from "../question.ts";
import { shallowGap } from "./gaps.ts";

export type Period = Pick<HistoryIntent, "since" | "commits">;

/** Of those that touch the question's files. */
export const MAX_COMMITS = 300;
/** Where git cannot be told which files those are. */
export const MAX_COMMITS_SCANNED = 3000;

/** The commits that a question about history is answered from, the latest first, and what lies beyond them. */
export async function commitsFor(
  { since, commits: wanted }: Period,
  pathspecs: string[] | undefined,
  git: GitFolder,
  { session, repository, branches, pathFilter }: Question,
): Promise<{ commits: Commit[]; gaps: string[] }> {
  const { view, signal } = session;
  if (!view.commit) return { commits: [], gaps: [] };
  const base = branches?.base === undefined ? undefined : await repository.refs?.resolveBase(branches.base, signal);
  const range = { tip: view.commit, base, since };
  const depth = Math.min(wanted ?? MAX_COMMITS, MAX_COMMITS);
  const limit = pathspecs ? depth : MAX_COMMITS_SCANNED;
  const listed = await recentCommits(git, range, { limit: limit + 1, pathspecs }, signal);
  const ends = await shallowEnds(git, range, signal);

  const commits: Commit[] = [];
  let examined = 0;
  for (const commit of listed.slice(0, limit)) {
    if (commits.length === depth) break;
    examined++;
    if (commit.changes.some(({ path }) => pathFilter.has(path))) commits.push(commit);
  }

  const gaps: string[] = [];
  const next = listed[examined];
  if (next && commits.length !== wanted) {
    const onward = `Ask with branch "${next.id.slice(0, 12)}" for earlier ones, or with a file or folder as path.`;
    gaps.push(`Only the latest ${examined} commits were examined. ${onward}`);
  }
  const isAtEnd = !next || commits.some(({ id }) => ends.includes(id));
  if (ends.length > 0 && isAtEnd) gaps.push(shallowGap(ends, repository));
  return { commits: commits.filter(({ id }) => !ends.includes(id)), gaps };
}
