import { BASE } from "../../languages/expressions.ts";
import type { Reference } from "../../languages/facts.ts";
import { contentOf, evaluate, preferred } from "./evaluate.ts";
import { mayMean } from "./guesses.ts";
import { isSubtype, ownersOf } from "./inheritance.ts";
import type { Loader } from "./loader.ts";
import { memberOf } from "./members.ts";
import { lookUp } from "./scopes.ts";
import { type Entity, isData, isType, type SourceFile, takes } from "./source-file.ts";
import { distinct, isEntity, LOST, UNKNOWN_VALUE, type Value } from "./values.ts";

/** What a reference may mean. */
export function resolve(loader: Loader, file: SourceFile, reference: Reference): Value[] {
  const { name, kind, line, symbol, receiver, argumentCount } = reference;
  const place = { file, symbol, line };
  const misses = loader.misses;
  const values =
    receiver === undefined
      ? lookUp(loader, place, name, argumentCount)
      : evaluate(loader, place, receiver).flatMap((value) =>
          kind === "import" ? [value] : memberOf(loader, place, value, name, argumentCount),
        );
  // A question that ran into its limits proves nothing by not finding.
  if (misses !== loader.misses && !values.some(isEntity)) return [UNKNOWN_VALUE, LOST];
  const chosen = preferred(distinct(values), kind === "call").flatMap((value) =>
    value.tag === "module" || (kind === "call" && file.language.implicitThis && isAlias(value))
      ? contentOf(loader, value)
      : [value],
  );
  const fitting = chosen.filter((value) => !isEntity(value) || takes(value, argumentCount));
  return fitting.length > 0 ? fitting : chosen.length > 0 ? chosen : [UNKNOWN_VALUE];
}

export interface Match {
  target: Entity;
  resolved: boolean;
  via?: string;
}

/** Whether a reference means one of the targets, may mean one, or provably means something else (undefined). */
export function match(
  loader: Loader,
  file: SourceFile,
  reference: Reference,
  values: Value[],
  targets: Entity[],
): Match | undefined {
  const direct = firstTarget(loader, values, targets);
  if (direct) return { target: direct, resolved: true };
  const overriding = overrideAmong(loader, file, reference, values, targets);
  if (overriding) return overriding;

  const unknown = values.filter((value) => value.tag === "unknown");
  const anywhere = unknown.some((value) => value.anywhere);
  if (unknown.length === 0) return undefined;
  const target = targets.find((candidate) => mayMean(file, reference, candidate, anywhere));
  return target && { target, resolved: false };
}

/** The target among some values, or behind one that is only another name for it, as in `{ parse }`. */
export function firstTarget(loader: Loader, values: Value[], targets: Entity[]): Entity | undefined {
  const direct = targets.find((target) => values.includes(target));
  if (direct) return direct;
  const behind = values.flatMap((value) => (value.tag === "module" || isAlias(value) ? contentOf(loader, value) : []));
  return targets.find((target) => behind.includes(target));
}

const isAlias = (value: Value) =>
  isEntity(value) && isData(value) && `.${value.symbol.type}`.endsWith(`.${value.symbol.name}`);

/** A call of a base's method reaches the overrides in the receiver's subtypes. */
function overrideAmong(loader: Loader, file: SourceFile, reference: Reference, values: Value[], targets: Entity[]) {
  const { receiver, kind, symbol, line, argumentCount } = reference;
  const called = values
    .filter(isEntity)
    .find((entity) => !isType(entity) && entity.symbol.kind !== "constructor" && ownersOf(loader, entity).length > 0);
  if (!called || kind !== "call" || receiver?.endsWith(BASE) || /\bstatic\b/.test(called.symbol.signature))
    return undefined;
  const types =
    receiver === undefined
      ? ownersOf(loader, called)
      : evaluate(loader, { file, symbol, line }, receiver).flatMap((value) =>
          contentOf(loader, value).filter(isEntity),
        );
  const isBelow = (type: Entity, bases: Entity[]) => bases.some((base) => isSubtype(loader, type, base));
  const target = targets.find(
    (candidate) =>
      candidate.symbol.name === called.symbol.name &&
      candidate.symbol.qualifiedName !== called.symbol.qualifiedName &&
      candidate.file.family === file.family &&
      takes(candidate, argumentCount) &&
      ownersOf(loader, candidate).some((owner) => isBelow(owner, types) && isBelow(owner, ownersOf(loader, called))),
  );
  return target && { target, resolved: true, via: called.symbol.qualifiedName };
}
