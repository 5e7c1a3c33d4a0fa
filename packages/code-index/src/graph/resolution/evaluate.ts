import {
  alternativesOf,
  BASE,
  BLOCK_RECEIVER,
  BUILT_IN,
  CALL,
  COLLECTION,
  chainOf,
  ELEMENT,
  importIndexOf,
  isName,
  isUnknown,
  lastName,
  OWN,
  RECEIVER,
  SCHEMA,
  symbolIndexOf,
  THIS_MODULE,
  UNREAD,
} from "../../languages/expressions.ts";
import type { Expression } from "../../languages/facts.ts";
import { basesOf } from "./inheritance.ts";
import type { Loader } from "./loader.ts";
import { memberOf } from "./members.ts";
import { exportOf, importedBy } from "./modules.ts";
import { lookUp } from "./scopes.ts";
import { type Entity, idOf, isData, isFunction, isType, type SourceFile } from "./source-file.ts";
import { ABSENT, bounded, distinct, isEntity, LOST, outside, UNKNOWN_VALUE, type Value } from "./values.ts";

/** Where an expression is written. */
export interface Place {
  file: SourceFile;
  symbol: number | undefined;
  line: number;
}

export const placeIn = ({ file, index, symbol }: Entity): Place => ({ file, symbol: index, line: symbol.line });
export const placeAround = (entity: Entity): Place => ({ ...placeIn(entity), symbol: entity.symbol.parent });

export function evaluate(loader: Loader, place: Place, expression: Expression): Value[] {
  return distinct(alternativesOf(expression).flatMap((one) => evaluateOne(loader, place, one)));
}

/** The same for an expression that is called, so that a function at its end is not taken for its result. */
export function evaluateCallee(loader: Loader, place: Place, expression: Expression): Value[] {
  return distinct(alternativesOf(expression).flatMap((one) => evaluateOne(loader, place, one, CALL)));
}

function evaluateOne(loader: Loader, place: Place, expression: Expression, stepAfter?: string): Value[] {
  const { head, steps } = chainOf(expression);
  const misses = loader.misses;
  const isReading = (at: number, name: string) =>
    place.file.language.callsWithoutBrackets &&
    isName(name) &&
    (steps[at] ?? stepAfter) !== CALL &&
    steps[at] !== BLOCK_RECEIVER;
  let values = headOf(loader, place, head);
  if (isReading(0, head)) values = values.flatMap((value) => readFrom(loader, value));
  let receivers: Value[] = [];
  for (const [at, step] of steps.entries()) {
    // The rest is worked out once what is lacking has been read.
    if (misses !== loader.misses && !values.some(isEntity)) return [];
    const current = bounded(preferred(values, step === CALL || step === BLOCK_RECEIVER));
    values = distinct(current.flatMap((value) => take(loader, place, value, step, receivers)));
    if (isReading(at + 1, step))
      values = distinct(preferred(values, false).flatMap((value) => readFrom(loader, value)));
    receivers = current;
  }
  return values;
}

/** What reading a name gives, where that may run code. Another project's property may hold one of this project's objects. */
function readFrom(loader: Loader, value: Value): Value[] {
  if (value.tag === "standard") return value.returns;
  if (isEntity(value)) return isFunction(value) ? typeOf(loader, value) : [value];
  const isProperty =
    (value.tag === "outside" && /^[a-z_]/.test(value.name)) ||
    (value.tag === "namespace" && /(?:^|\.)[A-Z]\w*\.[a-z_]\w*$/.test(value.name));
  return [isProperty ? UNKNOWN_VALUE : value];
}

function headOf(loader: Loader, place: Place, head: string): Value[] {
  const { file } = place;
  if (head.startsWith(UNREAD)) return [LOST];
  if (isUnknown(head) || head === RECEIVER || head === "") return [UNKNOWN_VALUE];
  if (head === BUILT_IN) return [outside(BUILT_IN)];
  if (head === THIS_MODULE) return [{ tag: "module", path: file.path, spelling: "self", from: file }];
  if (head === SCHEMA) return [{ tag: "schema", from: file }];
  const imported = importIndexOf(head);
  if (imported !== undefined) return importedBy(loader, file, imported);
  const symbol = symbolIndexOf(head);
  if (symbol !== undefined) return [file.at(symbol) ?? UNKNOWN_VALUE];
  return lookUp(loader, place, head);
}

/** Where a field and a method share a name, a call means the method and anything else the field. */
export function preferred(values: Value[], isCall: boolean): Value[] {
  if (values.length < 2) return values;
  const entities = values.filter(isEntity);
  const loses = (one: Entity) =>
    isFunction(one) !== isCall &&
    entities.some((other) => isFunction(other) === isCall && other.symbol.qualifiedName === one.symbol.qualifiedName);
  return values.filter((value) => (isEntity(value) ? !loses(value) : value !== ABSENT || entities.length === 0));
}

function take(loader: Loader, place: Place, value: Value, step: string, receivers: Value[]): Value[] {
  if (step === OWN) return isEntity(value) ? [value] : [];
  if (step === COLLECTION) return [{ tag: "collection", of: [value] }];
  if (step === BLOCK_RECEIVER) {
    return isEntity(value) && value.symbol.blockReceiver
      ? evaluate(loader, placeAround(value), value.symbol.blockReceiver)
      : [];
  }
  if (step === CALL) return contentOf(loader, value).flatMap((callee) => resultOf(loader, place, callee, receivers));
  if (step === BASE)
    return contentOf(loader, value).flatMap((type) => (isEntity(type) ? orOutside(basesOf(loader, type)) : [type]));
  if (step !== ELEMENT) return memberOf(loader, place, value, step);
  const elements = contentOf(loader, value).flatMap((held) => (held.tag === "collection" ? held.of : []));
  return elements.length > 0 ? elements : [UNKNOWN_VALUE];
}

const orOutside = (values: Value[]) => (values.length > 0 ? values : [outside(BUILT_IN)]);

function resultOf(loader: Loader, place: Place, callee: Value, receivers: Value[]): Value[] {
  if (callee.tag === "standard") return callee.returns;
  if (isEntity(callee)) {
    if (isType(callee)) return [callee];
    if (callee.symbol.type === RECEIVER && receivers.length > 0) return receivers;
    return isFunction(callee) ? typeOf(loader, callee) : [UNKNOWN_VALUE];
  }
  // Another project's function may hand back one of this project's objects; its constructor cannot.
  const name = callee.tag === "module" ? callee.spelling : "name" in callee ? callee.name : "";
  const isForeign = name === BUILT_IN || (place.file.language.capitalsConstruct && /^[A-Z]/.test(lastName(name)));
  return [isForeign ? outside(lastName(name)) : UNKNOWN_VALUE];
}

/** What a function returns, a variable holds or an alias stands for, one step on. */
export function typeOf(loader: Loader, entity: Entity): Value[] {
  const { type } = entity.symbol;
  return type ? loader.memo(`type ${idOf(entity)}`, () => evaluate(loader, placeIn(entity), type)) : [UNKNOWN_VALUE];
}

/** Looks through variables, aliases and modules that are one value. */
export function contentOf(loader: Loader, value: Value): Value[] {
  if (value.tag === "module" && value.path && value.from.language.explicitExports) {
    const file = loader.file(value.path);
    const main = file ? exportOf(loader, file, "default") : [];
    if (main.length === 0) return [value];
    return loader.memo(`main ${value.path}`, () => main.flatMap((one) => contentOf(loader, one)));
  }
  if (!isEntity(value) || !(isData(value) || value.symbol.kind === "type") || !value.symbol.type) return [value];
  return loader.memo(`content ${idOf(value)}`, () =>
    distinct(typeOf(loader, value).flatMap((one) => contentOf(loader, one))),
  );
}
