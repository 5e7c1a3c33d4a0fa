import { structuredPatch } from "diff";
import type { FileChange } from "../../git/history.ts";
import type { GitFolder } from "../../git/locate.ts";
import { blobSizes, listTree, readBlobs } from "../../git/objects.ts";
import { sourceText } from "../../indexing/analyse.ts";
import { exclusionByContent, exclusionByPath, MAX_FILE_BYTES } from "../../indexing/exclusions.ts";
import { hashOf } from "../../indexing/ingest.ts";
import type { View } from "../../indexing/view.ts";
import { type Hit, named, symbolAround } from "../hit.ts";
import type { Session } from "../session.ts";
import { shortName } from "./related.ts";

const DIFF_TIMEOUT_MS = 300;
const MAX_SYMBOLS = 5;

/** A file that is kept out of the index is kept out of diffs, even after it has been deleted. */
export const isShown = (path: string, view: View): boolean => !view.skipped.has(path) && !exclusionByPath(path, 0);

/** The files in which a view differs from a commit. */
export async function changesSince(
  commit: string | undefined,
  git: GitFolder,
  session: Session,
): Promise<FileChange[]> {
  const { view, signal } = session;
  const tree = commit ? await listTree(git, commit, signal) : [];
  const old = new Map(tree.filter(({ kind }) => kind === "file").map(({ path, hash }) => [path, hash]));
  const changes = [...new Set([...view.paths, ...(view.isPartial ? [] : old.keys())])].flatMap((path) => {
    const blob = view.files.get(path);
    const [before, after] = [old.get(path), blob && hashOf(blob)];
    return before !== after && isShown(path, view) ? [{ path, before, after }] : [];
  });
  return withoutConverted(changes, git, session);
}

/** Git may check a file out with other line ends or another encoding than it stores. */
async function withoutConverted(changes: FileChange[], git: GitFolder, session: Session): Promise<FileChange[]> {
  const kept: FileChange[] = [];
  for (let at = 0; at < changes.length; at += 100) {
    const batch = changes.slice(at, at + 100);
    const texts = await readTexts(
      git,
      batch.flatMap(({ before, after }) => (before && after ? [before] : [])),
      session.signal,
    );
    for (const change of batch) {
      const old = change.after && texts.get(change.before ?? "");
      if (!old || old.replace(/\n$/, "") !== (await session.lines(change.path)).join("\n")) kept.push(change);
    }
  }
  return kept;
}

async function readTexts(git: GitFolder, hashes: string[], signal: AbortSignal): Promise<Map<string, string>> {
  const sizes = await blobSizes(git, [...new Set(hashes)], signal);
  const small = [...sizes].filter(([, size]) => size <= MAX_FILE_BYTES).map(([hash]) => hash);
  return new Map([...(await readBlobs(git, small, signal))].map(([hash, bytes]) => [hash, sourceText(bytes)]));
}

/** A result for each change: its diff, at the lines where it stands in the view. */
export async function diffHits(
  changes: (FileChange & { score: number; heading?: string })[],
  git: GitFolder,
  session: Session,
): Promise<Hit[]> {
  const { view, signal } = session;
  const texts = await readTexts(
    git,
    changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
    signal,
  );
  const facts = await session.facts(changes.map(({ path }) => path));
  const hits: Hit[] = [];
  for (const { path, before, after, score, heading } of changes) {
    const blob = view.files.get(path);
    const current = (await session.lines(path)).map((line) => `${line}\n`).join("");
    const isCurrent = blob !== undefined && hashOf(blob) === after;
    const textOf = (hash: string | undefined) => (hash === undefined ? "" : texts.get(hash));
    const [old, changed] = [textOf(before), isCurrent ? current : textOf(after)];
    const isFit = (text: string | undefined): text is string => text !== undefined && !exclusionByContent(text);
    const hunks = isFit(old) && isFit(changed) ? hunksOf(old, changed, 1) : undefined;

    const move = isCurrent || !blob ? (line: number) => line : lineMover(changed ?? "", current);
    const touched = (hunks ?? []).flatMap(changedLines).map(move);
    const lastLine = Math.max(1, (blob ? current : (old ?? "")).split("\n").length - 1);
    const [start = 1, end = lastLine] = blob
      ? [touched[0], touched.at(-1)].map((line) => line && Math.min(line, lastLine))
      : [];
    const symbols = [...new Set(touched.slice(0, 500).flatMap((line) => symbolAround(facts.get(path), line) ?? []))];
    const diff = hunks?.flatMap(({ newStart, lines }) => [`@@ ${move(newStart)} @@`, ...lines]) ?? [
      "(no diff can be shown)",
    ];
    const status = before === undefined ? "added" : after === undefined ? "deleted" : "modified";
    const names = symbols.slice(0, MAX_SYMBOLS).map(({ qualifiedName }) => shortName(qualifiedName));
    hits.push({
      file: path,
      start,
      end,
      score,
      ...named(symbols[0]),
      kind: status,
      content: [...(heading ? [heading] : []), ...diff.filter((line) => !line.startsWith("\\"))],
      isDiff: true,
      related: names.length > 1 ? names.map((name) => `touches ${name}`) : [],
    });
  }
  return hits;
}

type Hunk = NonNullable<ReturnType<typeof hunksOf>>[number];

function hunksOf(old: string, changed: string, context: number) {
  const ended = (text: string) => text.replace(/(?<=[^\n])$/, "\n");
  return structuredPatch("", "", ended(old), ended(changed), "", "", { context, timeout: DIFF_TIMEOUT_MS })?.hunks;
}

function changedLines({ newStart, lines }: Hunk): number[] {
  let line = newStart;
  return lines.flatMap((text) => {
    const here = text.startsWith("-") ? line : line++;
    return text.startsWith(" ") ? [] : [Math.max(1, here)];
  });
}

/** Where a line of an earlier version of a file is now. */
function lineMover(earlier: string, current: string): (line: number) => number {
  const hunks = hunksOf(earlier, current, 0) ?? [];
  return (line) => {
    const hunk = hunks.findLast(({ oldStart }) => oldStart <= line);
    if (!hunk) return line;
    const past = line - (hunk.oldStart + hunk.oldLines);
    return Math.max(1, past >= 0 ? hunk.newStart + hunk.newLines + past : hunk.newStart);
  };
}
