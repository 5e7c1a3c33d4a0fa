import type { Entity } from "./source-file.ts";

/** Whether a symbol's own signature allows so many arguments. */
export function takes({ symbol: { arity } }: Entity, count: number | undefined): boolean {
  return !arity || count === undefined || (arity[0] <= count && count <= arity[1]);
}

/** Those that can be called with so many arguments. A body has the default arguments of its prototype. */
export function fitting(entities: Entity[], count: number | undefined): Entity[] {
  const prototypes = entities.filter((entity) => entity.symbol.declaration && takes(entity, count));
  const isBodyOf = ({ symbol }: Entity, prototype: Entity) =>
    symbol.qualifiedName === prototype.symbol.qualifiedName && symbol.arity?.[1] === prototype.symbol.arity?.[1];
  return entities.filter((entity) => takes(entity, count) || prototypes.some((one) => isBodyOf(entity, one)));
}

/** The extension methods that take so many arguments. A static one takes the receiver before them. */
export function fittingExtensions(entities: Entity[], count: number | undefined): Entity[] {
  return entities.filter((entity) => {
    const receivers = entity.file.language.extensionMethods === "static" ? 1 : 0;
    return entity.symbol.extends && (count === undefined || takes(entity, count + receivers));
  });
}
