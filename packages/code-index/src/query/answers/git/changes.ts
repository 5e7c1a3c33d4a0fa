import { countCommits, type Range, recentCommits, shallowEnds } from "../../../git/history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { type Answer, count, some } from "../../hit.ts";
import { pageOf, type Question } from "../question.ts";
import { baseOf } from "./base.ts";
import { diffHits } from "./diffs.ts";
import { shallowGap, unknownStartGaps } from "./gaps.ts";
import { answerHistory, withoutHistory } from "./history.ts";
import { changesSince, withoutKeptOut } from "./listed.ts";
import { placesOf } from "./places.ts";
import { topicOf } from "./topic.ts";

const LISTED_COMMITS = 5;
const LISTED_BRANCHES = 20;

/** What a branch changed since it left the default one; on the default branch, what is not committed yet. */
export async function answerChanges(
  { uncommitted, isExplicit }: { uncommitted: boolean; isExplicit?: boolean },
  question: Question,
): Promise<Answer> {
  const { session, repository, branches } = question;
  const { view, signal } = session;
  const { git } = repository.parts;
  if (!git) return withoutHistory(question);
  const tip = view.commit;
  const { base, baseName, gap } = await baseOf(uncommitted, git, question);
  if (gap) return { intent: "changes", hits: [], total: 0, notes: [], gaps: [gap] };

  const { pathFilter, areNamed } = await placesOf(git, question);
  const topic = areNamed ? undefined : await topicOf(question);
  const listed = await changesSince(base, git, { ...question, pathFilter });
  const isLevel = !tip || base === tip;
  const isUnchanged = listed.length === 0;
  const mayMeanHistory = isLevel && !isExplicit && !uncommitted && !branches?.base;
  const hasSubject = areNamed || topic !== undefined;
  if (mayMeanHistory && (hasSubject || isUnchanged)) return latestInstead(baseName, topic !== undefined, question);

  const { shown, gaps: keptOut } = withoutKeptOut(listed, view);
  const ranked = shown
    .map((change) => ({ ...change, score: (session.priorOf(change.path) + 2 * (topic?.file(change.path) ?? 1)) / 3 }))
    .sort((a, b) => b.score - a.score || Number(!a.after) - Number(!b.after));
  const { hits, gaps: unshown } = await diffHits(pageOf(ranked, question), git, question);
  const gaps = [...unknownStartGaps(question), ...keptOut, ...unshown];
  const isOneWord = !areNamed && branches?.topic === question.text.trim() && /^\S+$/.test(branches.topic);
  if (isExplicit && (topic || isOneWord)) {
    const words = JSON.stringify(branches?.topic);
    gaps.push(`No revision or path was found in ${words}, so it only orders the files. Name one, or give ".".`);
  }
  const answer = { intent: "changes", hits, total: ranked.length, gaps };
  const files = `${count(listed.length, "file")}${pathFilter.text ? ` in ${pathFilter.text}` : ""}`;
  if (isLevel) {
    const level =
      view.branch === baseName
        ? 'The intent "history" gives the latest commits.'
        : `${view.branch} has no commit that ${baseName} lacks; intent "history" gives its latest.`;
    return { ...answer, notes: [`Not committed: ${files}.`, ...(tip && isUnchanged && !uncommitted ? [level] : [])] };
  }

  const ends = await shallowEnds(git, { tip, base }, signal);
  if (ends.length > 0) gaps.push(shallowGap(ends, repository));
  const against = base ? `${baseName} at ${base.slice(0, 7)}` : `nothing, as it shares no history with ${baseName}`;
  return { ...answer, notes: [`Compared with ${against}: ${files}, ${await commitsIn({ tip, base }, git, signal)}`] };
}

/** Their number, and the subjects of the latest. */
async function commitsIn(range: Range, git: GitFolder, signal: AbortSignal): Promise<string> {
  const total = await countCommits(git, range, signal);
  const latest = await recentCommits(git, range, { limit: LISTED_COMMITS }, signal);
  const subjects = latest.map(({ id, subject }) => `${id.slice(0, 7)} ${subject.slice(0, 100)}`);
  if (total > latest.length) subjects.push(`and ${total - latest.length} more`);
  return `${count(total, "commit")}. ${subjects.join("; ")}`.trim();
}

/** For a question in words, on a branch that has nothing of its own to show. */
async function latestInstead(baseName: string, hasTopic: boolean, question: Question): Promise<Answer> {
  const { view, signal } = question.session;
  const history = await answerHistory({}, question);
  if (view.branch !== baseName) {
    history.notes.unshift(`${view.branch} has no commit that ${baseName} lacks, so these are its latest changes.`);
  }
  if (history.total === 0 && hasTopic) {
    // The topic may be a misspelt branch.
    const known = (await question.repository.refs?.branches(signal)) ?? [];
    history.notes.push(`The branches are: ${some(known, LISTED_BRANCHES)}.`);
  }
  return history;
}
