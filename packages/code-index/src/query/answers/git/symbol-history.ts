import { exclusionByContent, exclusionByPath } from "../../../files/exclusions.ts";
import { type Range, shallowEnds } from "../../../git/history.ts";
import type { LineChange } from "../../../git/line-history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { type Answer, count, type Hit, named } from "../../hit.ts";
import { pageOf, type Question } from "../question.ts";
import { shortName } from "../related.ts";
import { headingOf, type Period, rangeOf } from "./commits.ts";
import { shallowGap, unknownStartGaps } from "./gaps.ts";
import { commitsOfSymbol } from "./symbol-commits.ts";
import { committedStateOf, type Tracked } from "./tracked.ts";

/** Each takes git a walk through the whole history. */
export const MAX_TRACKED = 8;
/** Enough for a commit's heading and the first lines that it changed. */
const TOKENS_EACH = 130;

type Entry = { date: string; hit: Hit };

/** The commits that changed the lines of some symbols, the latest first, after what is not committed. */
export async function answerSymbolHistory(
  found: { tracked: Tracked[]; notes: string[] },
  period: Period,
  git: GitFolder,
  question: Question,
): Promise<Answer> {
  const range = await rangeOf(period, question);
  const gaps = unknownStartGaps(question);
  const notes = [...found.notes];
  const { tracked } = found;
  if (tracked.length > MAX_TRACKED) {
    gaps.push(`Only the first ${MAX_TRACKED} of ${tracked.length} definitions were followed. Ask for file:name.`);
  }
  const lists: Entry[][] = [];
  for (const one of tracked.slice(0, MAX_TRACKED)) {
    const history = await historyOf(one, range, git, question);
    lists.push(history.entries);
    gaps.push(...history.gaps);
    if (history.entries.length === 0 && history.gaps.length === 0)
      notes.push(`No commit in that range changed ${titleOf(one)}.`);
  }
  // One symbol's commits stay in git's order, which also holds where clocks were wrong.
  const entries = lists.length > 1 ? lists.flat().sort((a, b) => b.date.localeCompare(a.date)) : lists.flat();
  const hits = entries.slice(0, period.commits).map(({ hit }) => hit);
  const page = pageOf(hits, question);
  return {
    intent: "history",
    hits: page,
    total: hits.length,
    notes,
    gaps: [...new Set(gaps)],
    tokensEach: TOKENS_EACH,
  };
}

const titleOf = ({ path, start, end, symbol }: Tracked): string =>
  symbol ? shortName(symbol.qualifiedName) : `${path}:${start}-${end}`;

async function historyOf(tracked: Tracked, range: Range, git: GitFolder, question: Question) {
  const { path, start, end, symbol } = tracked;
  const place = { file: path, start, end, score: 1, ...named(symbol), format: "diff" as const };
  const committed = await committedStateOf(tracked, git, question);
  const entries: Entry[] = [];
  if (committed.edits.length > 0) {
    const content = ["Not committed", ...committed.edits];
    entries.push({ date: "now", hit: { ...place, kind: committed.span ? "modified" : "added", content } });
  }
  if (!committed.span) return { entries, gaps: committed.gaps };

  const { changes, stop, mayBeMoved } = await commitsOfSymbol(committed.span, symbol, range, git, question);
  const ends = await shallowEnds(git, range, question.session.signal);
  const known = changes.filter(({ id }) => !ends.includes(id));
  for (const change of known) {
    const related = change.oldPath && change.oldPath !== change.path ? [`moved from ${change.oldPath}`] : [];
    if (change.hunks.length > 0 && change.path !== git.prefix + path) related.push(`the file was then ${change.path}`);
    const content = [headingOf(change), ...editsIn(change)];
    entries.push({ date: change.date, hit: { ...place, kind: statusOf(change), content, related } });
  }
  const gaps = known.length < changes.length ? [shallowGap(ends, question.repository)] : [];
  if (mayBeMoved) {
    const id = changes.at(-1)?.id.slice(0, 7);
    gaps.push(`${id} may have moved ${titleOf(tracked)} from another file. "git log -S" finds its earlier places.`);
  }
  if (stop) {
    const remedy = stop.fix ?? `Git says: ${stop.detail}.`;
    gaps.push(
      `Earlier changes of ${titleOf(tracked)} are unknown, as this clone lacks a file that git needs. ${remedy}`,
    );
  }
  return { entries, gaps };
}

function statusOf({ path, oldPath, hunks }: LineChange): string {
  if (hunks.length === 0) return "merged";
  if (hunks.some(({ oldLines }) => oldLines > 0)) return "modified";
  return oldPath === undefined || oldPath === path ? "added" : "moved";
}

/** Git's diff holds all the symbol's lines, of which only the changed ones are wanted. */
function editsIn({ path, oldPath = path, hunks }: LineChange): string[] {
  if (hunks.length === 0) return ['(a merge that joined changes to these lines; "git show" has the result)'];
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const edits = lines.filter((line) => /^[+-]/.test(line)).map((line) => line.replace(/\r$/, ""));
  const text = lines.map((line) => line.slice(1)).join("\n");
  const problem = exclusionByPath(path, 0) ?? exclusionByPath(oldPath, 0) ?? exclusionByContent(text);
  return problem ? [`(${count(edits.length, "line")} not shown: ${problem})`] : edits;
}
