import { grouped } from "@docent/common/lists";
import { type FileFacts, referencesOf } from "../../../languages/facts.ts";
import { comparePaths } from "../../hit.ts";
import type { Session } from "../../session.ts";
import { entryKindOf } from "./entry-points.ts";
import { marksOf } from "./marks.ts";
import { isCallable, keyOf, type Spot } from "./spot.ts";
import { doubtOf, type Link, type Step, weakerOf } from "./step.ts";
import { isTest } from "./test-cases.ts";
import { holdsTests, isTestFile } from "./test-files.ts";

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
    const isOnlyImported = links.length > 0 && links.every(({ verb }) => verb === "imports");
    const mayBeEntry = ofFile && !holdsTests(path, ofFile) && (definition || step.label || runsIn(ofFile, links));
    const entry = mayBeEntry ? entryKindOf(step, marks) : undefined;
    known.push({ ...step, isTest: ofFile !== undefined && !isOnlyImported && isTest(step, ofFile, marks), entry });
  }
  return known;
}

/** At a file's top level, a line without a call only imports, exports or names something. */
function runsIn(facts: FileFacts, links: Link[]): boolean {
  return links.some(({ line }) => referencesOf(facts, undefined, [line, line]).some(({ kind }) => kind === "call"));
}
