import { grouped } from "@docent/common/lists";
import type { Definition } from "../../../graph/graph.ts";
import type { FileFacts } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { definitionAt, keyOf, type Spot } from "../reach/spot.ts";
import { testsIn } from "../reach/test-cases.ts";
import type { ChosenFile, ChosenTest } from "./runners/runner.ts";

type Placed = ChosenTest & { path: string };

/** Some tests as a runner knows them. One that a class hands down is run as a test of each subclass. */
export async function chosenFiles(tests: Spot[], session: Session): Promise<ChosenFile[]> {
  const placed: Placed[] = [];
  const whole = new Set<string>();
  for (const [path, spots] of grouped(tests, (test) => test.path)) {
    const facts = (await session.facts([path])).get(path);
    if (!facts) continue;
    const keys = new Set(spots.map(keyOf));
    const isInGroup = ({ label }: Spot) =>
      label && spots.some((spot) => spot.label && spot.label.start <= label.start && label.end <= spot.label.end);
    const all = await testsIn(path, facts, session);
    if (keys.has(keyOf({ path })) || all.every((test) => keys.has(keyOf(test)) || isInGroup(test))) whole.add(path);
    for (const [parent, siblings] of grouped(spots, ({ definition }) => definition?.symbol.parent)) {
      const classes = await classesRunning(definitionAt(path, facts, parent), facts, session);
      placed.push(...siblings.flatMap((spot) => placesOf(spot, classes, facts)));
    }
  }
  return [...grouped(placed, ({ path }) => path)].map(([path, tests]) => ({ path, tests, isWhole: whole.has(path) }));
}

function placesOf({ path, definition, label }: Spot, classes: Definition[], facts: FileFacts): Placed[] {
  if (!definition) {
    const around = facts.labels?.filter(
      ({ kind, start, end }) => label && kind === "test" && start < label.start && label.end <= end,
    );
    return [{ path, name: label?.title ?? "", line: label?.start ?? 1, groups: around?.map(({ title }) => title) }];
  }
  const { name, line, qualifiedName, kind } = definition.symbol;
  if (classes.length > 0)
    return classes.map((type) => ({ path: type.path, name, line, holder: type.symbol.qualifiedName }));
  // A method may be written outside its type, as in Go and GoogleTest.
  return [
    {
      path,
      name,
      line,
      holder: kind === "method" || facts.language === "rust" ? qualifiedName.slice(0, -name.length - 1) : undefined,
    },
  ];
}

async function classesRunning(holder: Definition | undefined, facts: FileFacts, session: Session) {
  if (holder?.symbol.kind !== "class") return [];
  const { edges } = await session.graph.subtypesOf([holder.id], { signal: session.signal });
  const classes = [holder, ...edges.flatMap(({ from }) => from ?? [])];
  const isRun = ({ symbol }: Definition) =>
    facts.language === "python"
      ? symbol.name.startsWith("Test") || symbol.bases?.some((base) => base !== "object")
      : !/\babstract\b/.test(symbol.signature);
  return classes.some(isRun) ? classes.filter(isRun) : classes;
}
