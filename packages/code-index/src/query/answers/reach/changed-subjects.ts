import { DocentError } from "@docent/common/errors";
import { type Definition, edgesAt, symbolId } from "../../../graph/graph.ts";
import { type FileFacts, holdsValue, referencesOf } from "../../../languages/facts.ts";
import { folderOf } from "../../../languages/path-index.ts";
import { isCodeLanguage } from "../../../languages/registry.ts";
import { count, some } from "../../hit.ts";
import { EVERYWHERE } from "../../path-filter.ts";
import type { Session } from "../../session.ts";
import { baseOf } from "../git/base.ts";
import { type ChangedSymbols, changedSymbols } from "../git/changed-symbols.ts";
import { changesSince, withoutKeptOut } from "../git/listed.ts";
import { compareVersions } from "../git/versions.ts";
import { contentOf } from "../links/mentions.ts";
import type { Question } from "../question.ts";
import { linksOf, worthListing } from "./dependants.ts";
import { changedOffers, importersOf, usersOfChangedImports } from "./imports.ts";
import { subjectsOf } from "./new-steps.ts";
import { findMisfits } from "./signatures.ts";
import { definitionAt, isCallable, keyOf, type Spot, spotAt, spotOf, titleOf } from "./spot.ts";
import type { Link, Step } from "./step.ts";
import type { Subjects } from "./subjects.ts";
import { isTestFile } from "./test-files.ts";
import type { Start } from "./walk.ts";

const MAX_NAMED = 8;

/** The code that is changed and not committed; or if a branch is meant, all that it changed since it left the default one. */
export async function changedSubjects(isBranchMeant: boolean, asked: Question): Promise<Subjects> {
  const question = { ...asked, pathFilter: EVERYWHERE };
  const { session, repository, isWorkingTree, namesBranch } = question;
  const { git } = repository.parts;
  if (!git) {
    throw new DocentError("INVALID_INPUT", "this folder is not a git repository, so it has no changes to go by.", {
      fix: "Name a symbol or a file.",
    });
  }
  const isUncommitted = isWorkingTree && !namesBranch && !isBranchMeant;
  const { base, baseName, gap } = await baseOf(isUncommitted, git, question);
  const title = isUncommitted ? "the uncommitted changes" : `the changes since ${baseName}`;
  if (gap) return { title, subjects: [], links: [], notes: [], gaps: [gap] };

  const listed = await changesSince(base, git, question);
  const { shown, gaps } = withoutKeptOut(listed, session.view);
  const spots: Spot[] = [];
  const earlier = new Map<string, ChangedSymbols>();
  const unfollowed: string[] = [];
  const starts: Start[] = [];
  const signatures = new Set<string>();
  const code = shown.filter(({ path }) => contentOf(path) !== "prose");
  for (const { change, diff } of await compareVersions(code, git, session)) {
    const { path } = change;
    const changed = "problem" in diff ? undefined : await changedSymbols(path, diff, question);
    const facts = (await session.facts([path])).get(path);
    const isRead = changed && (changed.symbols.length > 0 || isCodeLanguage(changed.before.language));
    if (!isRead || facts?.unparsed) unfollowed.push(path);
    if (!isRead) continue;
    if (changed.symbols.some(({ status }) => status === "removed")) earlier.set(path, changed);
    for (const { status, index } of changed.symbols) if (status === "signature") signatures.add(symbolId(path, index));
    const offers = changedOffers(changed.before, facts);
    if (offers.length > 0) {
      const graph = facts ? session.graph : session.graphWith(new Map([[path, changed.before]]));
      starts.push(await importersOf(path, offers, graph, question));
    }
    const here = facts ? spotsChanged(path, facts, changed) : [];
    spots.push(...here, ...(await otherSignatures(path, changed, session)));
    const hasLooseCode = here.some(({ definition, label }) => !definition && !label);
    if (hasLooseCode && !isTestFile(path)) unfollowed.push(`the top level of ${path}`);
  }

  starts.push(await usesOfRemoved(earlier, question));
  const subjects = [...starts.flatMap((start) => start.subjects), ...(await subjectsOf(spots, session))];
  const misfits = await findMisfits(
    subjects.filter((step) => !step.isRemoved && signatures.has(keyOf(step))),
    question,
  );
  if (unfollowed.length > 0) gaps.push(`Changed, but what depends on it is unknown: ${some(unfollowed)}.`);
  const names = subjects.map((subject) => titleOf(subject) + (subject.isRemoved ? " (removed)" : ""));
  const what = names.length > 0 ? `, in ${some(names, MAX_NAMED)}` : "";
  const notes = [
    `${isUncommitted ? "Not committed" : `Changed since ${baseName}`}: ${count(listed.length, "file")}${what}.`,
  ];
  if (listed.length === 0 && isUncommitted) notes.push('With "branch", the changes of that branch are meant.');
  return { title, subjects, links: [...starts.flatMap((start) => start.links), ...misfits], notes, gaps };
}

function spotsChanged(path: string, facts: FileFacts, { symbols, otherLines, before }: ChangedSymbols): Spot[] {
  const isCode = (line: number) =>
    referencesOf(facts, undefined, [line, line]).some(({ kind }) => kind !== "import") ||
    facts.labels?.some(({ start, end }) => start <= line && line <= end);
  const spots = otherLines.filter(isCode).map((line) => spotAt(path, facts, line));
  spots.push(...usersOfChangedImports(path, before, facts));
  for (const { status, symbol, index, lines } of symbols) {
    if (status === "removed") continue;
    spots.push(...lines.map((line) => spotAt(path, facts, line, symbol)));
    // Whoever makes a value of a type has to know its fields.
    const holder = definitionAt(path, facts, facts.symbols[index]?.parent);
    const isField = holdsValue(symbol.kind) && holder && !isCallable(holder.symbol);
    if (isField && holder.symbol.kind !== "namespace") spots.push(spotOf(holder));
  }
  return spots;
}

/** The prototypes and overloads of the functions whose signatures have changed, and in Go their twins for other systems. */
async function otherSignatures(path: string, { symbols }: ChangedSymbols, { graph, signal }: Session): Promise<Spot[]> {
  const spots: Spot[] = [];
  for (const { symbol } of symbols.filter(({ status }) => status === "signature")) {
    const namesakes = await graph.definitions(symbol.qualifiedName, signal);
    const isSame = (other: Definition) =>
      other.symbol.qualifiedName === symbol.qualifiedName &&
      (other.symbol.declaration ||
        symbol.declaration ||
        (path.endsWith(".go") && folderOf(other.path) === folderOf(path)));
    spots.push(...namesakes.filter(isSame).map(spotOf));
  }
  return spots;
}

/** What still names the symbols that are gone. */
async function usesOfRemoved(changed: Map<string, ChangedSymbols>, question: Question): Promise<Start> {
  const { session } = question;
  if (changed.size === 0) return { subjects: [], links: [] };
  const gone = [...changed].flatMap(([path, { symbols, before }]) =>
    symbols.flatMap(({ status, symbol, index }) =>
      status === "removed" && !symbol.scope ? (definitionAt(path, before, index) ?? []) : [],
    ),
  );
  const steps = new Map(gone.map((definition): [string, Step] => [definition.id, removedStep(definition)]));
  const graph = session.graphWith(new Map([...changed].map(([path, { before }]) => [path, before])));
  const found = await graph.referencesTo([...steps.keys()], { signal: session.signal });
  const edges = worthListing(found, true).filter(({ path }) => !changed.has(path));

  // That graph has these files' earlier lines, so in them only the name can be matched.
  for (const [path, facts] of await session.facts([...changed.keys()])) {
    for (const to of gone) {
      const { name } = to.symbol;
      if (facts.symbols.some((symbol) => symbol.name === name)) continue;
      const lines = new Set(referencesOf(facts, name).map(({ line }) => line));
      for (const line of lines) edges.push(...edgesAt(facts, { path, line, name }).map((edge) => ({ ...edge, to })));
    }
  }
  const links = (await linksOf(edges, question)).flatMap(({ edge, link }): Link[] => {
    const toward = steps.get(edge.to?.id ?? "");
    return toward ? [{ ...link, toward }] : [];
  });
  return { subjects: [...steps.values()], links };
}

function removedStep(definition: Definition): Step {
  return { ...spotOf(definition), links: [], hops: 0, certainty: "compiler", isTest: false, isRemoved: true };
}
