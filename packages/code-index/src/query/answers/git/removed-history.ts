import { recentCommits } from "../../../git/history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { GitError } from "../../../git/run.ts";
import type { Answer, Hit } from "../../hit.ts";
import { pageOf, type Question } from "../question.ts";
import { headingOf, type Period, rangeOf } from "./commits.ts";
import { diffHits } from "./diffs.ts";
import { withoutKeptOut } from "./listed.ts";

export const MAX_COMMITS = 100;

/** For a name that no symbol has now: the changes that added or removed it. Undefined where there are none. */
export async function answerRemovedHistory(
  name: string,
  period: Period,
  git: GitFolder,
  question: Question,
): Promise<Answer | undefined> {
  const { session, pathFilter } = question;
  if (!session.view.commit) return undefined;
  const range = await rangeOf(period, question);
  const commits = await recentCommits(git, range, { limit: MAX_COMMITS, word: name }, session.signal).catch(
    noneInPartialClone,
  );
  const all = commits.flatMap((commit) =>
    commit.changes.map((change) => ({ ...change, heading: headingOf(commit), score: 1 })),
  );
  const { shown, gaps } = withoutKeptOut(
    all.filter(({ path }) => pathFilter.has(path)),
    session.view,
  );
  if (shown.length === 0) return undefined;
  const { hits, gaps: unshown } = await diffHits(pageOf(shown, question), git, question);
  if (commits.length === MAX_COMMITS)
    gaps.push(`Only the latest ${MAX_COMMITS} such commits are shown. "git log -S" gives all.`);
  const notes = [`No symbol is named ${name} now. These changes added or removed that name.`];
  return {
    intent: "history",
    hits: hits.map((hit) => atName(hit, name)),
    total: shown.length,
    notes,
    gaps: [...gaps, ...unshown],
  };
}

/** Git has to read every version for this, so a clone that lacks some is asked by words. */
function noneInPartialClone(error: unknown): [] {
  if (error instanceof GitError && error.lacksObject) return [];
  throw error;
}

/** The commit's heading, and then the diff from its first line that has the name. */
function atName(hit: Hit, name: string): Hit {
  const first = hit.content.findIndex((line, at) => at > 0 && /^[+-]/.test(line) && line.includes(name));
  return first > 0 ? { ...hit, content: [...hit.content.slice(0, 1), ...hit.content.slice(first)] } : hit;
}
