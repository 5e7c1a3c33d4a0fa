import type { Definition, Edge, Relations } from "../../graph/graph.ts";
import { UNPARSED_KEY } from "../../indexing/keys.ts";
import { type Answer, count, type Hit, isWithin, named } from "../hit.ts";
import type { Relation, Subject } from "../intents/intent.ts";
import type { Session } from "../session.ts";
import { answerLiteral } from "./literal.ts";
import type { Question } from "./question.ts";
import { describeRelated, NAME_ONLY, shortName } from "./related.ts";
import { answerSearch, definitionHits } from "./search.ts";

type EdgeRelation = Exclude<Relation, "definition">;

const VERBS = { call: "calls", use: "uses", extends: "extends", implements: "implements", import: "imports" };
const CONTEXT_LINES = 2;
const MAX_UNPARSED = 1000;
const NAME_ONLY_SCORE = 0.5;

export async function answerDefinition({ names, within }: Subject, question: Question): Promise<Answer> {
  const [name = ""] = names;
  const { session, limit } = question;
  const all = (await session.graph.definitions(name, session.signal)).filter(({ path }) => isWithin(path, within));
  if (all.length === 0) return searchInstead(name, question);
  const shown = all.slice(0, limit);
  const related = await session.graph.related(shown, session.signal);
  const hits = (await definitionHits(shown, session)).map((hit, at) => ({
    ...hit,
    related: describeRelated(related[at] ?? [], hit.file, at),
  }));
  return { intent: "definition", hits, total: all.length, notes: [], inFull: true };
}

export async function answerRelation(kind: EdgeRelation, subject: Subject, question: Question): Promise<Answer> {
  const { session, limit } = question;
  const [name = ""] = subject.names;
  const ask = kind === "implementers" ? "subtypes" : kind;
  const { targets, edges, filesLeftOut } = confine(
    await session.graph[ask](name, session.signal),
    subject.within,
    kind,
  );
  if (targets.length === 0 && edges.length === 0) return searchInstead(name, question);
  // `using Shop.Data` names no symbol, so it leaves no edge.
  if (kind === "references" && edges.length === 0 && targets.every(({ symbol }) => symbol.kind === "namespace")) {
    const answer = await answerLiteral({ texts: [name], wholeWord: true }, question);
    return { ...answer, notes: [`${name} is a namespace; these lines name it.`, ...answer.notes] };
  }

  const groups = [...groupEdges(edges, kind).values()];
  const hits = await Promise.all(groups.slice(0, limit).map((group) => hitOf(group, kind, session)));
  const distinct = targets.filter(
    ({ symbol }, at) => at === 0 || (symbol.kind !== "constructor" && !symbol.declaration),
  );
  const places = distinct
    .slice(0, 5)
    .map(({ path, symbol }) => `${shortName(symbol.qualifiedName)} (${path}:${symbol.line})`);
  const notes: string[] = [];
  if (targets.length === 0) notes.push(`${name} is not defined in this repository.`);
  else if (edges.length === 0) notes.push(`No ${kind} were found for ${places.join(", ")}.`);
  else if (distinct.length > 1) {
    notes.push(`${name} has ${distinct.length} definitions, such as ${places.join(", ")}. A qualified name picks one.`);
  }
  if (filesLeftOut > 0) notes.push(`The name is so common that ${count(filesLeftOut, "more file")} went unexamined.`);
  notes.push(...(await unparsedNote(session)));
  return { intent: kind, hits: hits.flat(), total: groups.length, notes };
}

async function searchInstead(name: string, question: Question): Promise<Answer> {
  // The question's other words, such as "definition", would match code that has nothing to do with the name.
  const answer = await answerSearch({ ...question, text: name });
  const note = `No symbol is named ${name}${answer.total > 0 ? "; these results match the words" : ""}.`;
  return { ...answer, notes: [note, ...(await unparsedNote(question.session)), ...answer.notes] };
}

async function unparsedNote(session: Session): Promise<string[]> {
  const postings = await session.view.reader.postings([UNPARSED_KEY], MAX_UNPARSED, session.signal);
  const paths = (postings.get(UNPARSED_KEY) ?? []).flatMap((id) => session.pathsOfChunk(id));
  if (paths.length === 0) return [];
  return [
    `${count(paths.length, "file")} could not be parsed, so only a text search sees there: ${paths.slice(0, 3).join(", ")}.`,
  ];
}

/** A path picks the definition that is there or, if none is, the uses that are. */
function confine(relations: Relations, within: string | undefined, kind: EdgeRelation): Relations {
  if (within === undefined) return relations;
  const targets = relations.targets.filter(({ path }) => isWithin(path, within));
  if (targets.length === 0 || kind === "callees") {
    const edges = relations.edges.filter(({ path }) => isWithin(path, within));
    return { ...relations, ...(targets.length > 0 && { targets }), edges };
  }
  const edges = relations.edges.filter(({ to, resolved }) => !resolved || (to && isWithin(to.path, within)));
  return { ...relations, targets, edges };
}

const identity = (definition: Definition | undefined) => definition && `${definition.path}\0${definition.index}`;

/** One result for each symbol at the far end. */
function groupEdges(edges: Edge[], kind: EdgeRelation): Map<string, Edge[]> {
  const groups = new Map<string, Edge[]>();
  for (const edge of edges) {
    const key = identity(kind === "callees" ? edge.to : edge.from) ?? `${edge.path}\0\0${edge.line}`;
    groups.set(key, [...(groups.get(key) ?? []), edge]);
  }
  return groups;
}

async function hitOf(group: Edge[], kind: EdgeRelation, session: Session): Promise<Hit[]> {
  const [edge] = group;
  if (!edge) return [];
  // Where a symbol has sure edges, its doubtful ones add nothing.
  const lines = [...new Set(group.filter(({ resolved }) => resolved === edge.resolved).map(({ line }) => line))];
  lines.sort((a, b) => a - b);
  const at = `line${lines.length > 1 ? "s" : ""} ${lines.slice(0, 8).join(", ")}`;
  const caveats = `${edge.via ? ` via ${shortName(edge.via)}` : ""}${edge.resolved ? "" : ` ${NAME_ONLY}`}`;
  const score = edge.resolved ? 1 : NAME_ONLY_SCORE;
  const target = edge.to && edge.resolved ? shortName(edge.to.symbol.qualifiedName) : edge.name;

  const whole = kind === "callees" ? edge.to : kind === "implementers" ? edge.from : undefined;
  if (whole) {
    const caller = edge.from ? shortName(edge.from.symbol.qualifiedName) : edge.path;
    const link = kind === "callees" ? `called by ${caller} at ${at}` : `${VERBS[edge.kind]} ${target}`;
    return (await definitionHits([whole], session)).map((hit) => ({ ...hit, score, related: [`${link}${caveats}`] }));
  }
  const text = await session.lines(edge.path);
  const [first = edge.line, last = first] = [lines[0], lines.at(-1)];
  const around = edge.from?.symbol;
  const start = Math.min(first, Math.max(around?.line ?? first, first - CONTEXT_LINES));
  const end = Math.max(last, Math.min(around?.end ?? last, last + CONTEXT_LINES));
  const related = [`${VERBS[edge.kind]} ${target} at ${at}${caveats}`];
  const content = text.slice(start - 1, end);
  return [{ file: edge.path, start, end, score, ...named(around), content, focus: first - start, related }];
}
