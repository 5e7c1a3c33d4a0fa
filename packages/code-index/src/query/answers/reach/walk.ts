import type { Edge } from "../../../graph/graph.ts";
import { isCalledBySyntax } from "../links/blind-spots.ts";
import type { Question } from "../question.ts";
import { findDependants, OVERRIDDEN } from "./dependants.ts";
import { UNCALLED } from "./entry-points.ts";
import { siftGuesses } from "./guesses.ts";
import { stepsOf } from "./new-steps.ts";
import { findRequests } from "./over-http.ts";
import { keyOf } from "./spot.ts";
import type { Link, Step } from "./step.ts";
import { isTestFile } from "./test-files.ts";

/** Where a walk begins. */
export interface Start {
  subjects: Step[];
  /** What is known to depend on the subjects beyond what the graph has, such as the uses of one that was removed. */
  links: Link[];
}

/** How far a walk goes. */
export interface Limits {
  /** Asked before each hop after the first. */
  isEnough(steps: Step[]): boolean;
  /** So many steps whose way rests on a name are followed. One wrong guess can lead to a whole program. */
  maxGuesses: number;
  /** For what may run the subjects: weak guesses are followed too, and types that only describe them are not. */
  seeksWhatRuns: boolean;
}

export interface Walk {
  /** The subjects, and then what depends on them, nearest first. */
  steps: Step[];
  /** The last steps, whose dependants were not looked for. */
  unfollowed: Step[];
  /** The guesses that were listed and not followed. */
  doubted: Step[];
  /** The lines that have a step's name and most likely mean something else. */
  unlikely: Pick<Edge, "path" | "line" | "name">[];
  runUnnamed: Step[];
  notes: string[];
  gaps: string[];
}

/** Goes from the subjects to all that depends on them, a hop at a time, until there is no more or a limit is met. */
export async function walk(
  { subjects, links: given }: Start,
  { isEnough, maxGuesses, seeksWhatRuns }: Limits,
  question: Question,
): Promise<Walk> {
  const found: Walk = {
    steps: [...subjects],
    unfollowed: [],
    doubted: [],
    unlikely: [],
    runUnnamed: [],
    notes: [],
    gaps: [],
  };
  const present = new Map(subjects.filter(({ isRemoved }) => !isRemoved).map((step) => [keyOf(step), step]));
  const followed = new Set(present.keys());
  const listed = new Set<string>();
  let guessesLeft = maxGuesses;
  let level = subjects;
  for (let hops = 1; level.length > 0; hops++) {
    if (hops > 1 && isEnough(found.steps)) return { ...found, unfollowed: level };
    // This comes first, since a handler is an entry point and needs no other caller.
    const requests = await findRequests(level, question);
    const dependants = await findDependants(level, question);
    const links = [...dependants.links, ...requests.links, ...(hops === 1 ? given : [])];
    found.gaps.push(...requests.gaps);
    markUncalled(level, links);
    found.runUnnamed = found.runUnnamed.concat(dependants.runUnnamed);
    found.notes.push(...dependants.notes);

    const isFresh = ({ spot, toward }: Link) =>
      !followed.has(keyOf(spot)) || (hops === 1 && areApart(present.get(keyOf(spot)), toward));
    const sifted = await siftGuesses(links.filter(isFresh), seeksWhatRuns, question.session);
    const next = await stepsOf(sifted.links, hops, question.session);
    found.unlikely = found.unlikely.concat(dependants.unlikely, sifted.dropped.map(lineOf));
    found.steps = found.steps.concat(next.filter((step) => !listed.has(keyOf(step))));
    for (const step of next) listed.add(keyOf(step));

    const open = next.filter(
      (step) => leadsOn(step) && !followed.has(keyOf(step)) && !(seeksWhatRuns && onlyDescribes(step)),
    );
    const guesses = open.filter(({ certainty }) => certainty === "name");
    const likely = guesses.filter((step) => step.links.some((link) => !sifted.doubted.has(link)));
    const taken = likely.slice(0, guessesLeft);
    guessesLeft -= taken.length;
    level = [...open.filter(({ certainty }) => certainty !== "name"), ...taken];
    for (const step of level) followed.add(keyOf(step));
    found.doubted = [...found.doubted, ...guesses].filter((step) => !followed.has(keyOf(step)));
  }
  return found;
}

/** One subject that depends on another is listed, unless they are parts of one whole. A test is listed as a subject. */
function areApart(subject: Step | undefined, other: Step): boolean {
  if (!subject || subject === other || subject.isTest) return false;
  return subject.partOf === undefined || subject.partOf !== other.partOf;
}

function lineOf({ spot, line, toward }: Link): Walk["unlikely"][number] {
  return { path: spot.path, line, name: toward.definition?.symbol.name ?? "" };
}

function leadsOn({ isTest, links }: Step): boolean {
  return !isTest && links.some(({ verb }) => verb !== OVERRIDDEN && verb !== "imports");
}

/** A type such as `typeof router` names code without running it. */
function onlyDescribes(step: Step): boolean {
  const isType = ({ definition }: Step) =>
    definition?.symbol.kind === "type" || definition?.symbol.kind === "interface";
  return isType(step) && step.links.every(({ toward }) => !isType(toward) && toward.hops > 0);
}

function markUncalled(level: Step[], links: Link[]): void {
  const isUse = ({ spot, toward, verb }: Link) =>
    !isTestFile(spot.path) && keyOf(spot) !== keyOf(toward) && ["calls", "uses", "defines"].includes(verb);
  // One line is linked to only one of several namesakes, though it may mean them all.
  const called = new Set(links.filter(isUse).map(({ toward }) => toward.definition?.symbol.name));
  for (const step of level) {
    const { definition, path, isTest, isRemoved } = step;
    if (!definition || isTest || isRemoved || isTestFile(path) || isCalledBySyntax(definition)) continue;
    const { kind, name } = definition.symbol;
    if ((kind === "function" || kind === "method") && !called.has(name)) step.entry ??= UNCALLED;
  }
}
