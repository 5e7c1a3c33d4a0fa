import { escapeRegExp } from "@docent/common/text";
import { UNREAD_KEY } from "../../../indexing/keys.ts";
import { Scope } from "../../../store/scope.ts";
import { comparePaths } from "../../hit.ts";
import type { Question } from "../question.ts";
import { findLines } from "../text/find-lines.ts";
import { placesOfText } from "../text/places.ts";

export interface NameMatch {
  file: string;
  line: number;
}

/** A pattern for a name where it is no part of a longer one. */
export const wholeName = (name: string): RegExp => new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`, "g");

/** Every line that holds the name as a whole word, in those of the wanted files that the graph cannot wholly read. */
export async function findUnreadName(
  name: string,
  question: Question,
  isWanted: (path: string) => boolean,
): Promise<NameMatch[]> {
  const unread = (await question.session.slotsUnder([UNREAD_KEY])).get(UNREAD_KEY) ?? [];
  const scope = Scope.of(unread.map(({ blob }) => blob.id));
  return findName(name, wholeName(name), scope, question, isWanted);
}

/** Every line in a scope that matches a pattern for the name. */
export async function findName(
  name: string,
  word: RegExp,
  scope: Scope,
  { session, pathFilter }: Question,
  isWanted = (_path: string) => true,
): Promise<NameMatch[]> {
  const find = async (texts: string[]) => texts.map((text) => placesOfText(word, text));
  const needle = { clues: [name], spansLines: false, find };
  const files = await findLines(needle, scope, (path) => pathFilter.has(path) && isWanted(path), session);
  files.sort((a, b) => comparePaths(a.file, b.file));
  return files.flatMap(({ file, places }) => places.map(({ line }) => ({ file, line })));
}
