import { wordSet } from "../../languages/expressions.ts";
import type { Reference } from "../../languages/facts.ts";
import { fitting, fittingExtensions } from "./arguments.ts";
import { contentOf, evaluate, preferred } from "./evaluate.ts";
import { ancestorsOf, ownersOf } from "./inheritance.ts";
import type { Loader } from "./loader.ts";
import { memberOf, ownMembers } from "./members.ts";
import { lookUp } from "./scopes.ts";
import type { Entity, SourceFile } from "./source-file.ts";
import { isAlias } from "./targets.ts";
import { distinct, isEntity, LOST, UNKNOWN_VALUE, type Value } from "./values.ts";

export interface Meaning {
  values: Value[];
  /** The values are what the name means, but none of them takes the call's arguments. */
  misfit?: boolean;
  /** Another project's method may take those arguments, and be the one that is meant. */
  isDoubtful?: boolean;
}

/** Every object has these without declaring them. */
const OBJECT_METHODS = wordSet("equals hashCode toString clone wait notify Equals GetHashCode ToString GetType");

export function mayBeCall(file: SourceFile, { kind }: Pick<Reference, "kind">): boolean {
  return kind === "call" || (kind === "use" && file.language.callsWithoutBrackets === true);
}

/** What a reference may mean. A call that fits no overload still means the overloads of its name. */
export function resolve(loader: Loader, file: SourceFile, reference: Reference): Meaning {
  const count = reference.argumentCount;
  const values = valuesOf(loader, file, reference, count);
  const entities = values.filter(isEntity);
  const fit = [...fitting(entities, count), ...fittingExtensions(entities, count)];
  if (fit.length > 0) {
    const misfit = fit.every((entity) => lacksConstructor(loader, entity, count));
    return { values: values.filter((value) => !isEntity(value) || fit.includes(value)), misfit };
  }
  if (entities.length > 0) return { values, misfit: true };
  if (count === undefined || values.includes(LOST) || OBJECT_METHODS.has(reference.name)) return { values };

  const overloads = valuesOf(loader, file, reference, undefined).filter(isEntity);
  if (overloads.length === 0) return { values };
  const isDoubtful = overloads.some((overload) => mayBeOverloadedOutside(loader, overload));
  return { values: overloads, misfit: true, isDoubtful };
}

function valuesOf(loader: Loader, file: SourceFile, reference: Reference, count: number | undefined): Value[] {
  const { name, kind, line, symbol, receiver } = reference;
  const place = { file, symbol, line };
  const misses = loader.misses;
  const values =
    receiver === undefined
      ? lookUp(loader, place, name, count)
      : evaluate(loader, place, receiver).flatMap((value) =>
          kind === "import" ? [value] : memberOf(loader, place, value, name, count),
        );
  // Not finding proves nothing while a file is still to be read.
  if (misses !== loader.misses && !values.some(isEntity)) return [UNKNOWN_VALUE, LOST];
  const chosen = preferred(distinct(values), kind === "call").flatMap((value) =>
    value.tag === "module" || (kind === "call" && file.language.implicitThis && isAlias(value))
      ? contentOf(loader, value)
      : [value],
  );
  return chosen.length > 0 ? chosen : [UNKNOWN_VALUE];
}

function mayBeOverloadedOutside(loader: Loader, method: Entity): boolean {
  if (method.symbol.extends) return true;
  return ownersOf(loader, method).some((owner) => !ancestorsOf(loader, owner).every(isEntity));
}

/** Whether a class declares constructors of which none takes so many arguments. A primary one is in its signature. */
function lacksConstructor(loader: Loader, type: Entity, count: number | undefined): boolean {
  const { kind, name, signature } = type.symbol;
  if (count === undefined || kind !== "class" || !type.file.language.closedTypes) return false;
  if (signature.includes(`${name}(`) || signature.includes(">(")) return false;
  const constructors = ownMembers(loader, type, name).filter(({ symbol }) => symbol.kind === "constructor");
  return constructors.length > 0 && fitting(constructors, count).length === 0;
}
