import { grouped } from "@docent/common/lists";
import type { Edge } from "../../../graph/graph.ts";
import { comparePaths } from "../../hit.ts";
import type { Session } from "../../session.ts";
import { isCalledBySyntax } from "../links/blind-spots.ts";
import type { Question } from "../question.ts";
import { isTest } from "../testing/cases.ts";
import { isTestFile } from "../testing/test-files.ts";
import { findDependants, OVERRIDDEN } from "./dependants.ts";
import { entryKindOf, UNCALLED } from "./entry-points.ts";
import { marksOf } from "./marks.ts";
import { isCallable, keyOf, type Spot } from "./spot.ts";
import { doubtOf, type Link, type Step, weakerOf } from "./step.ts";

/** Where a walk begins. */
export interface Start {
  subjects: Step[];
  /** What is known to depend on the subjects beyond what the graph has, such as the uses of one that was removed. */
  links: Link[];
}

export interface Walk {
  /** The subjects, and then what depends on them, nearest first. */
  steps: Step[];
  /** The last steps, whose dependants were not looked for. */
  unfollowed: Step[];
  unlikely: Edge[];
  runUnnamed: Step[];
  notes: string[];
}

/** Goes from the subjects to all that depends on them, a hop at a time, until there is no more or `isEnough` says so. */
export async function walk(
  { subjects, links: given }: Start,
  isEnough: (steps: Step[]) => boolean,
  question: Question,
): Promise<Walk> {
  const found: Walk = { steps: [...subjects], unfollowed: [], unlikely: [], runUnnamed: [], notes: [] };
  const present = new Map(subjects.filter(({ isRemoved }) => !isRemoved).map((step) => [keyOf(step), step]));
  const followed = new Set(present.keys());
  const listed = new Set<string>();
  let level = subjects;
  for (let hops = 1; level.length > 0; hops++) {
    if (hops > 1 && isEnough(found.steps)) return { ...found, unfollowed: level };
    const dependants = await findDependants(level, question);
    const links = hops === 1 ? [...dependants.links, ...given] : dependants.links;
    markUncalled(level, links);
    found.unlikely = found.unlikely.concat(dependants.unlikely);
    found.runUnnamed = found.runUnnamed.concat(dependants.runUnnamed);
    found.notes.push(...dependants.notes);

    const isFresh = ({ spot, toward }: Link) =>
      !followed.has(keyOf(spot)) || (hops === 1 && areApart(present.get(keyOf(spot)), toward));
    const next = await stepsOf(links.filter(isFresh), hops, question.session);
    found.steps = found.steps.concat(next.filter((step) => !listed.has(keyOf(step))));
    level = next.filter((step) => leadsOn(step) && !followed.has(keyOf(step)));
    for (const step of next) listed.add(keyOf(step));
    for (const step of level) followed.add(keyOf(step));
  }
  return found;
}

/** One subject that depends on another is listed, unless they are parts of one whole. A test is listed as a subject. */
function areApart(subject: Step | undefined, other: Step): boolean {
  if (!subject || subject === other || subject.isTest) return false;
  return subject.partOf === undefined || subject.partOf !== other.partOf;
}

function leadsOn({ isTest, links }: Step): boolean {
  return !isTest && links.some(({ verb }) => verb !== OVERRIDDEN && verb !== "imports");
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

/** One step for each spot, by its surest link. The surest steps come first, and the product before its tests. */
export async function stepsOf(links: Link[], hops: number, session: Session): Promise<Step[]> {
  const certaintyOf = (link: Link) => weakerOf(link.certainty, link.toward.certainty);
  const surestFirst = links.toSorted((a, b) => doubtOf(certaintyOf(a)) - doubtOf(certaintyOf(b)));
  const groups = [...grouped(surestFirst, ({ spot }) => keyOf(spot)).values()];
  const steps = await classified(
    groups.map((group) => ({ ...group[0].spot, links: group, hops, certainty: certaintyOf(group[0]) })),
    session,
  );
  const asideOf = ({ path, isTest }: Step) =>
    Number(isTest || isTestFile(path)) * 2 + Number(session.isGenerated(path));
  return steps.sort(
    (a, b) =>
      doubtOf(a.certainty) - doubtOf(b.certainty) ||
      asideOf(a) - asideOf(b) ||
      comparePaths(a.path, b.path) ||
      (a.links[0]?.line ?? 0) - (b.links[0]?.line ?? 0),
  );
}

export function subjectsOf(spots: Spot[], session: Session, partOf?: string): Promise<Step[]> {
  const distinct = [...grouped(spots, keyOf).values()].map(([spot]) => spot);
  return classified(
    distinct.map((spot) => ({ ...spot, links: [], hops: 0, certainty: "compiler", partOf })),
    session,
  );
}

/** Says of each whether it is a test or an entry point. */
async function classified(steps: Omit<Step, "isTest">[], session: Session): Promise<Step[]> {
  const facts = await session.facts([...new Set(steps.map(({ path }) => path))]);
  const known: Step[] = [];
  for (const step of steps) {
    const { path, definition, links } = step;
    const ofFile = facts.get(path);
    const marks =
      ofFile && definition && isCallable(definition.symbol) ? await marksOf(definition, ofFile, session) : [];
    const isOnlyNamed = links.length > 0 && links.every(({ verb }) => verb === "imports" || verb === "names");
    const entry = isTestFile(path) || isOnlyNamed ? undefined : entryKindOf(step, marks);
    known.push({ ...step, isTest: ofFile !== undefined && isTest(step, ofFile, marks), entry });
  }
  return known;
}
