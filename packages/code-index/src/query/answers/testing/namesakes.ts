import { capitalised } from "@docent/common/text";
import type { View } from "../../../indexing/view.ts";
import { languageOf } from "../../../languages/registry.ts";
import type { Session } from "../../session.ts";
import { keyOf, type Spot } from "../reach/spot.ts";
import type { Link, Step } from "../reach/step.ts";
import { testsIn } from "../reach/test-cases.ts";
import { isTestFile } from "../reach/test-files.ts";

/** Between underscores, so that a name matches only whole words of another. */
const wordsOf = (name: string) =>
  `_${name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase()}_`.replace(/[^a-z\d]+/g, "_");

const nameOf = ({ definition, label }: Spot) => definition?.symbol.name ?? label?.title ?? "";

/** The tests that are named after an entry point, which they most likely reach through a request or a command. */
export async function findNamesakeTests(steps: Step[], session: Session): Promise<Step[]> {
  // One word, such as "get" or "main", is in the names of too many tests.
  const entries = steps.filter((step) => step.entry && wordsOf(nameOf(step)).split("_").length > 3);
  if (entries.length === 0) return [];
  const listed = new Set(steps.map(keyOf));
  const found: Step[] = [];
  const wanted = entries.map((toward) => ({
    toward,
    words: wordsOf(nameOf(toward)),
    language: languageOf(toward.path),
  }));
  for (const { spot, words, language } of await allTests(session)) {
    const { toward } = wanted.find((one) => one.language === language && words.includes(one.words)) ?? {};
    if (!toward || listed.has(keyOf(spot)) || (await namesAnother(words, toward, session))) continue;
    const line = spot.definition?.symbol.line ?? spot.label?.start ?? 1;
    const link: Link = { spot, line, verb: "is named after", toward, certainty: "name" };
    found.push({ ...spot, links: [link], hops: toward.hops + 1, certainty: "name", isTest: true });
  }
  return found;
}

/** `testUpdatePetType` is not named after `updatePet` where there is an `updatePetType`. */
async function namesAnother(words: string, entry: Step, { graph, signal }: Session): Promise<boolean> {
  const name = nameOf(entry);
  const next = words.split(wordsOf(name))[1]?.split("_")[0];
  if (!next || !entry.definition) return false;
  const longer = name.includes("_") ? `${name}_${next}` : name + capitalised(next);
  return (await graph.definitions(longer, signal)).some(({ path }) => !isTestFile(path));
}

type NamedTest = { spot: Spot; words: string; language: string };

const testsByView = new WeakMap<View, NamedTest[]>();

async function allTests(session: Session): Promise<NamedTest[]> {
  const known = testsByView.get(session.view);
  if (known) return known;
  const tests: NamedTest[] = [];
  for (const path of session.view.paths.filter(isTestFile)) {
    const facts = (await session.facts([path])).get(path);
    const spots = facts ? await testsIn(path, facts, session) : [];
    tests.push(...spots.map((spot) => ({ spot, words: wordsOf(nameOf(spot)), language: languageOf(path) })));
  }
  testsByView.set(session.view, tests);
  return tests;
}
