import { lastName } from "../../languages/expressions.ts";
import { type Reference, referencesOf } from "../../languages/facts.ts";
import type { Edge } from "../answers.ts";
import { callKey, nameKey } from "../keys.ts";
import { type Match, match } from "../resolution/references.ts";
import { definitionOf, type Entity, type SourceFile } from "../resolution/source-file.ts";
import { isAside, nearestFirst, type View } from "../resolution/view.ts";

export interface Search {
  /** Without targets, the name is from another project and `holder` is what the question put before it. */
  targets: Entity[];
  names: string[];
  holder?: string;
  onlyCalls: boolean;
  maxFiles: number;
}

export interface Found {
  edges: Edge[];
  filesLeftOut: number;
}

/** For each search, the references that mean one of its targets, or may. */
export async function findIncoming(view: View, searches: Search[]): Promise<Found[]> {
  const candidates = await view.settleEach(searches, (search) => candidateFiles(view, search));
  const sites = searches.flatMap((search, index) =>
    (candidates[index]?.files ?? []).flatMap((file) =>
      namesIn(file, search)
        .flatMap((name) => referencesOf(file.facts, name))
        .filter(({ kind }) => kind === "call" || !search.onlyCalls)
        .map((reference) => ({ search, file, reference })),
    ),
  );
  const edges = await view.settleEach(sites, ({ search, file, reference }) => {
    if (search.targets.length === 0)
      return fitsHolder(file, reference, search.holder) ? edgeOf(file, reference) : undefined;
    const found = match(view, file, reference, search.targets);
    return found && edgeOf(file, reference, found);
  });
  return searches.map((search, index) => ({
    edges: inOrder(edges.flatMap((edge, at) => (edge && sites[at]?.search === search ? [edge] : []))),
    filesLeftOut: candidates[index]?.filesLeftOut ?? 0,
  }));
}

function candidateFiles(view: View, { names, targets, onlyCalls, maxFiles }: Search) {
  const keys = names.flatMap((name) => (onlyCalls ? [callKey(name)] : [callKey(name), nameKey(name)]));
  let paths = nearestFirst([...new Set(keys.flatMap((key) => view.mentioning(key)))], targets[0]?.file.path ?? "");
  const [first] = targets;
  const holder = first?.symbol.qualifiedName.split(".").at(-2);
  if (paths.length > maxFiles && first) {
    // Of too many files, those that also name the method's type, or import the function, are the likely ones.
    const hints = holder ? [nameKey(holder), callKey(holder)] : [nameKey(first.symbol.name)];
    const likely = new Set([first.file.path, ...hints.flatMap((key) => view.mentioning(key))]);
    paths = [...paths.filter((path) => likely.has(path)), ...paths.filter((path) => !likely.has(path))];
  }
  return { files: view.files(paths.slice(0, maxFiles)), filesLeftOut: Math.max(0, paths.length - maxFiles) };
}

function namesIn(file: SourceFile, { names, targets }: Search): string[] {
  const [name = ""] = names;
  return targets.length > 0 ? names : file.facts.names.filter((one) => one.toLowerCase() === name.toLowerCase());
}

function fitsHolder(file: SourceFile, { name, receiver }: Reference, holder: string | undefined): boolean {
  if (holder === undefined) return true;
  if (receiver !== undefined)
    return receiver
      .split("|")
      .some((one) => lastName(one.replace(/\.(?:\(\)|~)$/, "")).toLowerCase() === holder.toLowerCase());
  return file.facts.imports.some(({ as, module }) => as === name && module.endsWith(holder));
}

export function edgeOf(file: SourceFile, { kind, line, name, symbol }: Reference, found?: Match): Edge {
  const from = file.at(symbol);
  return {
    kind,
    path: file.path,
    line,
    from: from && from.symbol.kind !== "namespace" ? definitionOf(from) : undefined,
    name,
    to: found && definitionOf(found.target),
    resolved: found?.resolved ?? false,
    ...(found?.via && { via: found.via }),
  };
}

/** Certain before possible, uses before imports, product before tests; otherwise by file and line. */
function inOrder(edges: Edge[]): Edge[] {
  const files = new Map<string, number>();
  for (const { path } of edges) if (!files.has(path)) files.set(path, files.size + (isAside(path) ? 1e4 : 0));
  const cost = ({ resolved, via, kind }: Edge) => (!resolved ? 3 : kind === "import" ? 2 : via ? 1 : 0);
  const seen = new Set<string>();
  return edges
    .sort((a, b) => cost(a) - cost(b) || (files.get(a.path) ?? 0) - (files.get(b.path) ?? 0) || a.line - b.line)
    .filter(({ path, line, to }) => seen.size < seen.add(`${line} ${to?.index} ${to?.path} ${path}`).size);
}
