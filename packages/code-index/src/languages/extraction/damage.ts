import { UNREAD, wordSet } from "../expressions.ts";
import { referencesOf } from "../facts.ts";
import type { Lines } from "../syntax/lines.ts";
import type { Span } from "../syntax/node.ts";
import type { Collector } from "./collector.ts";

type LineSpan = [number, number];

/** A name, with the word or dot before it and the bracket after it. */
const NAME = /(?<=(?:(\w{1,12}) +|(\.|->))?)(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]{0,199}(?=( ?\()?)/gu;
const DEFINES = wordSet("def defp defmacro fn fun func function class struct interface trait object enum");

/** The lines that hold errors, in order and without overlap. */
export function damagedLines(lines: Lines, errors: Span[]): LineSpan[] {
  const spans: LineSpan[] = [];
  const lineAt = (offset: number) => Math.max(1, Math.min(lines.count, lines.at(offset)));
  for (const { start, end } of errors.toSorted((a, b) => a.start - b.start)) {
    const last = lineAt(Math.max(start, end - 1));
    const previous = spans.at(-1);
    if (previous && lineAt(start) <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else spans.push([lineAt(start), last]);
  }
  return spans;
}

/** Records the names in damaged lines that the rules did not reach, so that they can still be matched by name. */
export function salvageNames(out: Collector, damaged: LineSpan[], comments: Span[]): void {
  if (damaged.length === 0) return;
  const { lines, symbols, references } = out;
  const defined = new Set(symbols.map(({ line, name }) => `${line} ${name}`));
  const kinds = new Map(referencesOf(references.finish()).map(({ line, name, kind }) => [`${line} ${name}`, kind]));
  const inComment = new Uint8Array(lines.text.length);
  for (const { start, end } of comments) inComment.fill(1, start, end);
  const enclosing = new Int32Array(lines.count + 1).fill(-1);
  for (const [index, { start, end }] of symbols.entries()) enclosing.fill(index, start, end + 1);

  for (const [first, last] of damaged) {
    const start = lines.startOf(first);
    for (const match of lines.text.slice(start, lines.startOf(last + 1)).matchAll(NAME)) {
      const [name, wordBefore = "", dot, bracket] = match;
      const offset = start + match.index;
      const line = lines.at(offset);
      const key = `${line} ${name}`;
      const kind = bracket && !DEFINES.has(wordBefore) ? "call" : "use";
      const isRecorded = kinds.has(key) && (kind === "use" || kinds.get(key) !== "use");
      if (inComment[offset] || defined.has(key) || isRecorded) continue;
      kinds.set(key, kind);
      const receiver = UNREAD + (dot ? lines.wordBeforeDot(offset) : "");
      references.mark(references.add(name, line, enclosing[line], receiver), kind);
    }
  }
}
