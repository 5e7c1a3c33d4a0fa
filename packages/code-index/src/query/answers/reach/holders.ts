import type { Definition } from "../../../graph/graph.ts";
import { holdsValue } from "../../../languages/facts.ts";
import { languageById } from "../../../languages/registry.ts";
import type { Session } from "../../session.ts";
import { isCalledBySyntax } from "../links/blind-spots.ts";
import { marksOf } from "./marks.ts";
import { definitionAt, isCallable } from "./spot.ts";
import type { Link, Step } from "./step.ts";
import { isTestFile } from "./test-files.ts";

const BY_CONVENTION = /^(?:to_?(?:s|str|string|json)|equals|hash_?code|valueOf|then|call|each|\[.*)$/i;
const CALL_BY_COMPUTED_NAME = /[\w)]\[[a-z`][^[\]]*\]\(|->\{?\$\w+\}?\(|\b(?:getattr|public_send|send|[gG]etMethod)\(/;
const PLAIN_MARK =
  /^(?:staticmethod|classmethod|(?:lru_)?cache|functools|overload|Deprecated|Obsolete|SuppressWarnings|inline)$/;

/** A step, and the type that it is a member of. */
export interface Member {
  step: Step;
  definition: Definition;
  holder: Definition;
  /** Whether the type has a base, or the member stands in the implementation of a trait. */
  hasBase: boolean;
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
    if (!holder || holder.symbol.kind === "namespace" || isCallable(holder.symbol)) continue;
    const hasBase = (holder.symbol.bases ?? ofFile.symbols[parent ?? -1]?.bases) !== undefined;
    members.push({ step, definition, holder, hasBase });
  }
  return members;
}

/** By the id of a type, the first of these that is a member of it. */
export const byHolder = (members: Member[]): Map<string, Step> =>
  new Map(members.toReversed().map(({ holder, step }) => [holder.id, step]));

/** The members that no code is known to use, and that a language or a framework may run for that very reason. */
export async function thoseRunUnnamed(members: Member[], uses: Link[], session: Session): Promise<Member[]> {
  // One line is linked to only one of several namesakes, though it may mean them all.
  const namesUsed = (links: Link[]) => new Set(links.map(({ toward }) => toward.definition?.symbol.name));
  const named = namesUsed(uses);
  const known = namesUsed(uses.filter(({ certainty, spot }) => certainty !== "name" || isTestFile(spot.path)));
  const resolved = new Set(uses.filter(({ certainty }) => certainty !== "name").map(({ toward }) => toward));
  const found: Member[] = [];
  for (const member of members) {
    const { step, definition, holder, hasBase } = member;
    const { name, kind } = definition.symbol;
    if (step.entry || step.isTest || kind === "constructor") continue;
    const mayOverride = hasBase && !known.has(name);
    // An object's functions are called through whatever type it is passed as.
    const isInObject = holdsValue(holder.symbol.kind) && !resolved.has(step);
    const isUnused = !named.has(name);
    if (
      isCalledBySyntax(definition) ||
      mayOverride ||
      isInObject ||
      (isUnused && (await mayBeFound(definition, session)))
    )
      found.push(member);
  }
  return found;
}

/** Of some functions that nothing names, those that a decorator may have handed to other code. */
export async function thoseRegistered(unused: Step[], session: Session): Promise<Step[]> {
  const found: Step[] = [];
  for (const step of unused) {
    const { path, definition, entry, isTest } = step;
    if (definition?.symbol.kind !== "function" || entry || isTest || isTestFile(path)) continue;
    const facts = (await session.facts([path])).get(path);
    const marks = facts && facts.language !== "rust" ? await marksOf(definition, facts, session) : [];
    if (marks.some((mark) => !PLAIN_MARK.test(mark))) found.push(step);
  }
  return found;
}

/** Whether a member can be reached without its name: as data, by a decorator, an undeclared interface or a computed name. */
async function mayBeFound(definition: Definition, session: Session): Promise<boolean> {
  const { path, symbol } = definition;
  const facts = (await session.facts([path])).get(path);
  if (!facts || holdsValue(symbol.kind) || BY_CONVENTION.test(symbol.name)) return true;
  if (languageById(facts.language)?.implicitInterfaces) return true;
  if ((await marksOf(definition, facts, session)).some((mark) => !PLAIN_MARK.test(mark))) return true;
  return (await session.lines(path)).some((line) => CALL_BY_COMPUTED_NAME.test(line));
}
