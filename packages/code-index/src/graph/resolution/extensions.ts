import { chainOf, lastName, UNKNOWN } from "../../languages/expressions.ts";
import { extensionKey } from "../lookup-keys.ts";
import { fittingExtensions } from "./arguments.ts";
import { evaluate, type Place, placeIn } from "./evaluate.ts";
import { ancestorsOf, isSubtype } from "./inheritance.ts";
import type { Loader } from "./loader.ts";
import { lookUp, lookUpLexically, namedImports } from "./scopes.ts";
import { type Entity, parentOf } from "./source-file.ts";
import { isEntity, UNKNOWN_VALUE, type Value } from "./values.ts";

/** The extension methods in scope that fit a receiver; an unknown value if one may fit and that cannot be proved. */
export function extensionsFor(loader: Loader, place: Place, receivers: Value[], name: string, count?: number): Value[] {
  const named = loader.definingNear(extensionKey(name), place.file).flatMap((file) => file.named(name));
  const renamed = namedImports(loader, place.file, name).filter(isEntity);
  const inScope = named.filter((method) => method.symbol.extends && isInScope(loader, place, method));
  const candidates = fittingExtensions([...new Set([...inScope, ...renamed])], count);
  const fits = candidates.map((method) => fit(loader, method, receivers));
  const certain = candidates.filter((_, index) => fits[index] === true);
  return certain.length > 0 || !fits.includes(undefined) ? certain : [UNKNOWN_VALUE];
}

function isInScope(loader: Loader, place: Place, method: Entity): boolean {
  const { extensionMethods } = method.file.language;
  if (extensionMethods === "all") return true;
  const holder = parentOf(method)?.symbol;
  // One that is a member of a class comes into scope with any value of that class.
  if (extensionMethods === "imported") {
    // A member of the enclosing class that has its name does not hide it.
    const [fileScope] = place.file.where(({ kind }) => kind === "namespace");
    const places = [place, { ...place, symbol: fileScope?.index }];
    return (
      method.symbol.kind !== "function" ||
      places.some((one) => lookUpLexically(loader, one, method.symbol.name).includes(method))
    );
  }
  if (!holder) return false;
  if (place.file.facts.imports.some(({ module }) => module === holder.qualifiedName)) return true;
  return lookUp(loader, place, holder.name).some(
    (value) => isEntity(value) && value.symbol.qualifiedName === holder.qualifiedName,
  );
}

/** Undefined when it cannot be told. */
function fit(loader: Loader, method: Entity, receivers: Value[]): boolean | undefined {
  const extended = method.symbol.extends ?? UNKNOWN;
  if (extended === UNKNOWN) return true;
  const wanted = evaluate(loader, placeIn(method), extended);
  const own = wanted.filter(isEntity);
  const known = receivers.filter(isEntity);
  if (own.length > 0) {
    if (known.some((type) => own.some((base) => isSubtype(loader, type, base)))) return true;
    return receivers.some(({ tag }) => tag === "unknown") ? undefined : false;
  }
  const label = (value: Value) => ("name" in value ? lastName(value.name) : value.tag);
  // By convention `DbConnection` is an `IDbConnection`, and any collection is an `IEnumerable`.
  const labels = new Set(wanted.map(label).flatMap((one) => [one, one.replace(/^I(?=[A-Z])/, "")]));
  if (chainOf(extended).head === "IEnumerable") labels.add("collection");
  const ancestors = known.flatMap((type) => ancestorsOf(loader, type));
  if ([...receivers, ...ancestors].some((value) => value.tag !== "unknown" && labels.has(label(value)))) return true;
  return known.length === receivers.length && ancestors.every(isEntity) ? false : undefined;
}
