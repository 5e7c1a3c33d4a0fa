import { BUILT_IN, symbolExpression, wordSet } from "../../languages/expressions.ts";
import { folderOf } from "../../languages/path-index.ts";
import { memberKey } from "../lookup-keys.ts";
import { fitting } from "./arguments.ts";
import { contentOf, type Place, typeOf } from "./evaluate.ts";
import { extensionsFor } from "./extensions.ts";
import { ancestorsOf, basesOf, isSameType, ownersOf } from "./inheritance.ts";
import { compiledMember } from "./jvm.ts";
import type { Loader } from "./loader.ts";
import { moduleMember } from "./modules.ts";
import { inNamespace, mayBeInjected } from "./namespaces.ts";
import { otherPartsOf } from "./razor.ts";
import { fieldOf, inSchema } from "./schema.ts";
import { type Entity, idOf, isData, isFunction, isMember } from "./source-file.ts";
import { ABSENT, distinct, isEntity, outside, UNKNOWN_VALUE, type Value } from "./values.ts";

const GIVES_ELEMENT = wordSet(`get get_mut pop shift at find first last next peek poll remove front back popleft
  setdefault First FirstOrDefault Last LastOrDefault Single SingleOrDefault Find Pop Peek Dequeue findFirst head
  firstOrNull lastOrNull single singleOrNull firstWhere`);
const GIVES_COLLECTION = wordSet(`filter slice concat sort reverse values copy clone iter iter_mut into_iter rev stream
  iterator Where OrderBy ToList ToArray Skip Take Distinct select reject where toList toSet sorted reversed`);
const GIVES_ITSELF = wordSet(`unwrap expect clone as_ref as_mut borrow borrow_mut lock ok map_err ok_or ok_or_else
  orElse orElseThrow ConfigureAwait dup freeze`);
/** A wrapper stands for what it wraps, so its property gives that same thing. */
const HOLDS_ITSELF = wordSet("Value Result");

/** What `value.name` means. */
export function memberOf(loader: Loader, place: Place, value: Value, name: string, argumentCount?: number): Value[] {
  const plain = plainMember(loader, value, name, argumentCount);
  const compiled = place.file.family === "java" && !plain.some(isEntity) ? compiledMember(loader, value, name) : [];
  const found = compiled.length > 0 ? compiled : plain;
  if (!place.file.language.extensionMethods || found.some(isEntity)) return found;
  const extensions = extensionsFor(loader, place, contentOf(loader, value), name, argumentCount);
  return extensions.length > 0 ? extensions : found;
}

export function plainMember(loader: Loader, value: Value, name: string, count: number | undefined): Value[] {
  switch (value.tag) {
    case "unknown":
      return [value];
    case "outside":
      return [value.name === BUILT_IN && !GIVES_ELEMENT.has(name) ? value : outside(name)];
    case "standard":
      return [UNKNOWN_VALUE];
    case "module":
      return moduleMember(loader, value, name);
    case "namespace": {
      const found = inNamespace(loader, value, name);
      if (found.length > 0) return found;
      return mayBeInjected(loader, value, name) ? [UNKNOWN_VALUE] : [{ ...value, name: `${value.name}.${name}` }];
    }
    case "schema":
      return inSchema(loader, value.from, "", name);
    case "collection":
      if (GIVES_ELEMENT.has(name)) return [{ tag: "standard", returns: value.of }];
      return [GIVES_COLLECTION.has(name) ? { tag: "standard", returns: [value] } : outside(name)];
    case "entity":
      return loader.memo(`member ${name} ${count} ${idOf(value)}`, () => entityMember(loader, value, name, count));
  }
}

function entityMember(loader: Loader, entity: Entity, name: string, count: number | undefined): Value[] {
  if (entity.symbol.graphql) return fieldOf(loader, entity, name);
  const declared = declaredMember(loader, entity, name, count);
  if (declared.some(isEntity)) return declared;
  // In Go, an embedded type is also a field of that name.
  const embedded = entity.file.language.implicitInterfaces ? ancestorsOf(loader, entity).filter(isEntity) : [];
  if (embedded.some(({ symbol }) => symbol.name === name)) return embedded.filter(({ symbol }) => symbol.name === name);
  if (isData(entity) || entity.symbol.kind === "type") {
    return distinct(typeOf(loader, entity).flatMap((type) => plainMember(loader, type, name, count)));
  }
  const { closedTypes, implicitThis } = entity.file.language;
  const unwraps = GIVES_ITSELF.has(name) || (name === "get" && implicitThis);
  if (unwraps && (declared.length === 0 || name === "clone")) return [{ tag: "standard", returns: [entity] }];
  if (HOLDS_ITSELF.has(name) && declared.length === 0) return [entity];
  return declared.length > 0 ? declared : [closedTypes ? outside(name) : ABSENT];
}

/** A type's own member, or else the nearest that it inherits. Without one, the bases that could not be looked into. */
export function declaredMember(loader: Loader, type: Entity, name: string, count?: number): Value[] {
  return loader.memo(`declared ${name} ${count} ${idOf(type)}`, () => {
    const own = fitting(ownMembers(loader, type, name), count);
    if (own.length > 0) return own;
    const closed: Value[] = [];
    for (const base of basesOf(loader, type)) {
      const found = isEntity(base)
        ? declaredMember(loader, base, name, count)
        : [base.tag === "unknown" ? base : outside(name)];
      if (found.some(isEntity)) return found;
      closed.push(...found);
    }
    return distinct(closed);
  });
}

/** Members in a type's body, in its other parts, and written outside it. */
export function ownMembers(loader: Loader, type: Entity, name: string): Entity[] {
  const { file, symbol } = type;
  const self = symbolExpression(type.index);
  // A function stands for the object literals in it, whose members are not its locals.
  const inBody = file
    .named(name)
    .filter((member) => member.symbol.parent === type.index && (member.symbol.owner ?? self) === self)
    .filter((member) => isMember(member) || (!isFunction(type) && !member.symbol.scope));
  const hasParts = /\bpartial\b/.test(symbol.signature) || file.language.extensionMethods === "all";
  // A method that is written elsewhere may have the name of a field.
  const isSettled = file.language.reopensTypes ? inBody.some((member) => !isData(member)) : inBody.length > 0;
  if (isSettled && !hasParts && !inBody.some((member) => member.symbol.declaration)) return inBody;
  const qualifiedName = `${symbol.qualifiedName}.${name}`;
  const sharesNamespaces = !file.language.findModule && !file.language.fitsFolder;
  const key = memberKey(symbol.name, name);
  const files = file.language.fitsFolder
    ? loader.files(loader.defining(key).filter((path) => folderOf(path) === folderOf(file.path)))
    : loader.definingNear(key, file);
  const elsewhere = files
    .flatMap((other) => other.named(name))
    .filter((member) =>
      member.symbol.owner
        ? member.symbol.kind !== "impl" && ownersOf(loader, member).some((owner) => isSameType(owner, type))
        : sharesNamespaces && member.symbol.qualifiedName === qualifiedName,
    );
  const inOtherPart = otherPartsOf(loader, type).flatMap((part) =>
    part.file.named(name).filter((member) => member.symbol.parent === part.index),
  );
  return distinct([...inBody, ...elsewhere, ...inOtherPart]);
}
