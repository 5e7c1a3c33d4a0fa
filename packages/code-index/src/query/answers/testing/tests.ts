import { type Answer, count, some } from "../../hit.ts";
import type { ReachIntent } from "../../intents/intent.ts";
import type { Session } from "../../session.ts";
import { pageOf, type Question } from "../question.ts";
import { doubtIn, folderNote, hitOf, nothingReached, reachOf, TOKENS_EACH } from "../reach/reach.ts";
import { titleOf } from "../reach/spot.ts";
import type { Step } from "../reach/step.ts";
import type { Walk } from "../reach/walk.ts";
import { commandNotes } from "./commands.ts";
import { findNamesakeTests } from "./namesakes.ts";

/** Once so many spots other than tests are found, no further hop is taken. */
export const MAX_FOLLOWED = 10_000;
export const MAX_GUESSES = 1000;
const FEW_GUESSES = 20;
const MAX_SUREST_LENGTH = 1200;
const MAX_NAMED = 3;

/** The tests that reach the subjects, nearest first, and the commands that run them. */
export async function answerTests(intent: ReachIntent, question: Question): Promise<Answer> {
  const { session, pathFilter } = question;
  const isEnough = (steps: Step[]) => steps.filter(({ isTest }) => !isTest).length >= MAX_FOLLOWED;
  const reach = await reachOf(intent, { isEnough, maxGuesses: MAX_GUESSES, seeksWhatRuns: true }, question);
  const { subjects, walked } = reach;
  if (subjects.subjects.length === 0) return { ...nothingReached("tests", reach), isFallback: subjects.isUnknown };

  const reaching = walked.steps.filter(({ isTest }) => isTest);
  const all = [...reaching, ...(await findNamesakeTests(walked.steps, session))].sort((a, b) => a.hops - b.hops);
  const tests = all.filter(({ path }) => pathFilter.has(path));
  const gaps = [...reach.gaps, ...unseenWays(walked)];

  const notes = [...reach.notes];
  const where = pathFilter.text ? ` in ${pathFilter.text}` : "";
  if (tests.length === 0) {
    notes.push(`No test${where} ${gaps.length > 0 ? "could be confirmed" : "was found"} to reach ${subjects.title}.`);
  } else if (question.offset === 0) {
    notes.push(summaryOf(tests), ...(await commandNotes(tests, session)), ...(await surestNote(tests, session)));
  }
  if (all.length > tests.length) notes.push(`${all.length - tests.length} more lie outside that path.`);
  notes.push(...folderNote(tests, question));
  const hits = await Promise.all(pageOf(tests, question).map((step) => hitOf(step, session)));
  return { intent: "tests", hits, total: tests.length, notes, gaps, tokensEach: TOKENS_EACH };
}

function summaryOf(tests: Step[]): string {
  const files = new Set(tests.map(({ path }) => path)).size;
  return `By the code as it is written: ${count(tests.length, "test")} in ${count(files, "file")}.${doubtIn(tests)}`;
}

/** Where guesses outnumber the certain tests, those are worth running first. */
async function surestNote(tests: Step[], session: Session): Promise<string[]> {
  const certain = tests.filter(({ certainty }) => certainty !== "name");
  if (certain.length === 0 || tests.length - certain.length < Math.max(certain.length, FEW_GUESSES)) return [];
  const [note, another] = await commandNotes(certain, session);
  return note && !another && note.length < MAX_SUREST_LENGTH
    ? [`The way of ${certain.length} is certain. ${note}`]
    : [];
}

/** The ways in which a test may run the steps without any line that leads there. */
function unseenWays({ steps }: Walk): string[] {
  const entries = steps.filter(({ entry }) => entry === "route" || entry === "handler" || entry === "main");
  const serving = new Set(steps.flatMap(({ links }) => links.map(({ toward }) => toward)));
  const isLoaded = (step: Step) => !step.definition && !step.label && !serving.has(step);
  const loaded = steps.filter((step) => isLoaded(step) && step.links.some(({ verb }) => verb === "calls"));
  const gapOf = (found: Step[], sentence: (names: string) => string) =>
    found.length > 0 ? [sentence(namesOf(found))] : [];
  return [
    ...gapOf(
      entries,
      (names) =>
        `A test may also get there through a request or a command (${names}). Of those, only the ones named after it are listed.`,
    ),
    ...gapOf(loaded, (names) => `It also runs in ${names}. The tests that only load such a file are not listed.`),
  ];
}

const namesOf = (steps: Step[]): string => some([...new Set(steps.map(titleOf))], MAX_NAMED);
