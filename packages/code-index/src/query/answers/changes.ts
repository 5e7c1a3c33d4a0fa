import { mergeBase, recentCommits } from "../../git/history.ts";
import type { Repository } from "../../repositories/repository.ts";
import { type Answer, count } from "../hit.ts";
import { priorOf } from "../ranking/priors.ts";
import { changesSince, diffHits } from "./diffs.ts";
import { answerHistory, withoutHistory } from "./history.ts";
import type { Question } from "./question.ts";
import { topicOf } from "./topic.ts";

const MAX_COMMITS = 200;
const LISTED_COMMITS = 5;
const LISTED_BRANCHES = 20;
const BEFORE_BASE = /^(since|from|against|vs\.?|versus|with|to|than|between)$/i;

/** The branches that a question names: the one that it is about, and the one to compare with. */
export async function branchesNamedIn(
  { kind, topic: text }: { kind: "history" | "changes"; topic: string },
  asked: string | undefined,
  { refs }: Repository,
  signal: AbortSignal,
) {
  const words = text.split(" ").map((word) => word.replace(/^[`"'(]+|[`"'),]+$/g, ""));
  const known = new Set(await refs?.branches(signal));
  const found: { branch?: string; base?: string } = {};
  const rest: string[] = [];
  for (const [at, word] of words.entries()) {
    const isBase = BEFORE_BASE.test(words[at - 1] ?? "");
    // In "recent changes in auth" the word is a topic, even if a branch has that name.
    const isMeant =
      kind === "changes" || /[/-]/.test(word) || /^(on|branch) | branch$/i.test(`${words[at - 1]} ${words[at + 1]}`);
    // A tag or a commit counts only where the wording expects one.
    const isRevision =
      (known.has(word) && isMeant) || (isBase && /\d/.test(word) && (await refs?.resolveBase(word, signal)));
    if (!isRevision) rest.push(word);
    else if (isBase) found.base ??= word;
    else if (asked === undefined) found.branch ??= word;
  }
  return { ...found, topic: rest.join(" ") };
}

/** What a branch changed since it left the default one; on the default branch, what is not committed yet. */
export async function answerChanges({ uncommitted }: { uncommitted: boolean }, question: Question): Promise<Answer> {
  const { session, repository, limit, branches } = question;
  const { view, signal } = session;
  const { git } = repository.parts;
  if (!git) return withoutHistory(question);
  const baseName = branches?.base ?? (await repository.defaultBranch());
  const baseTip = uncommitted ? view.commit : await repository.refs?.resolveBase(baseName, signal);
  const base = baseTip && view.commit ? await mergeBase(git, baseTip, view.commit, signal) : undefined;
  const topic = await topicOf(branches?.topic ?? "", session);
  const isLevel = !view.commit || base === view.commit;
  const changes = isLevel && !question.isWorkingTree ? [] : await changesSince(base, git, session);
  if (isLevel && !uncommitted && !branches?.base && (topic || changes.length === 0)) {
    const history = await answerHistory({}, question);
    const note = `${view.branch} has no commit that ${baseName} lacks, so these are its latest changes.`;
    const notes = view.branch === baseName ? history.notes : [note, ...history.notes];
    if (history.total > 0 || !topic) return { ...history, notes };
    // The topic may be a misspelt branch.
    const known = (await repository.refs?.branches(signal)) ?? [];
    return { ...history, notes: [...notes, `The branches are: ${known.slice(0, LISTED_BRANCHES).join(", ")}.`] };
  }

  const scored = changes
    .map((change) => ({ ...change, score: (priorOf(change.path) + (topic ? 2 * topic.file(change.path) : 2)) / 3 }))
    .sort((a, b) => b.score - a.score);
  const hits = await diffHits(scored.slice(0, limit), git, session);
  const files = count(changes.length, "file");
  if (isLevel) return { intent: "changes", hits, total: changes.length, notes: [`Not committed: ${files}.`] };
  const commits = await recentCommits(git, { tip: view.commit, base, limit: MAX_COMMITS }, signal);
  const subjects = commits
    .slice(0, LISTED_COMMITS)
    .map(({ id, subject }) => `${id.slice(0, 7)} ${subject.slice(0, 100)}`);
  const against = base ? `${baseName} at ${base.slice(0, 7)}` : `nothing, as it shares no history with ${baseName}`;
  const note = `Compared with ${against}: ${files}, ${count(commits.length, "commit")}. ${subjects.join("; ")}`;
  return { intent: "changes", hits, total: changes.length, notes: [note.trim()] };
}
