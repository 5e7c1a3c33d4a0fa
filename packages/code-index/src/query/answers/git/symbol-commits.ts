import { posix } from "node:path";
import { changesBetween, type FileChange } from "../../../git/changes.ts";
import type { Range } from "../../../git/history.ts";
import { type LineHistory, lineHistory, type Span } from "../../../git/line-history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import type { CodeSymbol } from "../../../languages/facts.ts";
import type { Question } from "../question.ts";
import { changedSymbols } from "./changed-symbols.ts";
import { withoutKeptOut } from "./listed.ts";
import { compareVersions } from "./versions.ts";

/** In the commit where some lines begin, so many other files are examined for where they came from. */
export const MAX_SOURCES = 200;

type Origin = Span & { symbol: CodeSymbol };

/** The commits that changed a symbol's lines. Where git's trail ends because the symbol was moved, it is taken up again. */
export async function commitsOfSymbol(
  span: Span,
  symbol: CodeSymbol | undefined,
  range: Range,
  git: GitFolder,
  question: Question,
): Promise<LineHistory & { mayBeMoved?: boolean }> {
  const history = await lineHistory(git, range, span, question.session.signal);
  const { changes } = history;
  const oldest = changes.at(-1);
  const [parent] = oldest?.parents ?? [];
  if (!symbol || !oldest || !parent || oldest.hunks.some(({ oldLines }) => oldLines > 0)) return history;
  const beside = await changesBetween(git, parent, oldest.id, question.session.signal);
  const { origins, isCut } = await originsOf(symbol, span.path, beside, git, question);
  const [origin, another] = origins;
  if (!origin || another) return { ...history, mayBeMoved: isCut || another !== undefined };
  const moved = { ...oldest, oldPath: git.prefix + origin.path };
  const earlier = await commitsOfSymbol(origin, origin.symbol, { ...range, tip: parent }, git, question);
  return { ...earlier, changes: [...changes.slice(0, -1), moved, ...earlier.changes] };
}

/** The places from which some changes removed a symbol of this name and kind. */
export async function originsOf(
  { name, kind }: CodeSymbol,
  path: string,
  all: FileChange[],
  git: GitFolder,
  question: Question,
): Promise<{ origins: Origin[]; isCut: boolean }> {
  const { session } = question;
  const alike = all.filter((change) => change.before && posix.extname(change.path) === posix.extname(path));
  const sources = withoutKeptOut(alike, session.view).shown;
  const origins: Origin[] = [];
  for (const { change, diff } of await compareVersions(sources.slice(0, MAX_SOURCES), git, session)) {
    if ("problem" in diff) continue;
    if (!diff.hunks.some(({ lines }) => lines.some((line) => line.startsWith("-") && line.includes(name)))) continue;
    for (const { status, symbol } of (await changedSymbols(change.path, diff, question)).symbols) {
      if (status !== "removed" || symbol.name !== name || symbol.kind !== kind) continue;
      origins.push({ path: change.path, start: symbol.start, end: symbol.end, symbol });
    }
  }
  return { origins, isCut: sources.length > MAX_SOURCES };
}
