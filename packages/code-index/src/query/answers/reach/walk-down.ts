import { grouped } from "@docent/common/lists";
import type { Definition, Edge } from "../../../graph/graph.ts";
import type { Session } from "../../session.ts";
import { stepsOf } from "./new-steps.ts";
import { definitionsIn, keyOf, spotOf } from "./spot.ts";
import { certaintyOf, type Link, type Step, type Verb } from "./step.ts";
import { isTestFile } from "./test-files.ts";

/** Once a trace has met so many symbols, it takes no further hop. */
export const MAX_TRACED = 5000;
const IMPLEMENTED = "is implemented by";

export const callsDown = (verb: Verb): boolean =>
  ["calls", "uses", "requests", "holds", "defines", "names", "inherits"].includes(verb);

export interface WalkDown {
  /** Here a step's links lead back to its callers, and their lines are the callers'. */
  steps: Step[];
  /** Those that call nothing in the repository, nearest first. */
  ends: Step[];
  isCut: boolean;
}

/** Follows the calls that some symbols make, through interfaces, until a goal is met or nothing is left. */
export async function walkDown(subjects: Step[], isGoal: (step: Step) => boolean, session: Session): Promise<WalkDown> {
  const found: WalkDown = { steps: [...subjects], ends: [], isCut: false };
  // A subject may be reached again, as by a trace from a function to itself.
  const seen = new Set<string>();
  const subjectKeys = new Set(subjects.map(keyOf));
  let level = subjects.filter(({ definition }) => definition && !hasMembers(definition));
  for (let hops = 1; level.length > 0; hops++) {
    if (found.steps.length >= MAX_TRACED) return { ...found, isCut: true };
    const links = [...(await callsOf(level, session)), ...(await implementationsOf(level, session))];
    const leadingOn = new Set(links.map(({ toward }) => toward));
    found.ends.push(...level.filter((step) => !leadingOn.has(step)));
    const next = await stepsOf(
      links.filter(({ spot }) => !seen.has(keyOf(spot))),
      hops,
      session,
    );
    for (const step of next) seen.add(keyOf(step));
    found.steps = found.steps.concat(next);
    if (next.some(isGoal)) break;
    level = next.filter((step) => !subjectKeys.has(keyOf(step)) && step.definition && !hasMembers(step.definition));
  }
  return found;
}

/** The calls in a type's lines are those of its members, which constructing it does not make. */
const hasMembers = ({ symbol }: Definition) =>
  ["class", "struct", "interface", "trait", "enum", "module", "impl", "service"].includes(symbol.kind);

const idsOf = (steps: Step[]) => steps.flatMap(({ definition }) => definition?.id ?? []);

async function callsOf(level: Step[], session: Session): Promise<Link[]> {
  const { edges } = await session.graph.calleesOf(idsOf(level), { signal: session.signal });
  const byPath = grouped(level, ({ path }) => path);
  const facts = await session.facts([...new Set(edges.flatMap(({ to }) => (to && hasMembers(to) ? to.path : [])))]);
  const constructorsOf = ({ path, index }: Definition) => {
    const ofFile = facts.get(path);
    const all = ofFile ? definitionsIn(path, ofFile) : [];
    return all.filter(({ symbol }) => symbol.parent === index && symbol.kind === "constructor");
  };
  return edges.flatMap((edge) => {
    const { to, line } = edge;
    const toward = callerOf(edge, byPath.get(edge.path) ?? []);
    if (!to || !toward) return [];
    const constructors = hasMembers(to) ? constructorsOf(to) : [];
    const link = { line, verb: "calls" as const, toward, certainty: certaintyOf(edge) };
    return (constructors.length > 0 ? constructors : [to]).map((callee) => ({ ...link, spot: spotOf(callee) }));
  });
}

/** A call may lie in a function that is nested in the one that was asked about. */
function callerOf({ from, line }: Edge, inFile: Step[]): Step | undefined {
  const holds = ({ definition }: Step) =>
    definition && definition.symbol.start <= line && line <= definition.symbol.end;
  return inFile.find(({ definition }) => definition?.id === from?.id) ?? inFile.findLast(holds);
}

async function implementationsOf(level: Step[], { graph, isGenerated, signal }: Session): Promise<Link[]> {
  // The overrides of a method are all found at once, so an override's own need no search.
  const isCalled = ({ definition, links }: Step) =>
    definition?.symbol.kind === "method" && links[0]?.verb !== IMPLEMENTED;
  const methods = level.filter(isCalled);
  const byId = new Map(methods.map((step) => [step.definition?.id, step]));
  const { edges } = await graph.subtypesOf(idsOf(methods), { isGenerated, signal });
  return edges.flatMap((edge) => {
    const toward = byId.get(edge.to?.id);
    if (!edge.from || !toward?.definition || (isTestFile(edge.path) && !isTestFile(toward.path))) return [];
    const line = toward.definition.symbol.line;
    return [{ spot: spotOf(edge.from), line, verb: IMPLEMENTED, toward, certainty: certaintyOf(edge) }];
  });
}
