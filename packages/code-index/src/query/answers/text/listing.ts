import { type Answer, comparePaths, count, type Hit, named, symbolAround } from "../../hit.ts";
import type { Question } from "../question.ts";
import { type FileLines, findLines } from "./find-lines.ts";
import type { Needle, Place } from "./places.ts";

/** Of a long line, this much is shown before the match and after its start. */
const SHOWN = { before: 150, after: 240 };

/** One result for each line that matches, with the likeliest files first. A match takes `lineCount` lines. */
export async function listLines(intent: string, needle: Needle, question: Question, lineCount = 1): Promise<Answer> {
  const { session, pathFilter } = question;
  const found = await findLines(needle, session.scopeOf(pathFilter), pathFilter.has, session);
  const files = found
    .map((lines) => ({ ...lines, prior: session.priorOf(lines.file) }))
    .sort((a, b) => b.prior - a.prior || comparePaths(a.file, b.file));
  const total = files.reduce((sum, { places }) => sum + places.length, 0);

  const page = pageOfLines(files, question);
  const facts = await session.facts(page.map(({ file }) => file));
  const hits: Hit[] = [];
  for (const { file, places } of page) {
    const lines = await session.lines(file);
    for (const place of places) {
      const start = place.line;
      const content = [shown(lines[start - 1] ?? "", place), ...lines.slice(start, start + lineCount - 1)];
      const symbol = named(symbolAround(facts.get(file), start));
      hits.push({ file, start, end: start + content.length - 1, score: 1, ...symbol, content });
    }
  }
  const notes = total > hits.length ? [`${count(total, "line")} in ${count(files.length, "file")} match.`] : [];
  return { intent, hits, total, notes };
}

function pageOfLines(files: FileLines[], { offset, limit }: Question): FileLines[] {
  const page: FileLines[] = [];
  let before = 0;
  for (const { file, places } of files) {
    if (before >= offset + limit) break;
    const wanted = places.slice(Math.max(0, offset - before), offset + limit - before);
    if (wanted.length > 0) page.push({ file, places: wanted });
    before += places.length;
  }
  return page;
}

function shown(line: string, { column }: Place): string {
  if (line.length <= SHOWN.before + SHOWN.after) return line;
  const from = Math.max(0, column - SHOWN.before);
  const to = column + SHOWN.after;
  // A cut may fall between the halves of one character.
  const part = line.slice(from, to).replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "");
  return `${from > 0 ? "…" : ""}${part}${to < line.length ? "…" : ""}`;
}
