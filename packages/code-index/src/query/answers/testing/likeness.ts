import { posix } from "node:path";
import { isStopWord, splitWords, stem } from "@docent/retrieval/words";
import { type FileFacts, referencesOf } from "../../../languages/facts.ts";
import { hasCodeName } from "../../intents/subject.ts";
import type { Session } from "../../session.ts";
import { keyOf, titleOf } from "../reach/spot.ts";
import { doubtOf, type Step } from "../reach/step.ts";

/** Up to so many hops, a certain way says more than any name. */
const NEAR = 2;
const CONTEXT_LINES = 3;
const IN_TITLE = 2;

const wordsOf = (step: Step): Set<string> =>
  new Set(
    splitWords(`${titleOf(step)} ${posix.parse(step.path).name}`)
      .filter((word) => !isStopWord(word))
      .map(stem),
  );

const codeNamesIn = (text: string): string[] => text.match(/\w+/g)?.filter(hasCodeName) ?? [];

function namesIn({ definition, label }: Step, facts: FileFacts | undefined): string[] {
  const span = label ?? definition?.symbol;
  const references = facts && span ? referencesOf(facts, undefined, [span.start, span.end]) : [];
  return references.map(({ name }) => name).filter(hasCodeName);
}

/** The lines around a call often say what it is for, as a branch's condition or an error's code does. */
async function wordsAtLink({ path, links: [link] }: Step, session: Session): Promise<string[]> {
  const line = link?.line ?? 1;
  const around = (await session.lines(path)).slice(Math.max(0, line - 1 - CONTEXT_LINES), line + CONTEXT_LINES);
  return codeNamesIn(around.join(" "));
}

/**
 * The tests that are certain and near come first. Far from the subjects nearly every test has some way to them, so the
 * rest are ordered by the rare words that their names, files and code share with the subjects and the code next to those.
 */
export async function likeliestFirst(tests: Step[], walked: Step[], session: Session): Promise<Step[]> {
  const facts = await session.facts([...new Set(tests.map(({ path }) => path))]);
  const words = new Map(
    tests.map((test) => [test, new Set([...wordsOf(test), ...namesIn(test, facts.get(test.path))])]),
  );
  const counts = new Map<string, number>();
  for (const word of [...words.values()].flatMap((set) => [...set])) counts.set(word, (counts.get(word) ?? 0) + 1);
  const weights = new Map<string, number>();
  for (const step of walked.filter(({ hops, isTest }) => hops <= NEAR && !isTest)) {
    const atLink = step.hops === 1 ? await wordsAtLink(step, session) : [];
    for (const word of [...wordsOf(step), ...atLink]) {
      const rarity = Math.log(tests.length / (counts.get(word) ?? tests.length));
      if (!weights.has(word)) weights.set(word, atLink.includes(word) ? rarity : rarity / (1 + step.hops) ** 2);
    }
  }
  const weightOf = (some: Iterable<string>) => [...some].reduce((sum, word) => sum + (weights.get(word) ?? 0), 0);
  // A test that is named after something is about it, where a long test merely uses it.
  const likenessOf = (test: Step) => weightOf(words.get(test) ?? []) + IN_TITLE * weightOf(codeNamesIn(titleOf(test)));
  const isNear = ({ hops, certainty }: Step) => hops <= 1 || (hops <= NEAR && certainty !== "name");
  const scores = new Map(tests.map((test) => [keyOf(test), isNear(test) ? Number.MAX_SAFE_INTEGER : likenessOf(test)]));
  const scoreOf = (test: Step) => scores.get(keyOf(test)) ?? 0;
  return tests.toSorted(
    (a, b) => scoreOf(b) - scoreOf(a) || doubtOf(a.certainty) - doubtOf(b.certainty) || a.hops - b.hops,
  );
}
