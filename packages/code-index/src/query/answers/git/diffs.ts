import type { FileChange } from "../../../git/changes.ts";
import type { GitFolder } from "../../../git/locate.ts";
import type { FileFacts } from "../../../languages/facts.ts";
import { type Hit, named, some, symbolAround } from "../../hit.ts";
import type { Question } from "../question.ts";
import { shortName } from "../related.ts";
import { changedSymbols, type SymbolChange } from "./changed-symbols.ts";
import { changedLines, lineMover, linesOf } from "./hunks.ts";
import { type Compared, compareVersions, type Diff } from "./versions.ts";

export interface RankedChange extends FileChange {
  score: number;
  heading?: string;
}

const MAX_SYMBOLS = 12;
const VERBS = { added: "adds", removed: "removes", modified: "touches", signature: "changes the signature of" };

/** A result for each change: its diff and the symbols that it changed, at the lines where it stands in the view. */
export async function diffHits(
  changes: RankedChange[],
  git: GitFolder,
  question: Question,
): Promise<{ hits: Hit[]; gaps: string[] }> {
  const { session } = question;
  const facts = await session.facts(changes.map(({ path }) => path));
  const hits: Hit[] = [];
  const unshown = new Set<string>();
  const unfiltered: string[] = [];
  for (const compared of await compareVersions(changes, git, session)) {
    const { change, diff } = compared;
    const { path } = change;
    if ("problem" in diff) unshown.add(`${path} (${diff.problem})`);
    else if (change.filter) unfiltered.push(path);
    const symbols = "problem" in diff ? [] : (await changedSymbols(path, diff, question)).symbols;
    hits.push({ ...hitOf(compared, facts.get(path)), related: describe(symbols) });
  }
  const gaps: string[] = [];
  if (unshown.size > 0) gaps.push(`No diff is shown of ${some([...unshown])}. Ask "git diff" or "git show".`);
  if (unfiltered.length > 0) {
    gaps.push(
      `Docent runs no git filter, as git would on ${some(unfiltered)}, so what differs here may not differ to git. Ask "git diff".`,
    );
  }
  return { hits, gaps };
}

/** What can break a caller comes first. The members of a type that came or went as a whole are not named. */
function describe(changes: SymbolChange[]): string[] {
  const isPartOfAnother = ({ status, symbol }: SymbolChange) =>
    (status === "added" || status === "removed") &&
    changes.some((other) => other.status === status && other.index === symbol.parent);
  const canBreak = ({ status }: SymbolChange) => Number(status === "removed" || status === "signature");
  const phrases = changes
    .filter((change) => !isPartOfAnother(change))
    .sort((a, b) => canBreak(b) - canBreak(a))
    .map(({ status, symbol }) => `${VERBS[status]} ${shortName(symbol.qualifiedName)}`);
  const more = phrases.length > MAX_SYMBOLS ? [`touches ${phrases.length - MAX_SYMBOLS} more`] : [];
  return [...phrases.slice(0, MAX_SYMBOLS), ...more];
}

function hitOf({ change, diff, current }: Compared<RankedChange>, facts: FileFacts | undefined): Hit {
  const { path, score, heading } = change;
  const common = { file: path, score, kind: statusOf(change), format: "diff" as const };
  const headings = heading ? [heading] : [];
  if ("problem" in diff) {
    const end = Math.max(1, linesOf(current ?? "").length);
    return { ...common, start: 1, end, content: [...headings, `(no diff can be shown: ${diff.problem})`] };
  }

  const lastLine = Math.max(1, linesOf(current ?? (diff.changed || diff.old)).length);
  const move = current === undefined ? undefined : lineMover(diff.changed, current);
  const touched = move ? diff.hunks.flatMap(changedLines).map((line) => Math.min(move(line), lastLine)) : [];
  const firstInSymbol = touched.find((line) => symbolAround(facts, line));
  const lines = diff.hunks.flatMap((hunk) => [`@@ ${move?.(hunk.newStart) ?? hunk.newStart} @@`, ...hunk.lines]);
  return {
    ...named(firstInSymbol === undefined ? undefined : symbolAround(facts, firstInSymbol)),
    ...common,
    start: touched[0] ?? 1,
    end: touched.at(-1) ?? lastLine,
    content: [...headings, ...remarksOn(change, diff), ...lines],
  };
}

function statusOf({ before, after, isUndecided }: FileChange): string {
  if (isUndecided) return "possibly modified";
  if (!before) return "added";
  return after ? "modified" : "deleted";
}

/** What has changed beside the lines. */
function remarksOn({ before, after }: FileChange, { hunks }: Diff): string[] {
  if (!before || !after) return [];
  if (before.mode !== after.mode) return [`(mode ${before.mode} became ${after.mode})`];
  return hunks.length === 0 ? ["(only the line ends or the encoding differ)"] : [];
}
