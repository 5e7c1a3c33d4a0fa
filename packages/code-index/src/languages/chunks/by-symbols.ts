import type { Chunk, CodeSymbol } from "../facts.ts";
import type { Lines } from "../syntax/lines.ts";
import { chunkByLines, MAX_CHUNK } from "./by-lines.ts";

/** Neighbours are joined while they stay below this many characters together. */
const SMALL_CHUNK = 500;
const MAX_CONTEXT = 200;

/** A definition that fits is one chunk. A larger one is cut at its members, and what lies between them by lines. */
export function chunkBySymbols(lines: Lines, symbols: CodeSymbol[]): Chunk[] {
  const children = new Map<number | undefined, [number, CodeSymbol][]>();
  for (const entry of symbols.entries()) {
    const siblings = children.get(entry[1].parent);
    if (siblings) siblings.push(entry);
    else children.set(entry[1].parent, [entry]);
  }
  const sizeOf = (index = -1) => (symbols[index] ? lines.size(symbols[index].start, symbols[index].end) : 0);

  const cut = (parent: number | undefined, first: number, last: number, outer: string): Chunk[] => {
    const holder = parent === undefined ? undefined : symbols[parent];
    const inner = holder ? `${outer && `${outer} > `}${holder.signature}`.slice(-MAX_CONTEXT) : outer;
    const chunks: Chunk[] = [];
    let joinable: Chunk | undefined;
    const add = ({ start, end }: Chunk, symbol: number | undefined) => {
      if (joinable && lines.size(joinable.start, end) <= SMALL_CHUNK) {
        joinable.end = end;
        const isLarger = joinable.symbol === undefined || sizeOf(symbol) > sizeOf(joinable.symbol);
        if (symbol !== undefined && symbol !== parent && isLarger) joinable.symbol = symbol;
        return;
      }
      const context = holder && start <= holder.line ? outer : inner;
      joinable = { start, end, ...(symbol !== undefined && { symbol }), ...(context && { context }) };
      chunks.push(joinable);
    };
    let next = first;
    const fill = (end: number) => {
      for (const part of chunkByLines(lines, next, end)) add(part, holder?.kind === "namespace" ? undefined : parent);
    };
    for (const [index, { kind, start, end }] of children.get(parent)?.sort((a, b) => a[1].start - b[1].start) ?? []) {
      const isData = kind === "field" || kind === "constant" || kind === "variable" || kind === "macro";
      if (start < next || end > last || (isData && end - start < 3 && sizeOf(index) < SMALL_CHUNK)) continue;
      fill(start - 1);
      if (kind !== "namespace" && sizeOf(index) <= MAX_CHUNK) add({ start, end }, index);
      else {
        for (const chunk of cut(index, start, end, inner)) chunks.push(chunk);
        joinable = undefined;
      }
      next = end + 1;
    }
    fill(last);
    return chunks;
  };
  return cut(undefined, 1, lines.count, "");
}
