import type { Answer, Remarks } from "../hit.ts";
import type { Intent, Relation, Subject } from "../intents/intent.ts";
import { endpointNamed, findOfEndpoint } from "./http/endpoint.ts";
import { findDefinition } from "./links/definition.ts";
import type { EdgeRelation, Finding } from "./links/finding.ts";
import { hitsOf } from "./links/hits.ts";
import { findRelation } from "./links/relation.ts";
import { generatedLast, rowsInTurns } from "./links/rows.ts";
import { confinedTo, pageOf, type Question } from "./question.ts";
import { answerSearch } from "./search.ts";
import { answerText } from "./text/text.ts";

type Request = Subject & Pick<Intent, "isExplicit"> & { withDefinitions?: boolean };

export async function answerDefinition({ names, within, isExplicit }: Request, asked: Question): Promise<Answer> {
  const question = confinedTo(within, asked);
  const findings: Finding[] = [];
  for (const name of new Set(names)) findings.push(await findingOf("definition", name, within, asked));
  if (!isExplicit && findings.every(({ isUnknown }) => isUnknown)) return searchForNames(findings, question);
  return { ...(await answerFrom("definition", findings, question)), inFull: true };
}

export async function answerRelation(kind: EdgeRelation, request: Request, asked: Question): Promise<Answer> {
  const { names, within, isExplicit } = request;
  const findings: Finding[] = [];
  for (const name of new Set(names)) findings.push(await findingOf(kind, name, within, asked));
  const question = confinedTo(within, asked);
  for (const finding of request.withDefinitions ? findings : []) {
    finding.rows.unshift(...(await findingOf("definition", finding.name, undefined, asked)).rows);
  }

  // `using Shop.Data` names no symbol, so it leaves no edge.
  if (kind === "references" && findings.every(({ isNamespace }) => isNamespace)) {
    const answer = await answerText({ texts: names, wholeWord: true, isExplicit: true }, question);
    const notes = names.map((name) => `${name} is a namespace; these lines name it.`);
    return { ...answer, notes: [...notes, ...answer.notes] };
  }
  // A key of a configuration is no symbol, and stands in strings.
  if (
    kind === "references" &&
    findings.every(({ name, isOnlyText }) => isOnlyText && (!isExplicit || name.includes(".")))
  ) {
    const answer = await answerText({ texts: names, wholeWord: true, isExplicit: true }, question);
    const notes = names.map((name) => `No symbol is named ${name}; these lines have that text.`);
    if (answer.total > 0) return { ...answer, notes: [...notes, ...answer.notes] };
  }
  if (!isExplicit && findings.every(({ isUnknown }) => isUnknown)) return searchForNames(findings, question);
  return answerFrom(kind, findings, question);
}

async function findingOf(kind: Relation, name: string, within: string | undefined, asked: Question): Promise<Finding> {
  const question = confinedTo(within, asked);
  const endpoint = await endpointNamed(name, asked);
  if (!endpoint)
    return kind === "definition" ? findDefinition(name, question) : findRelation(kind, name, within, asked);
  // What an endpoint calls is what its handler does.
  const handler = endpoint.routes.find((route) => route.handler.name)?.handler;
  if (kind !== "callees" || !handler) return findOfEndpoint(kind, name, endpoint, question);
  const finding = await findRelation(kind, `${handler.path}:${handler.name}`, within, asked);
  return { ...finding, name, notes: [...endpoint.notes, ...finding.notes] };
}

/** The names take turns, so that the first page has something for each. */
async function answerFrom(intent: string, findings: Finding[], question: Question): Promise<Answer> {
  const { notes, gaps } = remarksOf(findings);
  const rows = rowsInTurns(findings.map((finding) => generatedLast(finding.rows, question.session.isGenerated)));
  if (findings.length > 1 && rows.length > 0) {
    notes.unshift(`Results by name: ${findings.map(({ name, rows }) => `${name} ${rows.length}`).join(", ")}.`);
  }
  const hits = await hitsOf(pageOf(rows, question), question.session);
  return { intent, hits, total: rows.length, notes, gaps };
}

function remarksOf(findings: Finding[]): Remarks {
  return { notes: findings.flatMap(({ notes }) => notes), gaps: [...new Set(findings.flatMap(({ gaps }) => gaps))] };
}

/** The question's other words, such as "definition", would match code that has nothing to do with the name. */
function searchForNames(findings: Finding[], question: Question): Promise<Answer> {
  return searchInstead(remarksOf(findings), { ...question, text: findings.map(({ name }) => name).join(" ") });
}

/** A search by words, after the remarks on why the question itself has no answer. */
export async function searchInstead({ notes, gaps }: Remarks, question: Question): Promise<Answer> {
  const answer = await answerSearch(question);
  const allNotes = answer.total > 0 ? [...notes, "These results only match the words.", ...answer.notes] : notes;
  return { ...answer, isFallback: true, notes: allNotes, gaps: [...gaps, ...(answer.gaps ?? [])] };
}
