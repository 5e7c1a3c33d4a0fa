import type { CodeSymbol, FileFacts } from "../languages/facts.ts";

/** One result, before it is cut to fit the reply. */
export interface Hit {
  file: string;
  start: number;
  end: number;
  score: number;
  symbol?: string;
  kind?: string;
  /** The lines from `start` to `end`, unless `isDiff`. */
  content: string[];
  isDiff?: boolean;
  /** The index into `content` that trimming keeps in sight. */
  focus?: number;
  related?: string[];
  /** For a link: whether a compiler gave it, the index resolved it, or only the name matches. */
  certainty?: "compiler" | "resolved" | "name";
}

export interface Answer {
  intent: string;
  /** The page that was asked for, in an order that is the same for every page. */
  hits: Hit[];
  /** Of all pages. */
  total: number;
  notes: string[];
  /** What lies in scope and was not examined, and how to get it. With any, the reply is not `complete`. */
  gaps?: string[];
  /** Whether the code itself was asked for, so that it may take the whole budget. */
  inFull?: boolean;
}

export const round = (score: number): number => Math.round(score * 100) / 100;

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function named(symbol: CodeSymbol | undefined): Pick<Hit, "symbol" | "kind"> {
  return symbol ? { symbol: symbol.qualifiedName, kind: symbol.kind } : {};
}

/** The innermost function or type around a span. */
export function symbolAround(facts: FileFacts | undefined, start: number, end = start): CodeSymbol | undefined {
  const isLocalValue = ({ scope, kind }: CodeSymbol) => scope && (kind === "variable" || kind === "constant");
  return facts?.symbols.findLast((symbol) => symbol.start <= start && symbol.end >= end && !isLocalValue(symbol));
}

export function isWithin(path: string, place: string | undefined): boolean {
  if (place === undefined) return true;
  const part = place.replace(/^\.?\/|\/$/g, "");
  return part.startsWith("*") ? path.endsWith(part.slice(1)) : `/${path}/`.includes(`/${part}/`);
}
