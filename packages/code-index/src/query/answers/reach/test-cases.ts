import { posix } from "node:path";
import type { Definition } from "../../../graph/graph.ts";
import type { FileFacts, Label } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { marksOf } from "./marks.ts";
import { definitionsIn, isCallable, type Spot, spotOf } from "./spot.ts";
import { holdsTests, isTestFile } from "./test-files.ts";

const TEST_MARK =
  /^(?:Test|(?:Parameterized|Repeated)Test|Test(?:Factory|Template|Case|CaseSource)|(?:Data)?TestMethod|\w*Fact|\w*Theory)$/;
const RUST_TEST_MARK = /^(?:test|rstest|test_case|quickcheck)$/;
const HAS_BLOCKS = /\.(?:[cm]?[jt]sx?|rb|lua)$/;
const BLOCKS = new Set(["it", "test", "specify"]);
const GOOGLE_TEST = /^(?:TYPED_)?TEST(?:_[FP])?\(/;
/** By language, the names that make a function a test without any mark. */
const TEST_NAMES: Record<string, RegExp> = {
  python: /^test/,
  go: /^(?:Test(?!Main$)|Example|Fuzz)(?![a-z])/,
  java: /^test(?![a-z])/,
  php: /^test/,
  ruby: /^test_/,
  swift: /^test/,
};

/** Whether a test runner runs this very spot. A labelled block may also be a group of tests, and a top level stands for its file. */
export function isTest({ path, definition, label }: Spot, facts: FileFacts, marks: string[]): boolean {
  if (label) return label.kind === "test";
  // Only by its file can a test be run whose title is computed.
  if (!definition)
    return HAS_BLOCKS.test(path) && holdsTests(path, facts) && facts.names.some((name) => BLOCKS.has(name));
  if (!isCallable(definition.symbol)) return false;
  const { name, kind, signature, scope, parent, doc = "" } = definition.symbol;
  if (facts.language === "rust") return kind !== "macro" && marks.some((mark) => RUST_TEST_MARK.test(mark));
  if (GOOGLE_TEST.test(signature)) return true;
  if (!isTestFile(path) || scope || marks.includes("fixture")) return false;
  if (marks.some((mark) => TEST_MARK.test(mark))) return true;
  if (facts.language === "php" && /@test\b/.test(doc)) return true;

  const holder = facts.symbols[parent ?? -1];
  if (holder && isCallable(holder)) return false;
  if (facts.language === "python" && !holder && !isCollected(path, facts)) return false;
  const needsHolder = facts.language !== "python" && facts.language !== "go";
  const isHelper = /\b(?:private|static)\b/.test(signature) || (needsHolder && !holder);
  return !isHelper && TEST_NAMES[facts.language]?.test(name) === true;
}

/** A project may tell pytest of other names, so any module that imports it counts, unless it is named as a helper. */
function isCollected(path: string, { imports }: FileFacts): boolean {
  const name = posix.basename(path, ".py");
  if (/^test|_tests?$/.test(name)) return true;
  return (
    !/helper|util|conftest|fixture|support|common|base/.test(name) && imports.some(({ module }) => module === "pytest")
  );
}

/** The tests of a file, or of one class in it. Of labelled blocks, only those that hold no other are given. */
export async function testsIn(path: string, facts: FileFacts, session: Session, holder?: Definition): Promise<Spot[]> {
  const isWithin = ({ start, end }: Pick<Label, "start" | "end">) =>
    !holder || (holder.symbol.start <= start && end <= holder.symbol.end);
  const tests: Spot[] = [];
  for (const definition of definitionsIn(path, facts)) {
    if (!isCallable(definition.symbol) || !isWithin(definition.symbol)) continue;
    const spot = spotOf(definition);
    if (isTest(spot, facts, await marksOf(definition, facts, session))) tests.push(spot);
  }
  if (!holdsTests(path, facts) || facts.language === "go") return tests;
  const labels = facts.labels?.filter((label) => label.kind === "test" && isWithin(label)) ?? [];
  return [...tests, ...labels.filter((label) => !isGroup(label, facts)).map((label) => ({ path, label }))];
}

export function isGroup(label: Label, facts: FileFacts): boolean {
  const isInside = (other: Label) => other.kind === "test" && other.start > label.start && other.end <= label.end;
  return facts.labels?.some(isInside) === true;
}
