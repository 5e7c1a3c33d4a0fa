import { append, memoize } from "./maps.ts";
import { namedIn, schemasOf } from "./schemas.ts";
import type { Item, NamedSchema, Operation, Spec } from "./types.ts";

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
  for (const item of reached) if (item.type === "schema") for (const user of usersOf(item)) reached.add(user);
  return [...reached].filter((item) => item.type === "rest");
}
