import type { Chunk } from "../facts.ts";
import type { Lines } from "../syntax/lines.ts";

/** In characters. Only a single line can be longer. */
export const MAX_CHUNK = 1800;

/** Cuts a span into even parts, before lines that follow a blank one or are little indented. */
export function chunkByLines(lines: Lines, first: number, last: number): Chunk[] {
  const chunks: Chunk[] = [];
  for (let start = first; start <= last; ) {
    if (lines.indent(start) < 0) {
      start++;
      continue;
    }
    const next = lines.size(start, last) <= MAX_CHUNK ? last + 1 : bestCut(lines, start, last);
    let end = next - 1;
    while (lines.indent(end) < 0) end--;
    chunks.push({ start, end });
    start = next;
  }
  return chunks;
}

function bestCut(lines: Lines, start: number, last: number): number {
  const rest = lines.size(start, last);
  const even = rest / Math.ceil(rest / MAX_CHUNK);
  let best = start + 1;
  let lowest = Number.POSITIVE_INFINITY;
  for (let line = start + 1; line <= last; line++) {
    const size = lines.size(start, line - 1);
    if (size > MAX_CHUNK) break;
    const indent = lines.indent(line);
    if (indent < 0) continue;
    const closes = ")]}".includes(lines.text.charAt(lines.startOf(line) + indent));
    const cost = Math.abs(size - even) / 50 + indent + (closes ? 12 : 0) + (lines.indent(line - 1) < 0 ? 0 : 8);
    if (cost < lowest) [best, lowest] = [line, cost];
  }
  return best;
}
