import type { Edge, RelatedSymbol } from "../answers.ts";
import { LIMITS } from "../limits.ts";
import { basesOf } from "../resolution/inheritance.ts";
import { definitionOf, type Entity, isFunction, isInterface, isType } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";
import type { View } from "../resolution/view.ts";
import { findIncoming } from "./incoming.ts";
import { findOutgoing } from "./outgoing.ts";
import { directSubtypes } from "./subtypes.ts";

const { filesForName, each } = LIMITS.related;
const MAX_CALLS = 12;

/** Only resolved neighbours: beside a search result, a wrong guess costs more than it gives. */
export async function findRelated(view: View, entities: Entity[]): Promise<Map<Entity, RelatedSymbol[]>> {
  const functions = entities.filter(isFunction);
  const callees = await findOutgoing(view, functions, MAX_CALLS, false);
  const family = await view.settleEach(entities, (entity) => (isType(entity) ? familyOf(view, entity) : []));
  const callers = await findIncoming(
    view,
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

function familyOf(view: View, type: Entity): RelatedSymbol[] {
  const related = (relation: RelatedSymbol["relation"], entity: Entity) => ({
    relation,
    definition: definitionOf(entity),
    resolved: true,
  });
  const bases = basesOf(view, type).filter(isEntity).slice(0, each);
  const subtypes = directSubtypes(view, [type], "", filesForName)
    .filter(({ resolved }) => resolved)
    .slice(0, each);
  return [
    ...bases.map((base) => related(isInterface(base) && !isInterface(type) ? "implements" : "extends", base)),
    ...subtypes.map(({ entity }) => related("extended by", entity)),
  ];
}
