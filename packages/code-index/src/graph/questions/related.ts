import { lastName } from "../../languages/expressions.ts";
import type { Edge, RelatedSymbol } from "../answers.ts";
import { LIMITS } from "../limits.ts";
import { callKey, holderOf, nameKey } from "../lookup-keys.ts";
import { nearestFirst } from "../nearness.ts";
import { basesOf } from "../resolution/inheritance.ts";
import type { Loader } from "../resolution/loader.ts";
import { definitionOf, type Entity, isFunction, isInterface, isType } from "../resolution/source-file.ts";
import { Targets } from "../resolution/targets.ts";
import { isEntity } from "../resolution/values.ts";
import { inOrder } from "./edges.ts";
import { examine } from "./examine.ts";
import { findOutgoing } from "./outgoing.ts";
import { directSubtypes } from "./subtypes.ts";

const { filesForName, each } = LIMITS.related;
const MAX_CALLS = 12;

/** Only resolved neighbours: beside a search result, a wrong guess costs more than it gives. */
export async function findRelated(loader: Loader, entities: Entity[]): Promise<Map<Entity, RelatedSymbol[]>> {
  const functions = entities.filter(isFunction);
  const callees = await findOutgoing(loader, functions, { maxCalls: MAX_CALLS, guesses: false });
  const family = await loader.settleEach(entities, (entity) => (isType(entity) ? familyOf(loader, entity) : []));
  const searches = await loader.settleEach(entities, (entity) => ({
    search: { targets: new Targets([entity]), names: [entity.symbol.name], onlyCalls: true },
    paths: likelyCallers(loader, entity),
  }));
  const callers = await examine(loader, searches);
  return new Map(
    entities.map((entity, at) => {
      const seen = new Set([entity.symbol.qualifiedName]);
      const some = (relation: RelatedSymbol["relation"], end: "from" | "to", edges: Edge[] = []) => {
        const found: RelatedSymbol[] = [];
        for (const { resolved, [end]: definition } of edges) {
          if (!resolved || !definition || seen.has(definition.symbol.qualifiedName)) continue;
          seen.add(definition.symbol.qualifiedName);
          found.push({ relation, definition, resolved });
        }
        return found.slice(0, each);
      };
      const calls = some("calls", "to", callees[functions.indexOf(entity)]?.edges);
      const calledBy = some("called by", "from", inOrder(callers[at]?.edges ?? [], entity.file.path));
      return [entity, [...(family[at] ?? []), ...calledBy, ...calls]];
    }),
  );
}

/** Of the files that call a name, those that also name the method's type, or import the function, come first. */
function likelyCallers(loader: Loader, { file, symbol }: Entity): string[] {
  const paths = nearestFirst(loader.mentioning(callKey(symbol.name)), file.path);
  if (paths.length <= filesForName) return paths;
  const holder = lastName(holderOf(symbol));
  const hints = holder ? [nameKey(holder), callKey(holder)] : [nameKey(symbol.name)];
  const likely = new Set([file.path, ...hints.flatMap((key) => loader.mentioning(key))]);
  return paths.sort((a, b) => Number(likely.has(b)) - Number(likely.has(a))).slice(0, filesForName);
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
