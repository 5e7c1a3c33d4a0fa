import { capitalised } from "@docent/common/text";
import { wordSet } from "../../languages/expressions.ts";
import type { Loader } from "./loader.ts";
import { plainMember } from "./members.ts";
import { inNamespace } from "./namespaces.ts";
import type { Entity } from "./source-file.ts";
import { isEntity, type Value } from "./values.ts";

/** The fields through which Java reaches an object of Kotlin or Scala. */
const SINGLETON_FIELDS = wordSet("INSTANCE Companion MODULE$");

function propertyNameOf(accessor: string): string | undefined {
  const [, first, rest] = /^[gs]et([A-Z])(.*)/.exec(accessor) ?? [];
  return first && first.toLowerCase() + rest;
}

/** Java calls Kotlin's property `total` as `getTotal()`, and Kotlin reads Java's `getTotal()` as `total`. */
export function accessorNames({ file, symbol: { kind, name } }: Entity): string[] {
  if (file.language.id === "kotlin" && kind === "property")
    return [`get${capitalised(name)}`, `set${capitalised(name)}`];
  const property = file.language.id === "java" && kind === "method" && name.startsWith("get") && propertyNameOf(name);
  return property ? [property] : [];
}

/** A member that no source declares under this name, but which the compilers make for the other languages. */
export function compiledMember(loader: Loader, value: Value, name: string): Value[] {
  // The top-level functions of Cart.kt are static methods of a class CartKt.
  if (value.tag === "namespace" && value.name.endsWith("Kt")) {
    return inNamespace(loader, { ...value, name: value.name.replace(/\.?[^.]+$/, "") }, name);
  }
  if (!isEntity(value)) return [];
  if (SINGLETON_FIELDS.has(name)) return value.file.language.id === "java" ? [] : [value];
  const declaredName = propertyNameOf(name) ?? `get${capitalised(name)}`;
  return plainMember(loader, value, declaredName, undefined)
    .filter(isEntity)
    .filter((member) => accessorNames(member).includes(name));
}
