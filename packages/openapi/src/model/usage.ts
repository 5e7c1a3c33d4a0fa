import { append, memoize } from "./maps.ts";
import { namedIn, schemasOf } from "./schemas.ts";
import { basesOf, subtypesOf } from "./subtypes.ts";
import type { Item, NamedSchema, Operation, Spec } from "./types.ts";
import { objectOf } from "./values.ts";

const usageIn = memoize((spec: Spec) => {
  const users = new Map<NamedSchema, Item[]>();
  for (const operation of spec.operations) {
    for (const used of namedIn(spec, schemasOf(operation))) append(users, used, operation);
  }
  for (const outer of spec.schemas) {
    for (const used of namedIn(spec, [outer.node], outer)) append(users, used, outer);
  }
  return users;
});

/** The operations and schemas that name a schema directly. */
export const usersOf = (schema: NamedSchema) => usageIn(schema.spec).get(schema) ?? [];

/** Every operation whose messages hold the schema at some depth, the nearest first. */
export function operationsUsing(schema: NamedSchema): Operation[] {
  const reached = new Set<Item>([schema]);
  for (const item of reached) {
    if (item.type !== "schema") continue;
    for (const user of [...usersOf(item), ...basesOf(item).flatMap(holdersOf)]) reached.add(user);
  }
  return [...reached].filter((item) => item.type === "rest");
}

/** The users of a base that may hold any of its subtypes, which those that extend it do not. */
function holdersOf(base: NamedSchema): Item[] {
  const subtypes = new Set<Item>(subtypesOf(base).map(({ schema }) => schema));
  const mayExtend = (user: Item) => user.type === "schema" && objectOf(user.node).allOf !== undefined;
  return usersOf(base).filter((user) => !subtypes.has(user) && !mayExtend(user));
}
