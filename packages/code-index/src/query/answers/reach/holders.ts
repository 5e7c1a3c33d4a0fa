import type { Definition } from "../../../graph/graph.ts";
import type { Session } from "../../session.ts";
import { isCalledBySyntax } from "../links/blind-spots.ts";
import { isTestFile } from "../testing/test-files.ts";
import { definitionAt, isCallable } from "./spot.ts";
import type { Link, Step } from "./step.ts";

/** A step, and the type that it is a member of. */
export interface Member {
  step: Step;
  definition: Definition;
  holder: Definition;
}

/** Those of the steps that are members of a type. In Go and C++ a method may be written outside its type. */
export async function membersAmong(steps: Step[], session: Session): Promise<Member[]> {
  const facts = await session.facts([...new Set(steps.map(({ path }) => path))]);
  const members: Member[] = [];
  for (const step of steps) {
    const { path, definition } = step;
    const ofFile = facts.get(path);
    if (!definition || !ofFile) continue;
    const { owner, parent, name, qualifiedName } = definition.symbol;
    const [holder] = owner
      ? await session.graph.definitions(qualifiedName.slice(0, -name.length - 1), session.signal)
      : [definitionAt(path, ofFile, parent)];
    if (holder && holder.symbol.kind !== "namespace" && !isCallable(holder.symbol))
      members.push({ step, definition, holder });
  }
  return members;
}

/** By the id of a type, the first of these that is a member of it. */
export const byHolder = (members: Member[]): Map<string, Step> =>
  new Map(members.toReversed().map(({ holder, step }) => [holder.id, step]));

/** The members that no code names, and those of subtypes that no code is known to use. A language or a framework runs them. */
export function thoseRunUnnamed(members: Member[], uses: Link[]): Member[] {
  // One line is linked to only one of several namesakes, though it may mean them all.
  const namesUsed = (links: Link[]) => new Set(links.map(({ toward }) => toward.definition?.symbol.name));
  const named = namesUsed(uses);
  const known = namesUsed(uses.filter(({ certainty, spot }) => certainty !== "name" || isTestFile(spot.path)));
  return members.filter(({ step, definition, holder }) => {
    const { name, kind } = definition.symbol;
    if (step.entry || step.isTest || kind === "constructor") return false;
    return isCalledBySyntax(definition) || !named.has(name) || (holder.symbol.bases !== undefined && !known.has(name));
  });
}
