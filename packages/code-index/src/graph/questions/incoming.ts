import { lastName } from "../../languages/expressions.ts";
import { type Reference, referencesOf } from "../../languages/facts.ts";
import type { Edge } from "../answers.ts";
import { callKey, nameKey } from "../lookup-keys.ts";
import { isAside, nearestFirst } from "../nearness.ts";
import { isNamedLike } from "../resolution/guesses.ts";
import type { Loader } from "../resolution/loader.ts";
import { type Match, match, resolve } from "../resolution/references.ts";
import { definitionOf, type Entity, isMember, type SourceFile } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";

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
export async function findIncoming(loader: Loader, searches: Search[]): Promise<Found[]> {
  const chosen = await loader.settleEach(searches, (search) => candidatePaths(loader, search));
  const candidates = await loader.settleEach(chosen, ({ paths }) => loader.files(paths));
  const sites = searches.flatMap((search, index) =>
    (candidates[index] ?? []).flatMap((file) => {
      const references = namesIn(file, search).flatMap((name) => referencesOf(file.facts, name));
      return alike(
        file,
        references.filter(({ kind }) => kind === "call" || !search.onlyCalls),
      ).map((group) => ({ search, file, group }));
    }),
  );
  const verdicts = await loader.settleEach(sites, ({ search: { targets }, file, group: [reference] }) => {
    const values = targets.length > 0 ? resolve(loader, file, reference) : [];
    const found = match(loader, file, reference, values, targets);
    return {
      found,
      isRival:
        !found?.resolved &&
        reference.receiver !== undefined &&
        values.some((value) => isEntity(value) && isMember(value)),
    };
  });
  // Where a file's other uses of the name all go to another type's member, an unknown one most likely does too.
  const leaning = new Map<string, boolean>();
  const keyOf = ({ file, group }: (typeof sites)[number]) => `${group[0].name} ${file.path}`;
  for (const [at, site] of sites.entries()) {
    if (verdicts[at]?.found?.resolved) leaning.set(keyOf(site), true);
    else if (verdicts[at]?.isRival && !leaning.has(keyOf(site))) leaning.set(keyOf(site), false);
  }
  const edges = sites.map((site, at) => {
    const { search, file, group } = site;
    const found = verdicts[at]?.found;
    const isLikely = found && (leaning.get(keyOf(site)) !== false || isNamedLike(group[0], found.target));
    const fits = search.targets.length > 0 ? isLikely : fitsHolder(file, group[0], search.holder);
    return fits ? group.map((reference) => edgeOf(file, reference, found)) : [];
  });
  return searches.map((search, index) => ({
    edges: inOrder(edges.filter((_, at) => sites[at]?.search === search).flat()),
    filesLeftOut: chosen[index]?.filesLeftOut ?? 0,
  }));
}

/** Groups the references that must mean the same, so that each group is resolved once. */
function alike(file: SourceFile, references: Reference[]): [Reference, ...Reference[]][] {
  const groups = new Map<string, [Reference, ...Reference[]]>();
  for (const reference of references) {
    const { name, kind, line, symbol, receiver, argumentCount } = reference;
    const heads = (receiver ?? name).split("|").map((one) => one.split(".", 1)[0] ?? "");
    const dependsOnLine = heads.some((head) =>
      file.named(head).some((entity) => entity.symbol.scope || entity.symbol.parent === (symbol ?? -1)),
    );
    const key = `${name} ${kind} ${symbol} ${receiver} ${argumentCount} ${dependsOnLine && line}`;
    if (!groups.get(key)?.push(reference)) groups.set(key, [reference]);
  }
  return [...groups.values()];
}

function candidatePaths(loader: Loader, { names, targets, onlyCalls, maxFiles }: Search) {
  const keys = names.flatMap((name) => (onlyCalls ? [callKey(name)] : [callKey(name), nameKey(name)]));
  let paths = nearestFirst([...new Set(keys.flatMap((key) => loader.mentioning(key)))], targets[0]?.file.path ?? "");
  const [first] = targets;
  const holder = first?.symbol.qualifiedName.split(".").at(-2);
  if (paths.length > maxFiles && first) {
    // Of too many files, those that also name the method's type, or import the function, are the likely ones.
    const hints = holder ? [nameKey(holder), callKey(holder)] : [nameKey(first.symbol.name)];
    const likely = new Set([first.file.path, ...hints.flatMap((key) => loader.mentioning(key))]);
    paths = [...paths.filter((path) => likely.has(path)), ...paths.filter((path) => !likely.has(path))];
  }
  return { paths: paths.slice(0, maxFiles), filesLeftOut: Math.max(0, paths.length - maxFiles) };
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
      .some((one) => lastName(one.replace(/^\?|\.(?:\(\)|~)$/g, "")).toLowerCase() === holder.toLowerCase());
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
