import { isTemplate, segmentsOf } from "@docent/common/url-paths";
import { dependenciesOf } from "../links/producers.ts";
import { append, memoize } from "../model/maps.ts";
import { termsOf } from "../model/terms.ts";
import type { Operation, Spec } from "../model/types.ts";
import type { Finder } from "./finders.ts";
import { profileOf } from "./profile.ts";
import { addVote, bestFirst, type Votes } from "./votes.ts";
import { WEIGHTS } from "./weights.ts";

/** So many of a task's best matches bring their companions. */
const LEADERS = 6;
/** So many ways to one id are offered. */
const ALTERNATIVES = 3;

/**
 * The operations that a task needs though it does not describe them: those that give the ids which its best matches
 * take, and those that read what these matches list. `finders` are the ways to what the task calls by name.
 */
export function companionsOf(matches: Votes, finders: Finder[]): Votes {
  const { companion } = WEIGHTS;
  const votes: Votes = new Map();
  const offer = (alternatives: Operation[], vote: number) => {
    for (const [place, operation] of alternatives.slice(0, ALTERNATIVES).entries()) {
      addVote(votes, operation, vote * companion.nextAlternative ** place);
    }
  };
  const merit = (operation: Operation) =>
    (matches.get(operation) ?? 0) + (operation.method === "GET" ? companion.existing : 0);
  const byMerit = (a: Operation, b: Operation) => merit(b) - merit(a);

  for (const [leader, vote] of bestFirst(matches).slice(0, LEADERS)) {
    for (const { required, producers } of dependenciesOf(leader)) {
      if (required) offer(producers.toSorted(byMerit), vote * companion.producer);
    }
    const fitting = bestFirst(findersFor(leader, finders)).slice(0, ALTERNATIVES);
    for (const [place, [finder, fit]] of fitting.entries()) {
      addVote(votes, finder, vote * fit * companion.finder * companion.nextAlternative ** place);
    }
    offer(readersAfter(leader), vote * companion.reader);
  }
  // The words may have led to the wrong kind of thing, or to none, and the name must still be looked up.
  const widestFirst = finders.toSorted((a, b) => a.kinds.length - b.kinds.length || byMerit(a.operation, b.operation));
  offer(
    widestFirst.map(({ operation }) => operation),
    companion.anyFinder,
  );
  return votes;
}

/** The finders of the things whose ids an operation takes, each with the share of its kinds that are such things. */
function findersFor(consumer: Operation, finders: Finder[]): Votes {
  const segments = segmentsOf(consumer.path);
  const inPath = segments.filter((segment, at) => isTemplate(segment) || isTemplate(segments[at + 1] ?? ""));
  const inputs = dependenciesOf(consumer).filter(({ required }) => required);
  const needed = new Set([...inPath, ...inputs.map(({ name }) => name)].flatMap(termsOf));
  const fits: Votes = new Map();
  if (needed.size === 0) return fits;
  for (const { operation, kinds } of finders) {
    if (operation.spec !== consumer.spec) continue;
    const shared = kinds.filter((kind) => needed.has(kind));
    if (kinds.length === 0) fits.set(operation, WEIGHTS.companion.generalFinder);
    else if (shared.length > 0) fits.set(operation, shared.length / kinds.length);
  }
  return fits;
}

/** A list such as `/books/popular` gives little but ids, and `/books/{id}` tells the rest. */
function readersAfter(list: Operation): Operation[] {
  if (list.method !== "GET" || segmentsOf(list.path).some(isTemplate)) return [];
  return profileOf(list).path.flatMap((term) => readersOf(list.spec).get(term) ?? []);
}

/** The operations that read one thing by its id alone, by the term for that thing. */
const readersOf = memoize((spec: Spec) => {
  const readers = new Map<string, Operation[]>();
  for (const operation of spec.operations) {
    const segments = segmentsOf(operation.path);
    const takesOneId = segments.findIndex(isTemplate) === segments.length - 1;
    if (operation.method === "GET" && takesOneId) append(readers, termsOf(segments.at(-2) ?? "").join(" "), operation);
  }
  return readers;
});
