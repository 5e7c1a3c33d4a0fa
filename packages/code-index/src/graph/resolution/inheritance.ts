import { folderOf } from "../../languages/path-index.ts";
import { holderOf, memberKey } from "../lookup-keys.ts";
import { contentOf, evaluate, placeAround } from "./evaluate.ts";
import type { Loader } from "./loader.ts";
import { declaredMember, ownMembers } from "./members.ts";
import { arePartsOfComponent, otherPartsOf } from "./razor.ts";
import { type Entity, idOf, isFunction, isInterface, isType, parentOf } from "./source-file.ts";
import { distinct, isEntity, type Value } from "./values.ts";

/** The direct bases of a type, from all its parts: partial classes, reopened classes, `impl` blocks. */
export function basesOf(loader: Loader, type: Entity): Value[] {
  return loader
    .memo(`bases ${idOf(type)}`, () =>
      distinct(
        partsOf(loader, type).flatMap((part) =>
          (part.symbol.bases ?? []).flatMap((base) => evaluateBase(loader, part, base)),
        ),
      ),
    )
    .filter((base) => base !== type);
}

export function evaluateBase(loader: Loader, type: Entity, base: string): Value[] {
  // A mixin may be defined in the very type that includes it.
  const nested = type.file.language.reopensTypes ? ownMembers(loader, type, base).filter(isType) : [];
  if (nested.length > 0) return nested;
  const values = evaluate(loader, placeAround(type), base).filter((value) => value !== type);
  const types = values.filter((value) => isEntity(value) && isType(value));
  if (types.length > 0) return types;
  // An alias of an object type has members of its own as well as what it stands for.
  const aliases = values.filter((value) => isEntity(value) && value.symbol.kind === "type");
  return distinct([...aliases, ...values.flatMap((value) => contentOf(loader, value))]);
}

function partsOf(loader: Loader, type: Entity): Entity[] {
  const { file, symbol } = type;
  if (!isType(type)) return [type];
  const isOpen = file.language.reopensTypes || /\bpartial\b/.test(symbol.signature);
  const key = memberKey(file.language.findModule ? symbol.name : holderOf(symbol), symbol.name);
  const others = (isOpen ? loader.definingNear(key, file) : [file]).flatMap((other) => other.named(symbol.name));
  const isPart = (other: Entity) =>
    other.symbol.kind === "impl" ? ownersOf(loader, other).includes(type) : isSameType(other, type);
  return distinct([
    type,
    ...otherPartsOf(loader, type),
    ...others.filter((other) => other.symbol.bases && isPart(other)),
  ]);
}

export function isSameType(a: Entity, b: Entity): boolean {
  if (a === b || arePartsOfComponent(a, b)) return true;
  if (a.symbol.qualifiedName !== b.symbol.qualifiedName || a.file.family !== b.file.family) return false;
  const { findModule, fitsFolder } = a.file.language;
  if (findModule)
    return a.file === b.file && a.symbol.scope?.[0] === b.symbol.scope?.[0] && a.symbol.parent === b.symbol.parent;
  return !fitsFolder || folderOf(a.file.path) === folderOf(b.file.path);
}

/** The types that a symbol is a member of. */
export function ownersOf(loader: Loader, member: Entity): Entity[] {
  const { owner } = member.symbol;
  if (owner)
    return loader.memo(`owner ${idOf(member)}`, () => evaluate(loader, placeAround(member), owner)).filter(isEntity);
  const parent = parentOf(member);
  return parent && !isFunction(parent) && parent.symbol.kind !== "namespace" ? [parent] : [];
}

/** A type's bases, theirs, and so on. */
export function ancestorsOf(loader: Loader, type: Entity): Value[] {
  return loader.memo(`ancestors ${idOf(type)}`, () => {
    const found = new Set<Value>([type]);
    for (const next of found) {
      if (isEntity(next)) for (const base of basesOf(loader, next)) found.add(base);
    }
    return [...found].slice(1);
  });
}

export function isSubtype(loader: Loader, type: Entity, base: Entity): boolean {
  if (isSameType(type, base) || ancestorsOf(loader, type).some((one) => isEntity(one) && isSameType(one, base)))
    return true;
  return base.file.language.implicitInterfaces === true && isInterface(base) && satisfies(loader, type, base);
}

/** The methods of an interface and of those that it embeds. */
export function requiredMethods(loader: Loader, contract: Entity): Entity[] {
  return [contract, ...ancestorsOf(loader, contract).filter(isEntity)].flatMap(({ file, index }) =>
    file.where(({ parent, kind }) => parent === index && kind === "method"),
  );
}

function satisfies(loader: Loader, type: Entity, contract: Entity): boolean {
  const required = requiredMethods(loader, contract);
  const has = ({ symbol }: Entity) =>
    declaredMember(loader, type, symbol.name).some(
      (member) => isEntity(member) && member.symbol.shape === symbol.shape,
    );
  // Not `every`, so that all the members are asked for in one batch.
  return required.length > 0 && required.filter(has).length === required.length;
}
