import { type Definition, symbolId } from "../../../graph/graph.ts";
import { type CodeSymbol, type FileFacts, holdsValue, type Label } from "../../../languages/facts.ts";
import { type Hit, named, some, symbolAround } from "../../hit.ts";
import { shortName } from "../related.ts";
import { holdsTests } from "./test-files.ts";

/** A piece of code that can depend on another: a symbol, a labelled block such as a route, or a file's top level. */
export interface Spot {
  path: string;
  definition?: Definition;
  label?: Label;
  /** Set, with an empty path, for a subject that the repository uses and does not define. */
  outsideName?: string;
}

export const isCallable = ({ kind }: CodeSymbol): boolean =>
  kind === "function" || kind === "method" || kind === "constructor" || kind === "macro";

export function definitionsIn(path: string, facts: FileFacts): Definition[] {
  return facts.symbols.map((symbol, index) => ({ id: symbolId(path, index), path, index, symbol }));
}

export function definitionAt(path: string, facts: FileFacts, index: number | undefined): Definition | undefined {
  const symbol = facts.symbols[index ?? -1];
  return index === undefined || !symbol ? undefined : { id: symbolId(path, index), path, index, symbol };
}

export const spotOf = (definition: Definition): Spot => ({ path: definition.path, definition });

export function keyOf({ path, definition, label, outsideName }: Spot): string {
  if (outsideName) return `outside ${outsideName}`;
  return definition?.id ?? `${label ? `${label.start}-${label.end} ${label.title}` : "top"} ${path}`;
}

export function titleOf({ path, definition, label, outsideName }: Spot): string {
  if (outsideName) return outsideName;
  if (label) return label.kind === "route" ? label.title : JSON.stringify(label.title);
  return definition ? shortName(definition.symbol.qualifiedName) : `the top level of ${path}`;
}

export const titlesOf = (spots: Spot[], most: number): string => some([...new Set(spots.map(titleOf))], most);

export function headingOf({ definition, label }: Spot): Pick<Hit, "symbol" | "kind"> {
  return label ? { symbol: label.title, kind: label.kind } : named(definition?.symbol);
}

/** The code that runs a line. `inner` is the symbol that the line is known to be in, as one line may hold several. */
export function spotAt(path: string, facts: FileFacts, line: number, inner = symbolAround(facts, line)): Spot {
  const symbol = runnerOf(inner, facts, line);
  const isInside = ({ start, end }: Label) => start <= line && line <= end && start >= (symbol?.line ?? 0);
  const label = facts.labels?.find((one) => isInside(one) && standsAlone(one, path, facts, symbol));
  if (label) return { path, label };
  return { path, definition: symbol && definitionAt(path, facts, indexOf(symbol, facts)) };
}

/** Facts may have been read again since the symbol was taken from them. */
const indexOf = ({ qualifiedName, line, kind }: CodeSymbol, facts: FileFacts): number =>
  facts.symbols.findIndex((one) => one.line === line && one.kind === kind && one.qualifiedName === qualifiedName);

/** A value that is set inside a function is set by that function. */
function runnerOf(inner: CodeSymbol | undefined, facts: FileFacts, line: number): CodeSymbol | undefined {
  if (!inner || inner.kind === "namespace") return undefined;
  if (!holdsValue(inner.kind)) return inner;
  const isAround = (one: CodeSymbol) => isCallable(one) && one.start <= line && line <= one.end;
  return facts.symbols.findLast(isAround) ?? (inner.scope ? undefined : inner);
}

/** Whether something other than the function around a block is what runs it. Go's subtests are run by their test. */
function standsAlone({ kind }: Label, path: string, facts: FileFacts, around: CodeSymbol | undefined): boolean {
  if (holdsTests(path, facts)) return kind === "test" && !path.endsWith(".go");
  return kind === "route" || (kind === "handler" && around === undefined);
}

/** What a function or type that is defined inside other code is a part of. */
export function spotAround({ path, symbol }: Definition, facts: FileFacts): Spot | undefined {
  const parent = facts.symbols[symbol.parent ?? -1];
  const isNested = symbol.scope !== undefined || (parent !== undefined && isCallable(parent));
  if (!isNested) return undefined;
  const others = { ...facts, symbols: facts.symbols.filter((one) => one.start < symbol.start || one.end > symbol.end) };
  const outer = parent ?? symbolAround(others, symbol.line);
  const label = facts.labels?.find(
    (one) => one.start <= symbol.line && symbol.end <= one.end && standsAlone(one, path, facts, outer),
  );
  if (label && label.start >= (outer?.line ?? 0)) return { path, label };
  return outer && spotAt(path, facts, outer.line, outer);
}
