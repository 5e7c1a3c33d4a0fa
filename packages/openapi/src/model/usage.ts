import { namedIn, schemasOf } from "./schemas.ts";
import type { Item, NamedSchema, Operation, Spec } from "./types.ts";

const graphs = new WeakMap<Spec, Map<NamedSchema, Item[]>>();

/** The operations and schemas that name a schema directly. */
export function usersOf(schema: NamedSchema): Item[] {
  const { spec } = schema;
  let graph = graphs.get(spec);
  if (!graph) {
    graph = new Map(spec.schemas.map((each) => [each, []]));
    for (const operation of spec.operations) {
      for (const used of namedIn(spec, schemasOf(operation))) graph.get(used)?.push(operation);
    }
    for (const outer of spec.schemas)
      for (const used of namedIn(spec, [outer.node], outer)) graph.get(used)?.push(outer);
    graphs.set(spec, graph);
  }
  return graph.get(schema) ?? [];
}

/** Every operation whose messages hold the schema at some depth, the nearest first. */
export function operationsUsing(schema: NamedSchema): Operation[] {
  const reached = new Set<Item>([schema]);
  for (const item of reached) if (item.type === "schema") for (const user of usersOf(item)) reached.add(user);
  return [...reached].filter((item) => item.type === "rest");
}
