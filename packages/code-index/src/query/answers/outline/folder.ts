import { posix } from "node:path";
import { type CodeSymbol, holdsValue } from "../../../languages/facts.ts";
import { type Answer, count, type Hit, some } from "../../hit.ts";
import type { Session } from "../../session.ts";
import { pageOf, type Question } from "../question.ts";
import { listedSymbols } from "./entries.ts";
import { commonFolderOf, subfoldersOf } from "./layout.ts";

const TOKENS_EACH = 120;
export const MAX_SYMBOLS = 12;
/** So many more files are named after the page, which costs little and often saves asking for the next. */
export const MAX_MORE_FILES = 100;
const MAX_FOLDERS = 40;

/** The files in the question's path, the folder's own first, each with its main symbols. */
export async function outlineFolder(question: Question): Promise<Answer> {
  const { session, pathFilter, offset, limit } = question;
  const inScope = session.view.paths.filter(pathFilter.has);
  const folder = commonFolderOf(inScope);
  const isOwn = (path: string) => posix.dirname(path) === folder;
  const paths = [...inScope.filter(isOwn), ...inScope.filter((path) => !isOwn(path))];
  const hits = await Promise.all(pageOf(paths, question).map((path) => hitOf(path, session)));

  const notes: string[] = [];
  const folders = subfoldersOf(folder, inScope).map(({ name, paths }) => `${name}/ ${paths.length}`);
  if (folders.length > 0)
    notes.push(`${folder} has ${count(paths.length, "file")}. Its folders: ${some(folders, MAX_FOLDERS)}.`);
  const more = paths.slice(offset + limit).map((path) => posix.relative(folder, path));
  if (more.length > 0) notes.push(`The next files: ${some(more, MAX_MORE_FILES)}.`);
  return { intent: "outline", hits, total: paths.length, notes, tokensEach: TOKENS_EACH };
}

async function hitOf(file: string, session: Session): Promise<Hit> {
  const facts = (await session.facts([file])).get(file);
  const end = Math.max(1, (await session.lines(file)).length);
  const symbols = facts ? listedSymbols(facts) : [];
  const outermost = symbols.filter(({ parent }) => (facts?.symbols[parent ?? -1]?.kind ?? "namespace") === "namespace");
  const routes = facts?.labels?.filter(({ kind }) => kind === "route").map(({ title }) => title) ?? [];
  const names = [...new Set([...routes, ...mainFirst(outermost).map(({ name }) => name)])];
  // In a file of one type, its members say more than its name.
  const members = outermost.length === 1 ? mainFirst(symbols.slice(1)).map(({ name }) => name) : [];
  const list = some(names, MAX_SYMBOLS) + (members.length > 0 ? `: ${some([...new Set(members)], MAX_SYMBOLS)}` : "");
  return { file, start: 1, end, score: 1, content: [list], format: "text" };
}

/** Types and functions before values, and what other files may use before the rest. */
function mainFirst(symbols: CodeSymbol[]): CodeSymbol[] {
  const isHidden = ({ name, signature, fileLocal }: CodeSymbol) =>
    fileLocal === true || name.startsWith("_") || /\bprivate\b/.test(signature);
  const rankOf = (symbol: CodeSymbol) => Number(isHidden(symbol)) * 2 + Number(holdsValue(symbol.kind));
  return symbols.toSorted((a, b) => rankOf(a) - rankOf(b));
}
