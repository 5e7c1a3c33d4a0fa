import { isObject } from "@docent/common/json";
import { append, memoize } from "./maps.ts";
import { type Shape, shapeOf } from "./shape.ts";
import type { NamedSchema, Spec } from "./types.ts";
import { entriesOf, objectOf, stringsOf } from "./values.ts";

/** A base with more subtypes than this only names them, since a page could not hold them. */
const MAX_SUBTYPES = 12;

/** A schema that a discriminator selects when its property has `value`. */
export interface Subtype {
  property: string;
  value: string;
  schema: NamedSchema;
}

/** The subtypes of each base that lists them in its discriminator alone, and the reverse. */
const hierarchyOf = memoize((spec: Spec) => {
  const byName = new Map(spec.schemas.map((schema) => [schema.name, schema]));
  const subtypes = new Map<NamedSchema, Subtype[]>();
  const bases = new Map<NamedSchema, NamedSchema[]>();
  for (const base of spec.schemas) {
    if (!isObject(base.node) || base.node.oneOf || base.node.anyOf) continue;
    const { propertyName: property, mapping } = objectOf(base.node.discriminator);
    const pairs = entriesOf(mapping);
    if (typeof property !== "string" || pairs.length > MAX_SUBTYPES) continue;
    for (const [value, target] of pairs) {
      const schema = byName.get(stringsOf(target)[0]?.split("/").at(-1) ?? "");
      if (!schema || schema === base) continue;
      append(subtypes, base, { property, value, schema });
      append(bases, schema, base);
    }
  }
  return { subtypes, bases };
});

export function subtypesOf(base: NamedSchema | undefined): Subtype[] {
  return (base && hierarchyOf(base.spec).subtypes.get(base)) ?? [];
}

export function basesOf(subtype: NamedSchema): NamedSchema[] {
  return hierarchyOf(subtype.spec).bases.get(subtype) ?? [];
}

export const shapeOfSubtype = ({ schema }: Subtype): Shape => shapeOf(schema.spec, schema.node);
