import { posix } from "node:path";
import type { Definition } from "../../../graph/graph.ts";
import type { FileFacts } from "../../../languages/facts.ts";
import { EVERYWHERE } from "../../path-filter.ts";
import type { Session } from "../../session.ts";
import type { Question } from "../question.ts";
import { findFixtureUsers } from "./fixtures.ts";
import { marksOf } from "./marks.ts";
import { definitionAt, type Spot } from "./spot.ts";
import type { Certainty, Link, Step } from "./step.ts";
import { testsIn } from "./test-cases.ts";
import { holdsTests, isTestFile } from "./test-files.ts";

const HOOK_NAME = /^(?:async)?(?:set_?up|tear_?down)|^(?:TestMain|InitializeAsync|Dispose(?:Async)?|pytest_\w+)$/i;
const HOOK_MARK = /^(?:(?:Before|After)\w*|(?:OneTime)?(?:SetUp|TearDown)|(?:Test|Class)(?:Initialize|Cleanup)|Rule)$/;
/** What such a file sets up holds for every test in its folder and below. */
const SERVES_ITS_FOLDER = /(?:^|\/)conftest\.py$/;

/** The tests that a runner runs this code for, though they do not call it: as a fixture, a hook or their file's top level. */
export async function findServedTests(
  step: Step,
  facts: FileFacts,
  isUsed: boolean,
  question: Question,
): Promise<Link[]> {
  const { session } = question;
  const { path, definition, label } = step;
  if (step.isTest || label || facts.language === "rust") return [];
  const linksOf = (tests: Spot[], certainty: Certainty = "resolved") =>
    tests.map((spot): Link => {
      const line = spot.definition?.symbol.line ?? spot.label?.start ?? 1;
      return { spot, line, verb: "is set up by", toward: step, certainty };
    });
  if (!definition) return holdsTests(path, facts) ? linksOf(await testsServedByFile(path, facts, session)) : [];

  const { symbol } = definition;
  const marks = await marksOf(definition, facts, session);
  const holder = definitionAt(path, facts, symbol.parent);
  const served = () =>
    holder && holder.symbol.kind !== "namespace"
      ? testsOfClass(holder, session)
      : testsServedByFile(path, facts, session);
  if (facts.language === "python" && marks.includes("fixture")) {
    const head = (await session.lines(path)).slice(symbol.start - 1, symbol.line).join(" ");
    if (/\bautouse ?= ?True\b/.test(head)) return linksOf(await served());
    const name = /\bname ?= ?["'](\w+)["']/.exec(head)?.[1] ?? symbol.name;
    return findFixtureUsers(step, name, { ...question, pathFilter: EVERYWHERE });
  }
  if (!isTestFile(path)) return [];
  if (symbol.kind === "class" || symbol.kind === "module") return linksOf(await testsOfClass(definition, session));
  const isHook =
    symbol.kind === "constructor" || HOOK_NAME.test(symbol.name) || marks.some((one) => HOOK_MARK.test(one));
  if (isHook) return linksOf(await served());
  // A runner may find a method by a string, as JUnit does the source of a test's arguments.
  const isFoundByName =
    !isUsed &&
    symbol.kind === "method" &&
    (await session.lines(path)).some((line) => line.includes(`"${symbol.name}"`) || line.includes(`'${symbol.name}'`));
  return isFoundByName ? linksOf(await served(), "name") : [];
}

async function testsServedByFile(path: string, facts: FileFacts, session: Session): Promise<Spot[]> {
  const isGo = facts.language === "go";
  if (!SERVES_ITS_FOLDER.test(path) && !isGo) return testsIn(path, facts, session);
  const folder = posix.dirname(path);
  const isServed = (other: string) =>
    isGo ? posix.dirname(other) === folder : folder === "." || other.startsWith(`${folder}/`);
  const alike = session.view.paths.filter((other) => other.endsWith(posix.extname(path)) && isServed(other));
  const tests: Spot[] = [];
  for (const [other, ofOther] of await session.facts(alike.filter(isTestFile))) {
    tests.push(...(await testsIn(other, ofOther, session)));
  }
  return tests;
}

/** The tests of a class and of its subclasses. */
async function testsOfClass(type: Definition, session: Session): Promise<Spot[]> {
  const { edges } = await session.graph.subtypesOf([type.id], { signal: session.signal });
  const types = [type, ...edges.flatMap(({ from }) => from ?? [])];
  const facts = await session.facts(types.map(({ path }) => path));
  const tests: Spot[] = [];
  for (const one of types) {
    const ofFile = facts.get(one.path);
    if (ofFile) tests.push(...(await testsIn(one.path, ofFile, session, one)));
  }
  return tests;
}
