import type { CodeSymbol, FileFacts } from "../../../languages/facts.ts";
import { symbolAround } from "../../hit.ts";
import type { Question } from "../question.ts";
import type { Diff } from "./versions.ts";

export interface SymbolChange {
  status: "added" | "removed" | "modified" | "signature";
  /** As the later version has it, or for one that was removed, the earlier. */
  symbol: CodeSymbol;
  /** Its place in that version's facts. */
  index: number;
  /** The lines of the later version at which it was changed. */
  lines: number[];
}

export interface ChangedSymbols {
  symbols: SymbolChange[];
  /** The changed lines of the later version that lie in no symbol. */
  otherLines: number[];
  before: FileFacts;
}

/** Which symbols a diff adds, removes and modifies, in the order of their lines. A blank line changes nothing. */
export async function changedSymbols(
  path: string,
  diff: Diff,
  { repository, session }: Question,
): Promise<ChangedSymbols> {
  const before = await repository.factsOf(path, diff.old, session.signal);
  const after = await repository.factsOf(path, diff.changed, session.signal);
  const nowOf = partnersOf(before, after);
  const formerOf = new Map([...nowOf].map(([former, now]) => [now, former]));
  const found = new Map<CodeSymbol, SymbolChange>();
  const otherLines = new Set<number>();

  const noteCurrent = (symbol: CodeSymbol, line: number) => {
    const status = statusOf(formerOf.get(symbol), symbol);
    const change = found.get(symbol) ?? { status, symbol, index: after.symbols.indexOf(symbol), lines: [] };
    change.lines.push(Math.min(line, symbol.end));
    found.set(symbol, change);
  };
  for (const { isAdded, oldLine, newLine } of editsOf(diff)) {
    const symbol = isAdded ? symbolAround(after, newLine) : symbolAround(before, oldLine);
    const current = isAdded ? symbol : symbol && nowOf.get(symbol);
    if (!symbol || symbol.kind === "namespace") otherLines.add(newLine);
    else if (current) noteCurrent(current, newLine);
    else found.set(symbol, { status: "removed", symbol, index: before.symbols.indexOf(symbol), lines: [] });
  }
  return { symbols: [...found.values()], otherLines: [...otherLines], before };
}

function statusOf(former: CodeSymbol | undefined, now: CodeSymbol): SymbolChange["status"] {
  if (!former) return "added";
  const hasParameters = now.kind === "function" || now.kind === "method" || now.kind === "constructor";
  return hasParameters && former.signature !== now.signature ? "signature" : "modified";
}

function* editsOf({ hunks }: Diff): Generator<{ isAdded: boolean; oldLine: number; newLine: number }> {
  for (const hunk of hunks) {
    let oldLine = hunk.oldStart;
    let newLine = hunk.newStart;
    for (const text of hunk.lines) {
      const sign = text.charAt(0);
      if (sign !== " " && text.slice(1).trim() !== "") yield { isAdded: sign === "+", oldLine, newLine };
      if (sign !== "+") oldLine++;
      if (sign !== "-") newLine++;
    }
  }
}

/** For each symbol of one version, the same symbol in another. Overloads are paired by signature, and then in order. */
export function partnersOf(from: FileFacts, to: FileFacts): Map<CodeSymbol, CodeSymbol> {
  const free = new Map<string, CodeSymbol[]>();
  for (const symbol of to.symbols) free.set(symbol.qualifiedName, [...(free.get(symbol.qualifiedName) ?? []), symbol]);
  const partners = new Map<CodeSymbol, CodeSymbol>();
  for (const needsSignature of [true, false]) {
    for (const symbol of from.symbols.filter((one) => !partners.has(one))) {
      const namesakes = free.get(symbol.qualifiedName) ?? [];
      const at = namesakes.findIndex(({ signature }) => !needsSignature || signature === symbol.signature);
      const [partner] = at < 0 ? [] : namesakes.splice(at, 1);
      if (partner) partners.set(symbol, partner);
    }
  }
  return partners;
}
