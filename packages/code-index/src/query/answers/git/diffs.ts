import type { StructuredPatchHunk } from "diff";
import { exclusionByContent, MAX_FILE_BYTES, SKIP } from "../../../files/exclusions.ts";
import type { FileChange, FileVersion } from "../../../git/changes.ts";
import { LFS } from "../../../git/filters.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { blobSizes, readBlobs } from "../../../git/objects.ts";
import { sourceText } from "../../../indexing/analyse.ts";
import type { FileFacts } from "../../../languages/facts.ts";
import { type Hit, named, some, symbolAround } from "../../hit.ts";
import type { Session } from "../../session.ts";
import { shortName } from "../related.ts";
import { changedLines, hunksOf, lineMover, linesOf, MAX_DIFFERING_LINES, textOfLines } from "./hunks.ts";

export interface RankedChange extends FileChange {
  score: number;
  heading?: string;
}

/** Why there is nothing to show. */
interface Obstacle {
  problem: string;
}

interface Diff {
  old: string;
  changed: string;
  hunks: StructuredPatchHunk[];
}

const MAX_SYMBOLS = 5;

/** A result for each change: its diff, at the lines where it stands in the view. */
export async function diffHits(
  changes: RankedChange[],
  git: GitFolder,
  session: Session,
): Promise<{ hits: Hit[]; gaps: string[] }> {
  const stored = await readTexts(changes, git, session.signal);
  const facts = await session.facts(changes.map(({ path }) => path));
  const hits: Hit[] = [];
  const unshown = new Set<string>();
  const unfiltered: string[] = [];
  for (const change of changes) {
    const { path } = change;
    const current = session.view.files.has(path) ? textOfLines(await session.lines(path)) : undefined;
    const diff = diffOf(change, stored, current ?? "");
    if ("problem" in diff) unshown.add(`${path} (${diff.problem})`);
    else if (change.filter) unfiltered.push(path);
    hits.push(hitOf(change, diff, current, facts.get(path)));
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

/** By hash. */
async function readTexts(changes: FileChange[], git: GitFolder, signal: AbortSignal) {
  const hashes = changes.flatMap(({ before, after }) => [before?.hash ?? [], after?.hash ?? []].flat());
  const sizes = await blobSizes(git, [...new Set(hashes)], signal);
  const texts = new Map<string, string | Obstacle>();
  for (const [hash, size] of sizes) if (size > MAX_FILE_BYTES) texts.set(hash, { problem: SKIP.tooLarge });
  const small = [...sizes.keys()].filter((hash) => !texts.has(hash));
  for (const [hash, bytes] of await readBlobs(git, small, signal)) {
    const text = sourceText(bytes);
    const problem = exclusionByContent(text);
    texts.set(hash, problem ? { problem } : text);
  }
  return texts;
}

function diffOf(change: FileChange, stored: Map<string, string | Obstacle>, onDisk: string): Diff | Obstacle {
  if (change.filter === LFS) return { problem: "kept in Git LFS" };
  const textOf = (version: FileVersion | undefined) => {
    if (!version) return "";
    if (!version.hash) return onDisk;
    return stored.get(version.hash) ?? { problem: "not fetched into this clone" };
  };
  const old = textOf(change.before);
  const changed = textOf(change.after);
  if (typeof old !== "string") return old;
  if (typeof changed !== "string") return changed;
  const hunks = hunksOf(old, changed, 1);
  return hunks ? { old, changed, hunks } : { problem: `over ${MAX_DIFFERING_LINES} lines differ` };
}

/** `current` is the file as the view has it, if it does. */
function hitOf(change: RankedChange, diff: Diff | Obstacle, current: string | undefined, facts?: FileFacts): Hit {
  const { path, score, heading } = change;
  const common = { file: path, score, kind: statusOf(change), isDiff: true };
  const headings = heading ? [heading] : [];
  if ("problem" in diff) {
    const end = Math.max(1, linesOf(current ?? "").length);
    return { ...common, start: 1, end, content: [...headings, `(no diff can be shown: ${diff.problem})`] };
  }

  const lastLine = Math.max(1, linesOf(current ?? (diff.changed || diff.old)).length);
  const move = current === undefined ? undefined : lineMover(diff.changed, current);
  const touched = move ? diff.hunks.flatMap(changedLines).map((line) => Math.min(move(line), lastLine)) : [];
  const symbols = [...new Set(touched.flatMap((line) => symbolAround(facts, line) ?? []))];
  const names = symbols.slice(0, MAX_SYMBOLS).map(({ qualifiedName }) => shortName(qualifiedName));
  if (symbols.length > MAX_SYMBOLS) names.push(`${symbols.length - MAX_SYMBOLS} more`);
  const lines = diff.hunks.flatMap((hunk) => [`@@ ${move?.(hunk.newStart) ?? hunk.newStart} @@`, ...hunk.lines]);
  return {
    ...named(symbols[0]),
    ...common,
    start: touched[0] ?? 1,
    end: touched.at(-1) ?? lastLine,
    content: [...headings, ...remarksOn(change, diff), ...lines],
    related: names.length > 1 ? names.map((name) => `touches ${name}`) : [],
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
