import { alternativesOf, chainOf, labelsOf } from "../../languages/expressions.ts";
import { type Reference, referencesOf } from "../../languages/facts.ts";
import type { Links } from "../answers.ts";
import { isNamedLike } from "../resolution/guesses.ts";
import type { Loader } from "../resolution/loader.ts";
import { type Match, match, runsWhenRead } from "../resolution/matching.ts";
import { mayBeCall, resolve } from "../resolution/references.ts";
import { isMember, type SourceFile } from "../resolution/source-file.ts";
import type { Targets } from "../resolution/targets.ts";
import { isEntity } from "../resolution/values.ts";
import { edgeOf } from "./edges.ts";

export interface Search {
  /** Without targets, the name is from another project and `holder` is what the question put before it. */
  targets: Targets;
  names: string[];
  holder?: string;
  onlyCalls: boolean;
}

/** References of one file that must all mean the same, so that they are resolved once. */
interface Site {
  search: Search;
  file: SourceFile;
  references: [Reference, ...Reference[]];
}

interface Verdict {
  site: Site;
  found: Match | undefined;
  /** It goes to a member of that name in another type. */
  isRival: boolean;
}

/** For each search, the references in its files that mean one of its targets, or may. They are in no order. */
export async function examine(loader: Loader, jobs: { search: Search; paths: string[] }[]): Promise<Links[]> {
  const files = await loader.settleEach(jobs, ({ paths }) => loader.files(paths));
  const sites = jobs.flatMap(({ search }, at) => (files[at] ?? []).flatMap((file) => sitesIn(file, search)));
  const verdicts = await loader.settleEach(sites, (site) => judge(loader, site));
  return jobs.map(({ search }) => linksOf(verdicts.filter(({ site }) => site.search === search)));
}

function sitesIn(file: SourceFile, search: Search): Site[] {
  const sites = new Map<string, Site>();
  for (const reference of namesIn(file, search).flatMap((name) => referencesOf(file.facts, name))) {
    const { name, kind, line, symbol, receiver, argumentCount } = reference;
    if (search.onlyCalls && !mayBeCall(file, reference)) continue;
    const key = `${name} ${kind} ${symbol} ${receiver} ${argumentCount} ${dependsOnLine(file, reference) && line}`;
    const site = sites.get(key);
    if (site) site.references.push(reference);
    else sites.set(key, { search, file, references: [reference] });
  }
  return [...sites.values()];
}

function namesIn(file: SourceFile, { names, targets }: Search): string[] {
  if (!targets.isEmpty) return names;
  const wanted = names[0]?.toLowerCase();
  return file.facts.names.filter((name) => name.toLowerCase() === wanted);
}

/** Whether a reference starts from a name that may mean another thing a few lines on. */
function dependsOnLine(file: SourceFile, { name, receiver = name, symbol = -1 }: Reference): boolean {
  if (file.facts.implicitReceivers) return true;
  return alternativesOf(receiver)
    .flatMap((one) => file.named(chainOf(one).head))
    .some((entity) => entity.symbol.scope || entity.symbol.parent === symbol);
}

function judge(loader: Loader, site: Site): Verdict {
  const { search, file, references } = site;
  const [reference] = references;
  if (search.targets.isEmpty) return { site, found: undefined, isRival: false };
  const meaning = resolve(loader, file, reference);
  const matched = match(loader, file, reference, meaning, search.targets);
  const isMereUse = search.onlyCalls && reference.kind !== "call" && !(matched && runsWhenRead(matched));
  const found = isMereUse ? undefined : matched;
  const goesToMember = meaning.values.some((value) => isEntity(value) && isMember(value));
  const reachesTarget = found?.resolved || found?.via !== undefined;
  return { site, found, isRival: !reachesTarget && reference.receiver !== undefined && goesToMember };
}

function linksOf(verdicts: Verdict[]): Links {
  const keyOf = ({ site }: Verdict) => `${site.references[0].name} ${site.file.path}`;
  const withTarget = new Set(verdicts.filter(({ found }) => found?.resolved).map(keyOf));
  const withRival = new Set(verdicts.filter(({ isRival }) => isRival).map(keyOf));
  const links: Links = { edges: [], unlikely: [] };
  for (const verdict of verdicts) {
    const { found, site } = verdict;
    const [first] = site.references;
    const fits = site.search.targets.isEmpty ? fitsHolder(site.file, first, site.search.holder) : found !== undefined;
    if (!fits) continue;
    // Where a file's other uses of the name all go to another type's member, an unknown one most likely does too.
    const leansAway = withRival.has(keyOf(verdict)) && !withTarget.has(keyOf(verdict));
    const isUnlikely = found && (found.isUnlikely || (leansAway && !isNamedLike(first, found.target)));
    const list = isUnlikely ? links.unlikely : links.edges;
    for (const reference of site.references) list.push(edgeOf(site.file, reference, found));
  }
  return links;
}

function fitsHolder(file: SourceFile, { name, receiver }: Reference, holder: string | undefined): boolean {
  if (holder === undefined) return true;
  if (receiver !== undefined) return labelsOf(receiver).some((label) => label.toLowerCase() === holder.toLowerCase());
  return file.facts.imports.some(({ as, module }) => as === name && module.endsWith(holder));
}
