import { escapeRegExp } from "@docent/common/text";
import type { Question } from "./question.ts";

export interface NameMatch {
  file: string;
  line: number;
}

/** Every line that holds the name as a whole word, in the wanted files that pass the question's path filter. */
export async function findName(
  name: string,
  { session, pathFilter }: Question,
  isWanted: (path: string) => boolean,
): Promise<NameMatch[]> {
  const { reader } = session.view;
  const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
  const filesOf = (id: number) => session.pathsOfChunk(id).filter((path) => pathFilter.has(path) && isWanted(path));
  const ids = await reader.containing(name, { ignoreCase: false, limit: Number.MAX_SAFE_INTEGER }, session.signal);
  const chunks = await reader.chunks(
    ids.filter((id) => filesOf(id).length > 0),
    session.signal,
  );
  const matches = chunks.flatMap(({ id, start, content }) => {
    const lines = content.split("\n").flatMap((text, at) => (word.test(text) ? [start + at] : []));
    return filesOf(id).flatMap((file) => lines.map((line) => ({ file, line })));
  });
  return matches.sort((a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line);
}
