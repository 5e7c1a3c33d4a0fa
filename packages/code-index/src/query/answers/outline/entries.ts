import { type CodeSymbol, type FileFacts, holdsValue } from "../../../languages/facts.ts";
import { shorten } from "../../reply/trim.ts";
import { isCallable } from "../reach/spot.ts";

/** One line of a file's outline. */
export interface OutlineLine {
  line: number;
  end: number;
  depth: number;
  text: string;
  symbol?: CodeSymbol;
}

const MAX_VALUE = 100;
const ROUTE_DECORATOR = /^\s*[@[]\w[\w.]*\(\s*["'](?:\/[^"']*)?["']/;

/** A file's definitions, routes and tests, or a document's headings, in the order of their lines. */
export function entriesOf(facts: FileFacts, lines: string[]): OutlineLine[] {
  if (facts.language === "markdown") return headingsOf(lines);
  const symbols = listedSymbols(facts).map((symbol) => {
    const { line, end } = symbol;
    return { line, end, text: [routeOf(symbol, lines), signatureOf(symbol)].filter(Boolean).join(" "), symbol };
  });
  const blocks = (facts.labels ?? [])
    .filter(({ kind, start, end }) => kind !== "handler" || !symbols.some((one) => one.line <= start && end <= one.end))
    .map(({ kind, title, start, end }) => ({ line: start, end, text: `${kind} ${title}` }));

  const entries: OutlineLine[] = [];
  let around: OutlineLine[] = [];
  for (const found of [...symbols, ...blocks].sort((a, b) => a.line - b.line || b.end - a.end)) {
    around = around.filter(({ line, end }) => line < end && found.end <= end);
    const entry = { ...found, depth: around.length };
    around.push(entry);
    entries.push(entry);
  }
  return entries;
}

/** Without what lies in a function's body. A function in a block that has no name may be all that a script defines. */
export function listedSymbols({ symbols, labels = [] }: FileFacts): CodeSymbol[] {
  const isInBody = (symbol: CodeSymbol): boolean => {
    const parent = symbols[symbol.parent ?? -1];
    if (parent && parent.kind !== "namespace")
      return isCallable(parent) || symbol.scope !== undefined || isInBody(parent);
    if (!symbol.scope) return false;
    return holdsValue(symbol.kind) || labels.some(({ start, end }) => start <= symbol.line && symbol.line <= end);
  };
  return symbols.filter((symbol) => symbol.kind !== "namespace" && !isInBody(symbol));
}

function signatureOf({ kind, name, signature }: CodeSymbol): string {
  const text = signature.includes(name) ? signature : `${kind} ${name}`;
  return holdsValue(kind) ? shorten(text, MAX_VALUE) : text;
}

/** The decorator that gives a function its path, where the signature lacks it. */
function routeOf({ start, line, signature }: CodeSymbol, lines: string[]): string | undefined {
  const [decorator] = lines.slice(start - 1, line - 1).flatMap((text) => ROUTE_DECORATOR.exec(text)?.[0].trim() ?? []);
  return decorator && !signature.includes(decorator) ? `${decorator})` : undefined;
}

function headingsOf(lines: string[]): OutlineLine[] {
  const headings: OutlineLine[] = [];
  let isInCode = false;
  for (const [at, text] of lines.entries()) {
    if (/^\s*(?:```|~~~)/.test(text)) isInCode = !isInCode;
    if (!isInCode && /^#{1,6} \S/.test(text)) headings.push({ line: at + 1, end: at + 1, depth: 0, text: text.trim() });
  }
  return headings;
}
