import type { Value } from "./values.ts";

/** What a wrapper was given, whether it was followed and returned a function, or not. */
function wrappedBy(value: Value): Value[] {
  if (value.is === "opaque") return value.given ?? [];
  if (value.is === "choice") return value.options;
  const maker = value.is === "function" ? value.scope : undefined;
  return maker?.closure?.code.parameters.flatMap(({ name }) => maker.variables.get(name) ?? []) ?? [];
}

/** A value and all that it wraps, each before those inside it. So the innermost part of the last argument comes last. */
export function layersOf(value: Value | undefined): Value[] {
  const layers = new Set<Value>();
  function visit(layer: Value): void {
    if (layers.has(layer)) return;
    layers.add(layer);
    wrappedBy(layer).forEach(visit);
  }
  if (value) visit(value);
  return [...layers];
}
