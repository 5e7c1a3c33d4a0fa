import type { FileChange } from "../../../git/changes.ts";
import { whyNoGit } from "../../../git/locate.ts";
import { type Answer, count } from "../../hit.ts";
import { hasCodeName, isPathLike } from "../../intents/subject.ts";
import { pageOf, type Question } from "../question.ts";
import { answerSearch } from "../search.ts";
import { commitsFor, headingOf, type Period } from "./commits.ts";
import { diffHits, type RankedChange } from "./diffs.ts";
import { unknownStartGaps } from "./gaps.ts";
import { changesSince, withoutKeptOut } from "./listed.ts";
import { placesOf } from "./places.ts";
import { answerRemovedHistory } from "./removed-history.ts";
import { answerSymbolHistory } from "./symbol-history.ts";
import { type Topic, topicOf } from "./topic.ts";
import { trackedIn } from "./tracked.ts";

/** A change this many commits back counts half. */
const HALF_LIFE = 30;
const LEAST_RELEVANCE = 0.1;

/** A commit, or what is not committed. */
interface Step {
  heading: string;
  message: string;
  changes: FileChange[];
}

/** The latest changes, uncommitted ones included, that the topic's files or words are in. */
export async function answerHistory(period: Period & { isExplicit?: boolean }, asked: Question): Promise<Answer> {
  const { session, repository } = asked;
  const { view } = session;
  const { git } = repository.parts;
  if (!git) return withoutHistory(asked);
  const symbols = await trackedIn(period.isExplicit ?? false, asked);
  if (symbols) return answerSymbolHistory(symbols, period, git, asked);
  const { pathFilter, pathspecs, areNamed } = await placesOf(git, asked);
  const question = { ...asked, pathFilter };
  const [name] = /(?<=^|^of |^to |^for )[\w$]+$/.exec(asked.branches?.topic ?? "") ?? [];
  const removed = !areNamed && name && hasCodeName(name) && (await answerRemovedHistory(name, period, git, asked));
  if (removed) return removed;
  const topic = areNamed ? undefined : await topicOf(question);

  const { commits, gaps } = await commitsFor(period, pathspecs, git, question);
  const steps: Step[] = commits.map((commit) => ({
    heading: headingOf(commit),
    message: `${commit.subject} ${commit.body}`,
    changes: commit.changes,
  }));
  if (question.isWorkingTree && period.commits === undefined) {
    const uncommitted = await changesSince(view.commit || undefined, git, question);
    steps.unshift({ heading: "Not committed", message: "", changes: uncommitted });
  }

  const relevant = scored(steps, topic).filter(({ path }) => pathFilter.has(path));
  const { shown, gaps: keptOut } = withoutKeptOut(relevant, view);
  const ranked = eachFileFirst(shown);
  const { hits, gaps: unshown } = await diffHits(pageOf(ranked, question), git, question);
  gaps.push(...unknownStartGaps(question), ...keptOut, ...unshown);
  const notes: string[] = [];
  const subject = question.branches?.topic ?? "";
  if (topic && isPathLike(subject)) notes.push(`No file ${subject} is or was here, so it was taken as a topic.`);
  else if (topic && hasCodeName(subject))
    notes.push("No symbol has that name now, so these changes only match its words.");
  if (period.commits !== undefined && commits[0] && commits[0].id !== view.commit) {
    notes.push("Merges, and commits that changed no file here, are not counted.");
  }
  if (relevant.length === 0) {
    const place = pathFilter.text ? ` in ${pathFilter.text}` : "";
    const among = commits.length > 0 ? ` among ${count(commits.length, "commit")}` : "";
    notes.push(`No ${topic ? "change on that topic" : "change"} was found${place}${among}.`);
  }
  return { intent: "history", hits, total: ranked.length, notes, gaps };
}

/** The best first. */
function scored(steps: Step[], topic: Topic | undefined): RankedChange[] {
  const all = steps.flatMap(({ heading, message, changes }, age) => {
    // A message says less of each file the more files there are.
    const said = (topic?.text(message) ?? 0) / Math.sqrt(Math.max(1, changes.length / 3));
    return changes.flatMap((change) => {
      const relevance = topic ? 0.65 * topic.file(change.path) + 0.35 * said : 1;
      return relevance > LEAST_RELEVANCE ? [{ ...change, heading, score: relevance / (1 + age / HALF_LIFE) }] : [];
    });
  });
  return all.sort((a, b) => b.score - a.score);
}

/** The best change of each file, and then the others, so that one busy file does not fill the first page. */
function eachFileFirst(changes: RankedChange[]): RankedChange[] {
  const best = new Map<string, RankedChange>();
  for (const change of changes) if (!best.has(change.path)) best.set(change.path, change);
  const lowest = [...best.values()].at(-1)?.score ?? 0;
  const others = changes.filter((change) => best.get(change.path) !== change);
  return [...best.values(), ...others.map((change) => ({ ...change, score: Math.min(change.score, lowest) }))];
}

export async function withoutHistory(question: Question): Promise<Answer> {
  const answer = await answerSearch(question);
  const refusal = await whyNoGit(question.repository.parts.source.location, question.session.signal);
  if (refusal) {
    const gap = `Git cannot read this folder's history, so these results only match the words. ${refusal}`;
    return { ...answer, gaps: [gap, ...(answer.gaps ?? [])] };
  }
  const note = "This folder has no git, so it has no history; these results match the words.";
  return { ...answer, notes: [note, ...answer.notes] };
}
