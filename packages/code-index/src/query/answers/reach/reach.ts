import { posix } from "node:path";
import { grouped } from "@docent/common/lists";
import type { View } from "../../../indexing/view.ts";
import { type Answer, count, type Hit, type Remarks, some } from "../../hit.ts";
import type { ReachIntent } from "../../intents/intent.ts";
import type { Session } from "../../session.ts";
import type { Question } from "../question.ts";
import { changedSubjects } from "./changed-subjects.ts";
import { gapsOf } from "./gaps.ts";
import { headingOf } from "./spot.ts";
import { type Step, wayOf, weakerOf } from "./step.ts";
import { namedSubjects, type Subjects } from "./subjects.ts";
import { type Limits, type Walk, walk } from "./walk.ts";

/** Enough for the line that makes the link. */
export const TOKENS_EACH = 40;
const MAX_FOLDERS = 8;
const MAX_LINES = 8;

export interface Reach extends Remarks {
  subjects: Subjects;
  walked: Walk;
}

/** The next page of an answer needs no new walk. */
const latest = new WeakMap<View, { key: string; reach: Reach }>();

/** Finds a question's subjects, and what depends on them. */
export async function reachOf(intent: ReachIntent, limits: Limits, question: Question): Promise<Reach> {
  const { names, within } = intent;
  const { view } = question.session;
  const key = JSON.stringify([intent, question.compilers.length]);
  const earlier = question.offset > 0 ? latest.get(view) : undefined;
  if (earlier?.key === key) {
    const { steps, unfollowed } = earlier.reach.walked;
    if (unfollowed.length === 0 || limits.isEnough(steps)) return earlier.reach;
  }
  const qualified = names.map((name) => (within && /\.\w+$/.test(within) ? `${within}:${name}` : name));
  const subjects =
    names.length > 0
      ? await namedSubjects(qualified, question)
      : await changedSubjects(intent.ofBranch === true, question);
  const walked = await walk(subjects, limits, question);
  const gaps = [...subjects.gaps, ...(await gapsOf(walked, question.session))];
  const reach = { subjects, walked, notes: [...subjects.notes, ...walked.notes], gaps };
  latest.set(view, { key, reach });
  return reach;
}

export function nothingReached(intent: string, { notes, gaps }: Remarks): Answer {
  const isSilent = notes.length + gaps.length === 0;
  return { intent, hits: [], total: 0, notes: isSilent ? ["That defines nothing that other code uses."] : notes, gaps };
}

/** A step as a result: all its lines as its place, and the line that links it as its content. */
export async function hitOf(step: Step, session: Session): Promise<Hit> {
  const { path, definition, label, links, hops, entry } = step;
  const whole = label ?? definition?.symbol;
  // A file's top level has no lines of its own, so all that link it are given.
  const shown = whole ? links.filter(({ toward }) => toward === links[0]?.toward) : links;
  const lines = [...new Set(shown.map(({ line }) => line))];
  const [line = definition?.symbol.line ?? whole?.start ?? 1] = lines.sort((a, b) => a - b);
  const text = await session.lines(path);
  const related = [
    hops === 0 ? "is itself a subject" : wayOf(step),
    ...(lines.length > 1 ? [`at lines ${some(lines.map(String), MAX_LINES)}`] : []),
    ...(links.some(({ misfit }) => misfit) ? ["the arguments do not fit"] : []),
    ...(entry ? [`entry point: ${step.endpoints?.join(", ") ?? entry}`] : []),
  ];
  return {
    file: path,
    start: whole?.start ?? (step.isTest ? 1 : line),
    end: whole?.end ?? (step.isTest ? text.length : (lines.at(-1) ?? line)),
    score: 1 / Math.max(1, hops),
    ...headingOf(step),
    content: [`${line}: ${text[line - 1]?.trim() ?? ""}`],
    format: "text",
    related,
    certainty: hops === 0 ? weakerOf(step.certainty, "resolved") : step.certainty,
  };
}

export function doubtIn(steps: Step[]): string {
  const guesses = steps.filter(({ certainty }) => certainty === "name").length;
  return guesses > 0 ? ` The way of ${guesses} rests on a name alone.` : "";
}

/** Where the results lie, if one page does not show it. */
export function folderNote(steps: Step[], { limit }: Question): string[] {
  if (steps.length <= limit) return [];
  const folders = [...grouped(steps, ({ path }) => posix.dirname(path))].sort(([, a], [, b]) => b.length - a.length);
  if (folders.length === 1) return [];
  const parts = folders.slice(0, MAX_FOLDERS).map(([folder, inside]) => `${folder} ${inside.length}`);
  const rest = folders.slice(MAX_FOLDERS).map(([, inside]) => inside);
  if (rest.length > 0) parts.push(`and ${rest.flat().length} in ${count(rest.length, "other folder")}`);
  return [`By folder: ${parts.join(", ")}. "path" keeps those of one.`];
}
