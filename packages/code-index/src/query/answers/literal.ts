import { escapeRegExp } from "@docent/common/text";
import type { StoredChunk } from "../../store/store.ts";
import { type Answer, count, type Hit, isWithin, named, symbolAround } from "../hit.ts";
import type { Intent } from "../intents/intent.ts";
import { priorOf } from "../ranking/priors.ts";
import type { Question } from "./question.ts";
import { answerSearch } from "./search.ts";

type Literal = Omit<Extract<Intent, { kind: "text" }>, "kind">;
type Match = { file: string; line: number; lines: string[] };

const MAX_CHUNKS = 5000;
const AROUND_MATCH = 150;

/** Exact case first, then any case, then by meaning. */
export async function answerLiteral(literal: Literal, question: Question): Promise<Answer> {
  const exact = await findText(literal, false, question);
  if (exact.total > 0) return exact;
  if (literal.isGuess) return answerSearch(question);
  const loose = await findText(literal, true, question);
  if (loose.total > 0) return { ...loose, notes: ["The text was found only in another case.", ...loose.notes] };
  if (literal.wholeWord) return exact;
  const nearest = await answerSearch(question);
  const notes = [`No file holds that exact text${nearest.total > 0 ? "; these results match its words" : ""}.`];
  return nearest.total > 0 ? { ...nearest, notes: [...notes, ...nearest.notes] } : { ...exact, notes };
}

async function findText(
  { texts, wholeWord, within }: Literal,
  ignoreCase: boolean,
  question: Question,
): Promise<Answer> {
  const { session, limit } = question;
  const { reader } = session.view;
  const needles = texts.map((text) => text.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd"));
  const found = await Promise.all(
    needles.map((text) => reader.containing(text, { ignoreCase, limit: MAX_CHUNKS }, session.signal)),
  );
  const filesOf = (id: number) => session.pathsOfChunk(id).filter((path) => isWithin(path, within));
  const ids = [...new Set(found.flat())].filter((id) => filesOf(id).length > 0);
  const escaped = needles.map(escapeRegExp).join("|");
  const pattern = new RegExp(wholeWord ? `\\b(?:${escaped})\\b` : escaped, ignoreCase ? "gi" : "g");

  const matches = (await reader.chunks(ids, session.signal))
    .flatMap((chunk) =>
      matchesIn(chunk, pattern).flatMap((match) => filesOf(chunk.id).map((file) => ({ file, ...match }))),
    )
    .sort(
      (a, b) =>
        priorOf(b.file) - priorOf(a.file) || Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line,
    );
  const shown = matches.slice(0, limit);
  const facts = await session.facts(shown.map(({ file }) => file));
  const hits = shown.map(({ file, line, lines }): Hit => {
    const symbol = symbolAround(facts.get(file), line);
    return { file, start: line, end: line + lines.length - 1, score: 1, ...named(symbol), content: lines };
  });
  const isCut = found.some((list) => list.length >= MAX_CHUNKS);
  const files = count(new Set(matches.map(({ file }) => file)).size, "file");
  const notes =
    matches.length > hits.length ? [`${isCut ? "At least " : ""}${matches.length} lines in ${files} match.`] : [];
  return { intent: "text", hits, total: matches.length, notes };
}

function matchesIn({ content, start }: StoredChunk, pattern: RegExp): Omit<Match, "file">[] {
  const matches: Omit<Match, "file">[] = [];
  let [line, lineStart] = [start, 0];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(content); match; match = pattern.exec(content)) {
    const { index, 0: text } = match;
    for (let at = content.indexOf("\n", lineStart); at >= 0 && at < index; at = content.indexOf("\n", lineStart)) {
      [line, lineStart] = [line + 1, at + 1];
    }
    const lineBreak = content.indexOf("\n", index + text.length);
    const lineEnd = lineBreak < 0 ? content.length : lineBreak;
    pattern.lastIndex = lineEnd + 1;
    const [from, to] = [
      Math.max(lineStart, index - AROUND_MATCH),
      Math.min(lineEnd, index + text.length + AROUND_MATCH),
    ];
    const shown = `${from > lineStart ? "…" : ""}${content.slice(from, to)}${to < lineEnd ? "…" : ""}`;
    matches.push({ line, lines: shown.split("\n") });
  }
  return matches;
}
