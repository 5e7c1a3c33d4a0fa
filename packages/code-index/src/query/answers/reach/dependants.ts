import { grouped } from "@docent/common/lists";
import type { Definition, Edge, Links } from "../../../graph/graph.ts";
import { type FileFacts, holdsValue } from "../../../languages/facts.ts";
import { EVERYWHERE } from "../../path-filter.ts";
import { checkWithCompilers } from "../compiler/check.ts";
import type { Question } from "../question.ts";
import { byHolder, type Member, membersAmong, thoseRegistered, thoseRunUnnamed } from "./holders.ts";
import { isCallable, keyOf, spotAround, spotAt, spotOf } from "./spot.ts";
import { certaintyOf, type Link, type Step, type Verb } from "./step.ts";
import { findStoringFields } from "./stored.ts";
import { isGroup } from "./test-cases.ts";
import { findServedTests } from "./test-set-up.ts";

export interface Dependants {
  links: Link[];
  /** The lines that have a step's name and most likely mean something else. */
  unlikely: Edge[];
  notes: string[];
  /** The functions among the steps that a language or a framework most likely calls. */
  runUnnamed: Step[];
}

type Defined = Step & { definition: Definition };

const VERBS = { call: "calls", use: "uses", extends: "extends", implements: "implements", import: "imports" } as const;

export const NAMES_TYPE = "names the type of";

const isDefined = (step: Step): step is Defined => step.definition !== undefined && !step.isRemoved;
const idsOf = (steps: Defined[]) => steps.map(({ definition }) => definition.id);

/** Everything that depends directly on some steps. */
export async function findDependants(steps: Step[], question: Question): Promise<Dependants> {
  const { session } = question;
  const facts = await session.facts([...new Set(steps.map(({ path }) => path))]);
  const defined = steps.filter(isDefined);
  const areSubjects = steps.some(({ hops }) => hops === 0);
  const members = await membersAmong(defined, session);
  const found = await findUses(defined, members, areSubjects, question);
  const links = [found.links, areSubjects ? await findOverriding(defined, question) : []];
  if (areSubjects) links.push(findDeclarations(defined));

  const unnamedMembers = await thoseRunUnnamed(members, found.links, session);
  links.push(await findUsesOfHolders(unnamedMembers, question), await findStoringFields(found.links, session));
  const used = new Set(found.links.map(({ toward }) => toward));
  const registered = await thoseRegistered(
    defined.filter((step) => !used.has(step)),
    session,
  );
  for (const step of steps) {
    const ofFile = facts.get(step.path);
    if (ofFile && !step.isRemoved)
      links.push(findEnclosing(step, ofFile), await findServedTests(step, ofFile, used.has(step), question));
  }
  return { ...found, links: links.flat(), runUnnamed: [...unnamedMembers.map(({ step }) => step), ...registered] };
}

async function findUses(
  steps: Defined[],
  members: Member[],
  areSubjects: boolean,
  question: Question,
): Promise<Omit<Dependants, "runUnnamed">> {
  const { walkingGraph: graph, isGenerated, signal } = question.session;
  const fromIndex = await graph.referencesTo(idsOf(steps), { isGenerated, signal });
  const definitions = steps.map(({ definition }) => definition);
  const checked = areSubjects
    ? await checkWithCompilers("references", fromIndex, definitions, { ...question, pathFilter: EVERYWHERE })
    : { links: fromIndex, notes: [] };

  const byId = new Map(steps.map((step) => [step.definition.id, step]));
  const byType = byHolder(members.filter(({ definition }) => definition.symbol.kind === "constructor"));
  const links: Link[] = [];
  for (const { edge, link } of await linksOf(worthListing(checked.links, areSubjects), question)) {
    const direct = byId.get(edge.to?.id ?? "");
    const toward = direct ?? byType.get(edge.to?.id ?? "");
    if (!toward) continue;
    if (direct || edge.kind === "call") links.push({ ...link, toward });
    // Whoever is handed a type may construct it, as a framework does with a parameter's.
    else if (edge.kind === "extends") links.push({ ...link, verb: "inherits", toward });
    else links.push({ ...link, verb: NAMES_TYPE, toward, certainty: "name" });
  }
  return { links, unlikely: checked.links.unlikely, notes: checked.notes };
}

/** An import runs nothing. It matters only where it is all that a file has of a subject, as when it passes it on. */
export function worthListing({ edges }: Links, areSubjects: boolean): Edge[] {
  const uses = edges.filter(({ kind }) => kind !== "import");
  if (!areSubjects) return uses;
  const using = new Set(uses.map(({ path }) => path));
  return edges.filter(({ kind, path }) => kind !== "import" || !using.has(path));
}

/** For each edge, a link that still lacks its end. */
export async function linksOf(
  edges: Edge[],
  { session }: Question,
): Promise<{ edge: Edge; link: Omit<Link, "toward"> }[]> {
  const facts = await session.facts([...new Set(edges.map(({ path }) => path))]);
  return edges.flatMap((edge) => {
    const { path, line, from, kind, misfit, via } = edge;
    const ofFile = facts.get(path);
    if (!ofFile) return [];
    const spot = spotAt(path, ofFile, line, from?.symbol);
    return [{ edge, link: { spot, line, verb: VERBS[kind], certainty: certaintyOf(edge), misfit, via } }];
  });
}

/** A member that is run without its name is run for whoever has a value of its type. */
async function findUsesOfHolders(members: Member[], question: Question): Promise<Link[]> {
  const { walkingGraph: graph, signal } = question.session;
  const holders = byHolder(members);
  const found = await graph.referencesTo([...holders.keys()], { signal });
  return (await linksOf(worthListing(found, false), question)).flatMap(({ edge, link: { spot, line } }): Link[] => {
    const toward = holders.get(edge.to?.id ?? "");
    return toward ? [{ spot, line, verb: NAMES_TYPE, toward, certainty: "name" }] : [];
  });
}

/** A signature is shared by a method, its overrides and what it overrides. */
async function findOverriding(steps: Defined[], { session }: Question): Promise<Link[]> {
  const { walkingGraph: graph, isGenerated, signal } = session;
  const byId = new Map(steps.map((step) => [step.definition.id, step]));
  const isMember = ({ definition: { symbol } }: Defined) => isCallable(symbol) || holdsValue(symbol.kind);
  const links: Link[] = [];
  const add = (other: Definition | undefined, verb: Verb, subject: Definition | undefined, edge: Edge) => {
    const toward = byId.get(subject?.id ?? "");
    if (other && toward)
      links.push({ spot: spotOf(other), line: other.symbol.line, verb, toward, certainty: certaintyOf(edge) });
  };
  const members = steps.filter(isMember).filter(({ definition }) => definition.symbol.kind !== "function");
  const types = steps.filter((step) => !isMember(step));
  for (const some of [members, types]) {
    for (const edge of (await graph.subtypesOf(idsOf(some), { isGenerated, signal })).edges) {
      add(edge.from, some === members ? "overrides" : VERBS[edge.kind], edge.to, edge);
    }
  }
  for (const edge of (await graph.overriddenBy(idsOf(members), { signal })).edges)
    add(edge.to, OVERRIDDEN, edge.from, edge);
  return links;
}

/** A prototype or an overload has to agree with the body. */
function findDeclarations(subjects: Defined[]): Link[] {
  const namesakes = grouped(subjects, ({ definition }) => definition.symbol.qualifiedName);
  return [...namesakes.values()].flatMap((steps) => {
    const toward = steps.find(({ definition }) => !definition.symbol.declaration);
    const declarations = steps.filter(({ definition }) => definition.symbol.declaration);
    if (!toward) return [];
    return declarations.map(({ definition }): Link => {
      return {
        spot: spotOf(definition),
        line: definition.symbol.line,
        verb: "declares",
        toward,
        certainty: "resolved",
      };
    });
  });
}

/** The calls that reach an override through its base are found as the override's own, so a base is not followed. */
export const OVERRIDDEN = "is overridden by";

/** A function that is defined inside another may be handed to anyone by it. */
function findEnclosing(step: Step, facts: FileFacts): Link[] {
  const spot = step.definition && spotAround(step.definition, facts);
  if (!step.definition || !spot || keyOf(spot) === keyOf(step)) return [];
  // A helper that a group of tests defines is found through the tests that call it.
  if (spot.label && isGroup(spot.label, facts)) return [];
  return [{ spot, line: step.definition.symbol.line, verb: "defines", toward: step, certainty: "resolved" }];
}
