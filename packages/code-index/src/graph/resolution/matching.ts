import { type Reference, referencesOf } from "../../languages/facts.ts";
import { fitting, fittingExtensions } from "./arguments.ts";
import { isDistinctive, isNamedLike, likelihoodOf } from "./guesses.ts";
import type { Loader } from "./loader.ts";
import { overrideAmong } from "./overrides.ts";
import type { Meaning } from "./references.ts";
import { type Entity, isFunction, type SourceFile } from "./source-file.ts";
import type { Targets } from "./targets.ts";

export interface Match {
  target: Entity;
  resolved: boolean;
  via?: string;
  misfit?: boolean;
  isUnlikely?: boolean;
}

/** Whether a reference means one of the targets, may mean one, or provably means something else (undefined). */
export function match(
  loader: Loader,
  file: SourceFile,
  reference: Reference,
  meaning: Meaning,
  targets: Targets,
): Match | undefined {
  const { values, misfit, isDoubtful } = meaning;
  const direct = targets.among(loader, values);
  if (direct && isFunction(direct) && isUsedAsNamespace(file, reference, direct)) return undefined;
  if (direct) return { target: direct, resolved: !isDoubtful, misfit };
  const behind = reference.kind === "call" ? targets.calledThrough(loader, values) : undefined;
  if (behind) return { ...behind, via: reference.name };
  const overriding = overrideAmong(loader, file, reference, meaning, targets);
  if (overriding) return overriding;

  const unknown = values.filter((value) => value.tag === "unknown");
  if (unknown.length === 0) return undefined;
  const anywhere = unknown.some((value) => value.anywhere);
  return guess(file, reference, targets.named(reference.name), anywhere);
}

/** In `util.compare`, the module `util` does not stand for the function that is its default export. */
function isUsedAsNamespace({ facts }: SourceFile, { name, kind, line }: Reference, target: Entity): boolean {
  if (kind !== "use" || name === target.symbol.name) return false;
  const isExported = (member: Reference) => target.file.facts.exports.some((one) => one.name === member.name);
  return referencesOf(facts, undefined, [line, line]).some((member) => member.receiver === name && isExported(member));
}

/** Whether a name without brackets runs its target. By name alone, only one that is declared without them does. */
export function runsWhenRead({ target, resolved }: Match): boolean {
  return target.symbol.kind === "property" || (isFunction(target) && (resolved || !target.symbol.arity));
}

function guess(file: SourceFile, reference: Reference, namesakes: Entity[], anywhere: boolean): Match | undefined {
  const count = reference.argumentCount;
  const others = namesakes.filter((one) => !one.symbol.extends);
  const fit = [...fitting(others, count), ...fittingExtensions(namesakes, count)];
  const misfit = fit.length === 0;

  let unlikely: Match | undefined;
  for (const target of misfit ? namesakes : fit) {
    const likelihood = likelihoodOf(file, reference, target, anywhere);
    if (likelihood === "impossible") continue;
    const isPlausible = !misfit || isDistinctive(reference.name) || isNamedLike(reference, target);
    if (likelihood === "possible" && isPlausible) return { target, resolved: false, misfit };
    unlikely ??= { target, resolved: false, misfit, isUnlikely: true };
  }
  return unlikely;
}
