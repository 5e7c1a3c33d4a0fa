import { grouped } from "@docent/common/lists";
import { hasCodeName } from "../../intents/subject.ts";
import type { Session } from "../../session.ts";
import { distinctOf } from "../links/sentences.ts";
import { NAMES_TYPE } from "./dependants.ts";
import { membersAmong } from "./holders.ts";
import type { Link, Step } from "./step.ts";
import { isTestFile } from "./test-files.ts";

/** A weak guess that would make so much of the product depend on one step says nothing about that step. */
export const MAX_WEAK_USERS = 40;

export interface Sifted {
  /** Without the guesses that are too weak to list. */
  links: Link[];
  dropped: Link[];
  /** Those of the links that are not worth building on. */
  doubted: Set<Link>;
}

/**
 * A guess is weak if it is by a type, or by a plain word that several symbols have. Past the subjects, such a word
 * counts only for the members of a class, since untyped code has no other way to reach those.
 */
export async function siftGuesses(links: Link[], followsWeak: boolean, session: Session): Promise<Sifted> {
  const guesses = grouped(
    links.filter(({ certainty }) => certainty === "name"),
    ({ toward }) => toward,
  );
  const members = await membersAmong([...guesses.keys()], session);
  const ofClasses = new Set(
    members.filter(({ holder }) => HAS_INSTANCES.has(holder.symbol.kind)).map(({ step }) => step),
  );
  const dropped = new Set<Link>();
  const doubted = new Set<Link>();
  for (const [toward, all] of guesses) {
    const weak = (await isTelling(toward, session)) ? all.filter(({ verb }) => verb === NAMES_TYPE) : all;
    const isMember = ofClasses.has(toward) || toward.definition?.symbol.owner !== undefined;
    const users = new Set(weak.filter(({ spot }) => !isTestFile(spot.path)).map(({ spot }) => spot.definition?.id));
    for (const link of weak) {
      if (toward.hops > 0 && !isMember && (link.verb === "calls" || link.verb === "uses")) dropped.add(link);
      else if (!followsWeak || users.size > MAX_WEAK_USERS) doubted.add(link);
    }
  }
  return { links: links.filter((link) => !dropped.has(link)), dropped: [...dropped], doubted };
}

const HAS_INSTANCES = new Set(["class", "struct", "module", "trait", "enum"]);

async function isTelling({ definition }: Step, { graph, signal }: Session): Promise<boolean> {
  if (!definition) return true;
  const { name } = definition.symbol;
  return hasCodeName(name) || distinctOf(await graph.definitions(name, signal)).length <= 1;
}
