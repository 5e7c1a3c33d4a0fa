import { type StructuredPatchHunk, structuredPatch } from "diff";

/** The work grows with the square of the lines that differ. */
export const MAX_DIFFERING_LINES = 2000;

/** Undefined where too many lines differ. */
export function hunksOf(old: string, changed: string, context: number): StructuredPatchHunk[] | undefined {
  const [oldLines, newLines] = [linesOf(old), linesOf(changed)];
  if (oldLines.length === 0 || newLines.length === 0) {
    const lines = [...oldLines.map((line) => `-${line}`), ...newLines.map((line) => `+${line}`)];
    const whole = { oldStart: 1, oldLines: oldLines.length, newStart: 1, newLines: newLines.length, lines };
    return lines.length > 0 ? [whole] : [];
  }
  const options = { context, maxEditLength: MAX_DIFFERING_LINES };
  return structuredPatch("", "", textOfLines(oldLines), textOfLines(newLines), "", "", options)?.hunks;
}

export const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));
export const textOfLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");

/** The lines of the new version at which a hunk adds or removes something. */
export function changedLines({ newStart, lines }: StructuredPatchHunk): number[] {
  let line = newStart;
  return lines.flatMap((text) => {
    const here = text.startsWith("-") ? line : line++;
    return text.startsWith(" ") ? [] : [Math.max(1, here)];
  });
}

/** Tells where a line of an earlier version of a file is now. Undefined where the two are too far apart. */
export function lineMover(earlier: string, current: string): ((line: number) => number) | undefined {
  const hunks = hunksOf(earlier, current, 0);
  if (!hunks) return undefined;
  return (line) => {
    const hunk = hunks.findLast(({ oldStart }) => oldStart <= line);
    if (!hunk) return line;
    const past = line - (hunk.oldStart + hunk.oldLines);
    return Math.max(1, past >= 0 ? hunk.newStart + hunk.newLines + past : hunk.newStart);
  };
}
