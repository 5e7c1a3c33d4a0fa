import { posix } from "node:path";
import type { Definition } from "../../graph/graph.ts";
import { type Answer, type Hit, named } from "../hit.ts";
import { liftConnected } from "../ranking/connections.ts";
import { priorOf } from "../ranking/priors.ts";
import { rank } from "../ranking/rank.ts";
import { type Candidate, placesOf } from "../ranking/rescore.ts";
import { nearestChunks } from "../ranking/semantic.ts";
import { parseWording, type Wording } from "../ranking/wording.ts";
import type { Session } from "../session.ts";
import type { Question } from "./question.ts";
import { describeRelated } from "./related.ts";

const VALUE_KINDS = new Set(["variable", "field", "property", "namespace", "impl"]);
const MAX_LEADING_DEFINITIONS = 3;

export async function answerSearch(question: Question): Promise<Answer> {
  const { session, limit, text } = question;
  const wording = parseWording(text, question.repository.projectName);
  const semantic = await nearestChunks(question);
  const candidates = await rank(wording, semantic.scores, session, limit);
  const ranked = await liftConnected(candidates, session);
  const best = ranked[0]?.candidate.score ?? 1;
  const hits = ranked.map(({ candidate, related }, at) => ({
    ...hitOf(candidate, wording),
    score: candidate.score / best,
    related: describeRelated(related, candidate.path, at),
  }));
  return { intent: "search", hits, total: hits.length, notes: semantic.notes };
}

/** A name alone may mean a symbol, a file or a topic, so a search orders its definitions and follows them. */
export async function answerName(name: string, question: Question): Promise<Answer> {
  const { session, limit } = question;
  const search = await answerSearch({ ...question, text: name });
  const all = await session.graph.definitions(name, session.signal);
  const last = name.split(/\W+/).at(-1);
  const isQualified = last !== name;
  const isPlainWord = /^\p{Ll}+$/u.test(name);
  const likely = all.filter(
    ({ symbol }) =>
      isQualified || (symbol.name === name && !symbol.scope && !(isPlainWord && VALUE_KINDS.has(symbol.kind))),
  );
  const rankOf = ({ path }: Definition) => {
    const at = search.hits.findIndex(({ file }) => file === path);
    return at < 0 ? search.hits.length : at;
  };
  const firstInFile = likely.filter(({ path }, at) => likely.findIndex((other) => other.path === path) === at);
  const bestPrior = firstInFile.reduce((best, { path }) => Math.max(best, priorOf(path)), 0);
  const isNamesake = ({ path }: Definition) => Number(posix.parse(path).name === name);
  const leading = firstInFile
    .filter((definition) => (isPlainWord ? rankOf(definition) === 0 : priorOf(definition.path) >= bestPrior))
    .sort((a, b) => isNamesake(b) - isNamesake(a) || rankOf(a) - rankOf(b))
    .slice(0, Math.min(limit, MAX_LEADING_DEFINITIONS));
  if (leading.length === 0) return search;

  const related = await session.graph.related(leading, session.signal);
  const definitions = (await definitionHits(leading, session)).map((hit, at) => ({
    ...hit,
    related: describeRelated(related[at] ?? [], hit.file, at),
  }));
  const isApart = (hit: Hit) =>
    !definitions.some(({ file, start, end }) => file === hit.file && start <= hit.end && end >= hit.start);
  const others = search.hits.filter(isApart).map((hit) => ({ ...hit, score: hit.score * 0.9 }));
  const hits = [...definitions, ...others].slice(0, limit);
  return { intent: "definition", hits, total: hits.length, notes: search.notes };
}

export function definitionHits(definitions: Definition[], session: Session): Promise<Hit[]> {
  return Promise.all(
    definitions.map(async ({ path, symbol }) => {
      const { start, end, line } = symbol;
      const content = (await session.lines(path)).slice(start - 1, end);
      return { file: path, start, end, score: 1, ...named(symbol), content, focus: line - start };
    }),
  );
}

function hitOf({ path, chunk, symbol }: Candidate, { terms }: Wording): Omit<Hit, "score"> {
  const lines = chunk.content.trimEnd().split("\n");
  const skipped = Math.max(
    0,
    lines.findIndex((line) => line.trim() !== ""),
  );
  const content = lines.slice(skipped);
  const start = chunk.start + skipped;
  const wanted = terms.filter(({ isVariant }) => !isVariant);
  const matches = content.map((line) => {
    const lower = line.toLowerCase();
    return wanted.filter(({ term }) => placesOf(term, line, lower).length > 0).length;
  });
  const own = symbol && symbol.line - start;
  if (own !== undefined && matches[own] !== undefined) matches[own] += 1.5;
  const focus = matches.indexOf(Math.max(...matches));
  const end = start + content.length - 1;
  return { file: path, start, end, ...(symbol && { symbol: symbol.name, kind: symbol.kind }), content, focus };
}
