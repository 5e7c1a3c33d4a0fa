import { DocentError } from "@docent/common/errors";
import type { Definition } from "../../../graph/graph.ts";
import type { FileFacts } from "../../../languages/facts.ts";
import { isCodeLanguage } from "../../../languages/registry.ts";
import { type Remarks, some } from "../../hit.ts";
import { lineRangeIn } from "../../intents/line-range.ts";
import { isPathLike } from "../../intents/subject.ts";
import { EVERYWHERE } from "../../path-filter.ts";
import { endpointNamed } from "../http/endpoint.ts";
import { blindSpotsOf } from "../links/blind-spots.ts";
import { findMentions } from "../links/mentions.ts";
import { ambiguityNote, noSuchSymbol } from "../links/sentences.ts";
import type { Question } from "../question.ts";
import { matchingFiles } from "../read.ts";
import { linksOf, worthListing } from "./dependants.ts";
import { importersOf, passedOnBy } from "./imports.ts";
import { subjectsOf } from "./new-steps.ts";
import { endpointSubjects } from "./over-http.ts";
import { definitionsIn, isCallable, keyOf, type Spot, spotAt, spotOf } from "./spot.ts";
import type { Link, Step } from "./step.ts";
import { holdsTests } from "./test-files.ts";
import type { Start } from "./walk.ts";

/** What a question about reach is about. */
export interface Subjects extends Start, Remarks {
  /** What to call them in a sentence. */
  title: string;
  /** None of the names means anything here. */
  isUnknown?: boolean;
}

/** Each name may be a symbol, an endpoint, a file, some lines of one, or a folder. */
export async function namedSubjects(names: string[], asked: Question): Promise<Subjects> {
  const question = { ...asked, pathFilter: EVERYWHERE };
  const found: Subjects = { title: some(names), subjects: [], links: [], notes: [], gaps: [], isUnknown: true };
  for (const name of names) {
    const one =
      (await endpointMeant(name, question)) ??
      (await placeNamed(name, question)) ??
      (await symbolsNamed(name, question));
    const known = new Set(found.subjects.map(keyOf));
    found.subjects = found.subjects.concat(one.subjects.filter((subject) => !known.has(keyOf(subject))));
    found.links = found.links.concat(one.links);
    found.notes.push(...one.notes);
    found.gaps.push(...one.gaps);
    found.isUnknown &&= one.isUnknown === true;
  }
  return found;
}

async function endpointMeant(name: string, question: Question): Promise<Omit<Subjects, "title"> | undefined> {
  const endpoint = await endpointNamed(name, question);
  return (
    endpoint && { ...(await endpointSubjects(name, endpoint, question)), notes: endpoint.notes, gaps: endpoint.gaps }
  );
}

async function symbolsNamed(name: string, question: Question): Promise<Omit<Subjects, "title">> {
  const { session } = question;
  const definitions = await session.graph.definitions(name, session.signal);
  const mentions = await findMentions("callers", name, definitions, [], question);
  if (definitions.length === 0) {
    return (await folderNamed(name, question)) ?? { ...(await undefinedNamed(name, question)), gaps: mentions.gaps };
  }

  const mentioning = mentions.rows.filter((row) => row.type === "mention");
  const facts = await session.facts([...definitions.map(({ path }) => path), ...mentioning.map(({ file }) => file)]);
  const members = definitions.flatMap((definition) => membersOf(definition, facts.get(definition.path)));
  const partOf = members.length > 0 ? name : undefined;
  const subjects = await subjectsOf([...definitions, ...members].map(spotOf), session, partOf);
  const links = mentioning.flatMap(({ file, lines: [line] }): Link[] => {
    const [toward] = subjects;
    const ofFile = facts.get(file);
    if (!toward || !ofFile) return [];
    return [{ spot: spotAt(file, ofFile, line), line, verb: "names", toward, certainty: "name" }];
  });
  const gaps = [...mentions.gaps, ...blindSpotsOf("callers", definitions, [])];
  return { subjects, links, notes: ambiguityNote(name, definitions), gaps };
}

/** A name that nothing here defines may be a library's, or one that was removed, and is matched wherever it is used. */
async function undefinedNamed(name: string, question: Question): Promise<Omit<Subjects, "title" | "gaps">> {
  const { graph, signal } = question.session;
  const uses = await linksOf(worthListing(await graph.references(name, { signal }), true), question);
  if (uses.length === 0)
    return { subjects: [], links: [], notes: [await noSuchSymbol(name, question)], isUnknown: true };
  const toward: Step = { path: "", outsideName: name, links: [], hops: 0, certainty: "compiler", isTest: false };
  const links = uses.map(({ link }) => ({ ...link, toward }));
  return { subjects: [toward], links, notes: [`${name} is not defined in this repository.`] };
}

const isOffered = ({ symbol }: Definition) => !symbol.scope && symbol.kind !== "namespace" && symbol.kind !== "impl";

/** To change a type is to change any of its members. */
function membersOf(type: Definition, facts: FileFacts | undefined): Definition[] {
  if (!facts || isCallable(type.symbol)) return [];
  const prefix = `${type.symbol.qualifiedName}.`;
  return definitionsIn(type.path, facts).filter((one) => isOffered(one) && one.symbol.qualifiedName.startsWith(prefix));
}

async function placeNamed(name: string, question: Question): Promise<Omit<Subjects, "title"> | undefined> {
  const { session } = question;
  const range = lineRangeIn(name);
  const typed = range?.path ?? name;
  const isPath = isPathLike(typed) || session.view.stateOf(typed) !== undefined;
  const [path, ...others] = isPath ? matchingFiles(typed, question) : [];
  if (path === undefined) return undefined;
  if (others.length > 0) {
    throw new DocentError("INVALID_INPUT", `${typed} could be ${some([path, ...others], 10)}. Name one.`);
  }
  const facts = (await session.facts([path])).get(path);
  if (!facts || (facts.symbols.length === 0 && !isCodeLanguage(facts.language)) || facts.unparsed) {
    const gap = `${path} is not parsed as code, so what depends on it is unknown. The intent "text" finds its name.`;
    return { subjects: [], links: [], notes: [], gaps: [gap] };
  }
  if (range) {
    const spots = await spotsInLines(path, facts, range, question);
    return { subjects: await subjectsOf(spots, session, name), links: [], notes: [], gaps: [] };
  }
  const own = await subjectsOf(spotsIn(path, facts), session, name);
  const isDefined = (offer: string) => facts.symbols.some((symbol) => symbol.name === offer);
  const passedOn = [...passedOnBy(facts).keys()].filter(
    (offer) => offer !== "" && offer !== "default" && !isDefined(offer),
  );
  const importers = passedOn.length > 0 ? await importersOf(path, passedOn, session.graph, question) : undefined;
  return { subjects: [...own, ...(importers?.subjects ?? [])], links: importers?.links ?? [], notes: [], gaps: [] };
}

async function folderNamed(name: string, { session }: Question): Promise<Omit<Subjects, "title"> | undefined> {
  const folder = `${name.replace(/^\.\/|\/$/g, "")}/`;
  const paths = session.view.paths.filter((path) => path.startsWith(folder));
  if (paths.length === 0) return undefined;
  const facts = [...(await session.facts(paths))].filter(([, { language }]) => isCodeLanguage(language));
  const spots = facts.flatMap(([path, ofFile]) => spotsIn(path, ofFile));
  return { subjects: await subjectsOf(spots, session, name), links: [], notes: [], gaps: [] };
}

/** All that a file offers. The top level of a test file stands for its tests. */
function spotsIn(path: string, facts: FileFacts): Spot[] {
  const routes = facts.labels?.filter(({ kind }) => kind === "route") ?? [];
  const symbols = definitionsIn(path, facts).filter(isOffered).map(spotOf);
  return holdsTests(path, facts) ? [...symbols, { path }] : [...symbols, ...routes.map((label) => ({ path, label }))];
}

async function spotsInLines(
  path: string,
  facts: FileFacts,
  { first, last = first }: { first: number; last?: number },
  { session }: Question,
): Promise<Spot[]> {
  const isWanted = (text: string, line: number) =>
    Math.min(first, last) <= line && line <= Math.max(first, last) && text.trim() !== "";
  const lines = await session.lines(path);
  const spots = lines.flatMap((text, at) => (isWanted(text, at + 1) ? [spotAt(path, facts, at + 1)] : []));
  if (spots.length > 0) return spots;
  throw new DocentError("INVALID_INPUT", `${path} has no code in those lines. Name other lines, or a symbol.`);
}
