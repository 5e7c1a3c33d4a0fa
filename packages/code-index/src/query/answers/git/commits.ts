import { type Commit, type Range, recentCommits, shallowEnds } from "../../../git/history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import type { HistoryIntent } from "../../intents/intent.ts";
import type { Question } from "../question.ts";
import { shallowGap } from "./gaps.ts";

export type Period = Pick<HistoryIntent, "since" | "commits">;

/** Of those that touch the question's files. */
export const MAX_COMMITS = 300;
/** Where git cannot be told which files those are. */
export const MAX_COMMITS_SCANNED = 3000;

export const headingOf = ({ id, date, author, subject }: Omit<Commit, "changes">): string =>
  `${id.slice(0, 7)} ${date} ${author}: ${subject}`;

/** The commits that a question's wording leaves in reach. */
export async function rangeOf({ since }: Period, { session, repository, branches }: Question): Promise<Range> {
  const named = branches?.base;
  const base = named === undefined ? undefined : await repository.refs?.resolveBase(named, session.signal);
  return { tip: session.view.commit, base, since };
}

/** The commits that a question about history is answered from, the latest first, and what lies beyond them. */
export async function commitsFor(
  period: Period,
  pathspecs: string[] | undefined,
  git: GitFolder,
  question: Question,
): Promise<{ commits: Commit[]; gaps: string[] }> {
  const { session, repository, pathFilter } = question;
  const { view, signal } = session;
  if (!view.commit) return { commits: [], gaps: [] };
  const range = await rangeOf(period, question);
  const wanted = period.commits;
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
