import { type Commit, recentCommits } from "../../git/history.ts";
import type { Answer } from "../hit.ts";
import { changesSince, diffHits, isShown } from "./diffs.ts";
import type { Question } from "./question.ts";
import { answerSearch } from "./search.ts";
import { topicOf } from "./topic.ts";

const COMMITS = { onTopic: 300, onAnything: 30 };
/** A change this many commits back counts half. */
const HALF_LIFE = 30;

const headingOf = ({ id, date, author, subject }: Commit) => `${id.slice(0, 7)} ${date} ${author}: ${subject}`;

/** The latest changes, uncommitted ones included, that the topic's files or words are in: one for each file. */
export async function answerHistory(
  { since, commits: wanted }: { since?: string; commits?: number },
  question: Question,
): Promise<Answer> {
  const { session, repository, limit, branches } = question;
  const { view, signal } = session;
  const { git } = repository.parts;
  if (!git) return withoutHistory(question);
  const topic = await topicOf(branches?.topic ?? "", session);
  const asked = Math.min(wanted ?? 0, COMMITS.onTopic);
  const depth = asked || (topic || since ? COMMITS.onTopic : COMMITS.onAnything);
  const commits = view.commit ? await recentCommits(git, { tip: view.commit, limit: depth, since }, signal) : [];
  const uncommitted = question.isWorkingTree && !asked ? await changesSince(view.commit, git, session) : [];
  const steps = [
    { heading: "Not committed", message: "", changes: uncommitted },
    ...commits.map((commit) => ({
      heading: headingOf(commit),
      message: `${commit.subject} ${commit.body}`,
      ...commit,
    })),
  ];

  const scored = steps.flatMap(({ heading, message, changes }, age) => {
    // A message says less of each file the more files there are.
    const said = (topic?.text(message) ?? 0) / Math.sqrt(Math.max(1, changes.length / 3));
    return changes.flatMap((change) => {
      const relevance = topic ? 0.65 * topic.file(change.path) + 0.35 * said : 1;
      const score = relevance / (1 + age / HALF_LIFE);
      return relevance > 0.1 && isShown(change.path, view) ? [{ ...change, heading, score }] : [];
    });
  });
  const seen = new Set<string>();
  const ranked = scored.sort((a, b) => b.score - a.score);
  // Of one file's own history, every step is wanted.
  const isOneFile = ranked.every(({ path }) => path === ranked[0]?.path);
  const latest = ranked.filter(({ path }) => isOneFile || (!seen.has(path) && seen.add(path)));
  const hits = await diffHits(latest.slice(0, limit), git, session);
  const notes = latest.length === 0 ? [`Nothing on that changed in the last ${commits.length} commits.`] : [];
  return { intent: "history", hits, total: latest.length, notes };
}

export async function withoutHistory(question: Question): Promise<Answer> {
  const answer = await answerSearch(question);
  return {
    ...answer,
    notes: ["This folder has no git, so it has no history; these results match the words.", ...answer.notes],
  };
}
