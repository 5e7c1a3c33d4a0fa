import { type Answer, count } from "../../hit.ts";
import type { ReachIntent } from "../../intents/intent.ts";
import { pageOf, type Question } from "../question.ts";
import { UNCALLED } from "./entry-points.ts";
import { doubtIn, folderNote, hitOf, nothingReached, reachOf, TOKENS_EACH } from "./reach.ts";
import { titlesOf } from "./spot.ts";
import type { Step } from "./step.ts";

/** Once so many spots are found, and the page that was asked for is full, no further hop is taken. */
export const MAX_IMPACT = 1000;
export const MAX_GUESSES = 100;
const MAX_ENDPOINTS = 30;
const MAX_NAMED = 6;

/** All that depends on the subjects, nearest first. */
export async function answerImpact(intent: ReachIntent, question: Question): Promise<Answer> {
  const { session, pathFilter, offset, limit } = question;
  const isWanted = ({ hops, path }: Step) => hops > 0 && pathFilter.has(path);
  const isEnough = (steps: Step[]) => steps.length >= MAX_IMPACT && steps.filter(isWanted).length > offset + limit;
  const reach = await reachOf(intent, { isEnough, maxGuesses: MAX_GUESSES, seeksWhatRuns: false }, question);
  const { subjects, walked, gaps } = reach;
  if (subjects.subjects.length === 0) return { ...nothingReached("impact", reach), isFallback: subjects.isUnknown };

  const steps = walked.steps.filter(isWanted);
  const outside = walked.steps.filter(({ hops }) => hops > 0).length - steps.length;
  const where = pathFilter.text ? ` in ${pathFilter.text}` : "";
  const nothing = `Nothing${where} ${gaps.length > 0 ? "could be confirmed" : "was found"} to depend on ${subjects.title}.`;
  const notes = [
    ...reach.notes,
    steps.length > 0 ? summaryOf(steps) : nothing,
    ...(outside > 0 ? [`${outside} more lie outside that path.`] : []),
    ...entryNote(walked.steps.filter(({ path }) => pathFilter.has(path))),
    ...testNote(steps),
    ...folderNote(steps, question),
  ];
  const hits = await Promise.all(pageOf(steps, question).map((step) => hitOf(step, session)));
  return { intent: "impact", hits, total: steps.length, notes, gaps, tokensEach: TOKENS_EACH };
}

function summaryOf(steps: Step[]): string {
  const direct = steps.filter(({ hops }) => hops === 1).length;
  const files = new Set(steps.map(({ path }) => path)).size;
  const parts = [`${direct} directly`];
  if (direct < steps.length) parts.push(`${steps.length - direct} through up to ${steps.at(-1)?.hops} hops`);
  return `Reached in ${count(files, "file")}: ${parts.join(" and ")}.${doubtIn(steps)}`;
}

function namesOf(steps: Step[], most = MAX_NAMED): string {
  const certain = steps.filter(({ certainty }) => certainty !== "name");
  const guessed = steps.filter(({ certainty }) => certainty === "name");
  if (guessed.length === 0) return titlesOf(certain, most);
  return certain.length > 0
    ? `${titlesOf(certain, most)}; perhaps ${guessed.length} others`
    : `perhaps ${titlesOf(guessed, most)}`;
}

function entryNote(steps: Step[]): string[] {
  const endpoints = steps.flatMap((step) => step.endpoints?.map((outsideName) => ({ ...step, outsideName })) ?? []);
  const entries = steps.filter(({ entry, endpoints }) => entry && entry !== UNCALLED && !endpoints);
  const uncalled = steps.filter(({ entry, hops }) => entry === UNCALLED && hops > 0);
  return [
    ...(endpoints.length > 0 ? [`Endpoints: ${namesOf(endpoints, MAX_ENDPOINTS)}.`] : []),
    ...(entries.length > 0 ? [`Entry points: ${namesOf(entries)}.`] : []),
    ...(uncalled.length > 0 ? [`With no known caller in the product's code: ${namesOf(uncalled)}.`] : []),
  ];
}

function testNote(steps: Step[]): string[] {
  const tests = steps.filter(({ isTest }) => isTest);
  return tests.length > 0 ? [`Tests: ${namesOf(tests)}. The intent "tests" gives the command that runs them.`] : [];
}
