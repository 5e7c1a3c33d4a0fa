import type { Graph } from "../../../graph/graph.ts";
import { importIndexOf, symbolIndexOf } from "../../../languages/expressions.ts";
import { type FileFacts, referencesOf } from "../../../languages/facts.ts";
import { languageById } from "../../../languages/registry.ts";
import type { Question } from "../question.ts";
import { linksOf, worthListing } from "./dependants.ts";
import { type Spot, spotAt } from "./spot.ts";
import type { Link, Step } from "./step.ts";
import type { Start } from "./walk.ts";

/** By name, where each of a file's imports comes from. */
function importsOf(facts: FileFacts | undefined): Map<string, string> {
  return new Map(
    facts?.imports.map(({ module, name, as, all }) => [as ?? (all ? `* ${module}` : ""), `${module} ${name}`]),
  );
}

/** By name, what a file offers other than by defining it. Where nothing is marked for export, that is its imports. */
export function passedOnBy(facts: FileFacts | undefined): Map<string, string> {
  const language = facts && languageById(facts.language);
  if (!facts || !language?.findModule) return new Map();
  if (!language.explicitExports) return importsOf(facts);
  return new Map(
    facts.exports.map(({ name, value }) => {
      const { module, name: imported } = facts.imports[importIndexOf(value) ?? -1] ?? {};
      const source = module ? `${module} ${imported}` : (facts.symbols[symbolIndexOf(value) ?? -1]?.name ?? value);
      return [name === "*" ? `* ${module}` : name, source];
    }),
  );
}

const lostOrChanged = (before: Map<string, string>, after: Map<string, string>): string[] =>
  [...before].flatMap(([name, source]) => (name === "" || after.get(name) === source ? [] : name));

/** The code of a file that uses a name whose import was changed or removed. */
export function usersOfChangedImports(path: string, before: FileFacts, after: FileFacts): Spot[] {
  const uses = lostOrChanged(importsOf(before), importsOf(after)).flatMap((name) => referencesOf(after, name));
  return uses
    .filter(({ kind, receiver }) => kind !== "import" && !receiver)
    .map(({ line }) => spotAt(path, after, line));
}

/** The names that a file no longer offers as it did, other than those of the symbols that it has lost. */
export function changedOffers(before: FileFacts, after: FileFacts | undefined): string[] {
  const isLostSymbol = (name: string) =>
    [before, after].map((facts) => facts?.symbols.some((one) => one.name === name));
  return lostOrChanged(passedOnBy(before), passedOnBy(after)).filter((name) => {
    const [was, is] = isLostSymbol(name);
    return !was || is;
  });
}

/** A file as a subject, with the code that takes some names from it. A name that begins with `*` may be any. */
export async function importersOf(path: string, names: string[], graph: Graph, question: Question): Promise<Start> {
  const wanted = names.some((name) => name.startsWith("*")) ? undefined : names;
  const edges = await graph.importersOf(path, wanted, question.session.signal);
  const toward: Step = { path, links: [], hops: 0, certainty: "compiler", isTest: false };
  const found = await linksOf(worthListing({ edges, unlikely: [] }, true), question);
  const links = found.map(({ edge, link }): Link => ({ ...link, toward, via: edge.name }));
  return { subjects: links.length > 0 ? [toward] : [], links };
}
