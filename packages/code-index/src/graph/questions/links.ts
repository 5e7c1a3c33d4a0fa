import type { Callees, Links } from "../answers.ts";
import { findClients, findImplementations } from "../contracts/links.ts";
import type { Loader } from "../resolution/loader.ts";
import { type Entity, isData, isType, parentOf } from "../resolution/source-file.ts";
import { firstOfEach, inOrder, resolvedFirst } from "./edges.ts";
import { findIncoming } from "./incoming.ts";
import { findOutgoing } from "./outgoing.ts";
import { findOverridden, findOverrides, findSubtypes } from "./subtypes.ts";

export interface LinkQuery {
  loader: Loader;
  subjects: Entity[];
  /** Without subjects, the parts of a name from another project. */
  outsideName: string[];
  pathFilter: (path: string) => boolean;
  isGenerated: (path: string) => boolean;
}

export const findCallers = (query: LinkQuery): Promise<Links> => findUses(withTypes(query), true);
export const findReferences = (query: LinkQuery): Promise<Links> => findUses(withTypes(query), false);

async function findUses(query: LinkQuery, onlyCalls: boolean): Promise<Links> {
  const links = await findIncoming(query, onlyCalls);
  // In Scala, `User(…)` may call the `apply` of the object or a constructor of the class.
  if (query.subjects[0]?.symbol.name === "apply") {
    for (const edge of links.edges) edge.resolved &&= edge.to?.symbol.name === "apply";
  }
  const clients = await findClients(query, links.edges, onlyCalls);
  if (clients.length === 0) return links;
  const edges = inOrder([...links.edges, ...clients], query.subjects[0]?.file.path ?? "");
  const listed = new Set(clients.map(({ path, line }) => `${line} ${path}`));
  return { edges, unlikely: links.unlikely.filter(({ path, line }) => !listed.has(`${line} ${path}`)) };
}

/** A constructor is called by its type's name, unless it has one of its own, as Dart's `User.guest` has. */
function withTypes(query: LinkQuery): LinkQuery {
  const constructors = query.subjects.filter(({ symbol }) => symbol.kind === "constructor");
  const isUnnamed = (entity: Entity) =>
    entity.file.language.id !== "dart" || entity.symbol.name === parentOf(entity)?.symbol.name;
  const types = constructors
    .filter(isUnnamed)
    .flatMap((entity) => parentOf(entity) ?? [])
    .filter(isType);
  return { ...query, subjects: [...new Set([...query.subjects, ...types])] };
}

export async function findCallees({ loader, subjects, pathFilter }: LinkQuery): Promise<Callees> {
  const callers = subjects.filter(({ symbol }) => !symbol.declaration);
  const found = await findOutgoing(loader, callers, { guesses: true });
  const edges = found.flatMap((one) => one.edges).filter(({ to }) => to && pathFilter(to.path));
  return {
    edges: resolvedFirst(edges),
    unlikely: [],
    outside: [...new Set(found.flatMap((one) => one.outside))],
    unfollowed: [...new Set(found.flatMap((one) => one.unfollowed))],
  };
}

/** The subtypes of types, or else the overrides of methods. A subtype in scope may lie below one that is not. */
export async function findBelow(query: LinkQuery): Promise<Links> {
  const { loader, subjects, outsideName, pathFilter } = query;
  const methods = subjects.filter(canBeOverridden);
  const types = subjects.filter(canBeExtended);
  const edges =
    types.length === 0 && methods.length > 0
      ? await findOverrides(loader, methods)
      : [...(await findSubtypes(loader, types, outsideName.at(-1))).values()];
  edges.push(...firstOfEach(await findImplementations(query), ({ from }) => from?.id ?? ""));
  return { edges: resolvedFirst(edges.filter(({ path }) => pathFilter(path))), unlikely: [] };
}

/** The methods that some methods override or implement. */
export async function findAbove({ loader, subjects }: LinkQuery): Promise<Links> {
  return { edges: await findOverridden(loader, subjects.filter(canBeOverridden)), unlikely: [] };
}

const canBeOverridden = ({ symbol }: Entity) => symbol.kind === "method" || symbol.kind === "property";

function canBeExtended(entity: Entity): boolean {
  const isField = isData(entity) && parentOf(entity) !== undefined;
  return !canBeOverridden(entity) && !isField && entity.symbol.kind !== "constructor";
}
