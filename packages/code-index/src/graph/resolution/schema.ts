import { sharedDepth } from "../../languages/path-index.ts";
import { memberKey } from "../lookup-keys.ts";
import { typeOf } from "./evaluate.ts";
import type { Loader } from "./loader.ts";
import { best } from "./namespaces.ts";
import type { Entity, SourceFile } from "./source-file.ts";
import { isEntity, UNKNOWN_VALUE, type Value } from "./values.ts";

/** A type, a fragment or a field of GraphQL, in whichever file it is written. Of two schemas, the nearer counts. */
export function inSchema(loader: Loader, from: SourceFile, holder: string, name: string): Value[] {
  const qualifiedName = holder ? `${holder}.${name}` : name;
  const found = loader
    .files(loader.defining(memberKey(holder, name)))
    .flatMap((file) => file.where((symbol) => symbol.graphql && symbol.qualifiedName === qualifiedName))
    .filter(({ symbol }) => symbol.kind !== "operation");
  // A schema may give its roots other names, or exist only as code.
  return found.length > 0 ? best(found, ({ file }) => sharedDepth(file.path, from.path)) : [UNKNOWN_VALUE];
}

/** A field of a type, or of the type that a field has. */
export function fieldOf(loader: Loader, entity: Entity, name: string): Value[] {
  const types = entity.symbol.kind === "field" ? typeOf(loader, entity) : [entity];
  return types.flatMap((type) => (isEntity(type) ? inSchema(loader, type.file, type.symbol.name, name) : [type]));
}
