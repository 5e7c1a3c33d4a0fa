import { BASE, lastName } from "../../languages/expressions.ts";
import type { Reference } from "../../languages/facts.ts";
import { takes } from "./arguments.ts";
import { contentOf, evaluate } from "./evaluate.ts";
import { ancestorsOf, isSubtype, ownersOf } from "./inheritance.ts";
import type { Loader } from "./loader.ts";
import type { Match } from "./matching.ts";
import { declaredMember, ownMembers } from "./members.ts";
import { type Meaning, mayBeCall } from "./references.ts";
import { type Entity, isInterface, isType, parentOf, type SourceFile } from "./source-file.ts";
import type { Targets } from "./targets.ts";
import { isEntity } from "./values.ts";

/** A call of a base's method reaches the overrides in the receiver's subtypes. */
export function overrideAmong(
  loader: Loader,
  file: SourceFile,
  { receiver, kind, symbol, line, argumentCount }: Reference,
  meaning: Meaning,
  targets: Targets,
): Match | undefined {
  if (!mayBeCall(file, { kind }) || lastName(receiver ?? "") === BASE) return undefined;
  const called = meaning.values.filter(isEntity).find((entity) => canBeOverridden(loader, entity));
  if (!called) return undefined;
  const bases = ownersOf(loader, called);
  const receiverTypes =
    receiver === undefined
      ? bases
      : evaluate(loader, { file, symbol, line }, receiver).flatMap((value) =>
          contentOf(loader, value).filter(isEntity),
        );
  const isBelow = (type: Entity, types: Entity[]) => types.some((base) => isSubtype(loader, type, base));
  const candidates = targets
    .named(called.symbol.name)
    .filter(
      (candidate) =>
        candidate.symbol.qualifiedName !== called.symbol.qualifiedName &&
        candidate.file.family === file.family &&
        ownersOf(loader, candidate).some((owner) => isBelow(owner, receiverTypes) && isBelow(owner, bases)),
    );

  const link = { resolved: !meaning.isDoubtful, via: called.symbol.qualifiedName };
  // An override need not repeat the default arguments of its base.
  const overriding = candidates.find((one) => takes(one, argumentCount) || takes(one, called.symbol.arity?.[1] ?? -1));
  if (overriding) return { ...link, target: overriding, misfit: meaning.misfit };
  const changed = candidates.find((candidate) => wasOverride(loader, candidate, called, argumentCount));
  return changed && { ...link, target: changed, misfit: true };
}

function canBeOverridden(loader: Loader, entity: Entity): boolean {
  const { kind, signature } = entity.symbol;
  if (isType(entity) || kind === "constructor" || /\bstatic\b/.test(signature)) return false;
  return ownersOf(loader, entity).length > 0;
}

/** Whether a method that takes other arguments than its base's is an override whose signature was changed alone. */
function wasOverride(loader: Loader, method: Entity, called: Entity, count: number | undefined): boolean {
  const { name, arity, signature } = method.symbol;
  return ownersOf(loader, method).some((owner) => {
    const ancestors = ancestorsOf(loader, owner);
    if (!ancestors.every(isEntity)) return false;
    const inherited = ancestors.flatMap((ancestor) => ownMembers(loader, ancestor, name));
    if (inherited.some((other) => takes(other, arity?.[1]))) return false;
    const serving = declaredMember(loader, owner, name, count).filter(isEntity);
    if (serving.some((other) => ownersOf(loader, other).includes(owner))) return false;
    const lacksBody = isAbstract(called) && serving.includes(called) && !isAbstract(owner);
    return lacksBody || /\boverride\b/i.test(signature);
  });
}

function isAbstract(entity: Entity): boolean {
  const { signature } = entity.symbol;
  if (isInterface(entity) || /\babstract\b|= 0$/.test(signature)) return true;
  const parent = parentOf(entity);
  return !isType(entity) && parent !== undefined && isInterface(parent) && !/\bdefault\b/.test(signature);
}
