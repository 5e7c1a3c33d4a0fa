import { languageById, languageOf } from "../../../languages/registry.ts";
import type { Question } from "../question.ts";
import { linksOf, NAMES_TYPE, worthListing } from "./dependants.ts";
import { byHolder, membersAmong } from "./holders.ts";
import type { Link, Step } from "./step.ts";

/**
 * What else a compiler may refuse once some signatures have changed: the doubtful calls of those names, and wherever a
 * type stands in for an interface that it no longer fits.
 */
export async function findMisfits(changed: Step[], question: Question): Promise<Link[]> {
  const { graph, signal } = question.session;
  const byId = new Map(changed.map((step) => [step.definition?.id, step]));
  const ids = changed.flatMap(({ definition }) => definition?.id ?? []);
  const { unlikely } = await graph.callersOf(ids, { signal });
  const links = (await linksOf(unlikely, question)).flatMap(({ edge, link }) => {
    const toward = byId.get(edge.to?.id);
    return toward ? [{ ...link, toward }] : [];
  });

  const members = await membersAmong(
    changed.filter(({ path }) => fitsByShape(path)),
    question.session,
  );
  const holders = byHolder(members.filter(({ definition }) => definition.symbol.kind === "method"));
  // What extends or implements such a type has the method too.
  for (const { from, to } of (await graph.subtypesOf([...holders.keys()], { signal })).edges) {
    const toward = holders.get(to?.id ?? "");
    if (from && toward && !holders.has(from.id)) holders.set(from.id, toward);
  }
  const uses = await graph.referencesTo([...holders.keys()], { signal });
  for (const { edge, link } of await linksOf(worthListing(uses, false), question)) {
    const toward = holders.get(edge.to?.id ?? "");
    if (toward) links.push({ spot: link.spot, line: link.line, verb: NAMES_TYPE, toward, certainty: "name" });
  }
  return links;
}

/** In these languages a type fits an interface by its members alone. */
function fitsByShape(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path) || languageById(languageOf(path))?.implicitInterfaces === true;
}
