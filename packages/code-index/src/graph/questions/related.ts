import type { Edge, RelatedSymbol } from "../answers.ts";
import { LIMITS } from "../limits.ts";
import { basesOf } from "../resolution/inheritance.ts";
import type { Loader } from "../resolution/loader.ts";
import { definitionOf, type Entity, isFunction, isInterface, isType } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";
import { findIncoming } from "./incoming.ts";
import { findOutgoing } from "./outgoing.ts";
import { directSubtypes } from "./subtypes.ts";

const { filesForName, each } = LIMITS.related;
const MAX_CALLS = 12;

/** Only resolved neighbours: beside a search result, a wrong guess costs more than it gives. */
export async function findRelated(loader: Loader, entities: Entity[]): Promise<Map<Entity, RelatedSymbol[]>> {
  const functions = entities.filter(isFunction);
  const callees = await findOutgoing(loader, functions, MAX_CALLS, false);
  const family = await loader.settleEach(entities, (entity) => (isType(entity) ? familyOf(loader, entity) : []));
  const callers = await findIncoming(
    loader,
    entities.map((entity) => ({
      targets: [entity],
      names: [entity.symbol.name],
      onlyCalls: true,
      maxFiles: filesForName,
    })),
  );
  return new Map(
    entities.map((entity, at) => {
      const seen = new Set([entity.symbol.qualifiedName]);
      const some = (relation: RelatedSymbol["relation"], end: "from" | "to", edges: Edge[] = []) =>
        edges
          .flatMap(({ resolved, [end]: definition }) =>
            resolved && definition ? [{ relation, definition, resolved }] : [],
          )
          .filter(({ definition }) => seen.size < seen.add(definition.symbol.qualifiedName).size)
          .slice(0, each);
      const calls = some("calls", "to", callees[functions.indexOf(entity)]);
      return [entity, [...(family[at] ?? []), ...some("called by", "from", callers[at]?.edges), ...calls]];
    }),
  );
}

function familyOf(loader: Loader, type: Entity): RelatedSymbol[] {
  const related = (relation: RelatedSymbol["relation"], entity: Entity) => ({
    relation,
    definition: definitionOf(entity),
    resolved: true,
  });
  const bases = basesOf(loader, type).filter(isEntity).slice(0, each);
  const subtypes = directSubtypes(loader, [type], "", filesForName)
    .filter(({ resolved }) => resolved)
    .slice(0, each);
  return [
    ...bases.map((base) => related(isInterface(base) && !isInterface(type) ? "implements" : "extends", base)),
    ...subtypes.map(({ entity }) => related("extended by", entity)),
  ];
}
