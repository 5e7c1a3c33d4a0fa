import { type FileFacts, type Reference, referencesOf } from "../../languages/facts.ts";
import { languageById } from "../../languages/registry.ts";
import type { Edge } from "../answers.ts";
import { isAside, nearestFirst } from "../nearness.ts";
import type { Match } from "../resolution/matching.ts";
import { definitionOf, SourceFile } from "../resolution/source-file.ts";

export function edgeOf(file: SourceFile, { kind, line, name, symbol }: Reference, found?: Match): Edge {
  const from = file.at(symbol);
  const edge: Edge = {
    kind,
    path: file.path,
    line,
    from: from && from.symbol.kind !== "namespace" ? definitionOf(from) : undefined,
    name,
    to: found && definitionOf(found.target),
    resolved: found?.resolved ?? false,
  };
  if (found?.via) edge.via = found.via;
  if (found?.misfit) edge.misfit = true;
  const label = file.facts.labels?.find(({ start, end }) => start <= line && line <= end);
  if (label && label.start >= (edge.from?.symbol.line ?? 0)) edge.label = label;
  return edge;
}

/** The references to a name in one line, as edges that lead nowhere yet. */
export function edgesAt(facts: FileFacts, { path, line, name }: Pick<Edge, "path" | "line" | "name">): Edge[] {
  const language = languageById(facts.language);
  if (!language) return [];
  const file = new SourceFile(path, facts, language);
  return referencesOf(facts, name, [line, line]).map((reference) => edgeOf(file, reference));
}

/** Certain before possible, uses before imports, product before tests; otherwise by nearness to a file, and by line. */
export function inOrder(edges: Edge[], near: string): Edge[] {
  const paths = nearestFirst([...new Set(edges.map(({ path }) => path))], near);
  const ordered = [...paths.filter((path) => !isAside(path)), ...paths.filter(isAside)];
  const places = new Map(ordered.map((path, place) => [path, place]));
  const placeOf = ({ path }: Edge) => places.get(path) ?? 0;
  const sorted = edges.toSorted((a, b) => tierOf(a) - tierOf(b) || placeOf(a) - placeOf(b) || a.line - b.line);
  return firstOfEach(sorted, ({ path, line, to }) => `${line} ${to?.id} ${path}`);
}

export const resolvedFirst = (edges: Edge[]): Edge[] => edges.sort((a, b) => Number(b.resolved) - Number(a.resolved));

function tierOf({ resolved, via, kind }: Edge): number {
  if (!resolved) return 3;
  if (kind === "import") return 2;
  return via ? 1 : 0;
}

export function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const first = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!first.has(key)) first.set(key, item);
  }
  return [...first.values()];
}
