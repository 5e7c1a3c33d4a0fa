import {
  BASE,
  BUILT_IN,
  CALL,
  COLLECTION,
  ELEMENT,
  lastName,
  OWN,
  RECEIVER,
  THIS_MODULE,
  UNKNOWN,
} from "../../languages/expressions.ts";
import type { Expression } from "../../languages/facts.ts";
import { basesOf } from "./inheritance.ts";
import { memberOf } from "./members.ts";
import { exportOf, importedBy } from "./modules.ts";
import { lookUp } from "./scopes.ts";
import { type Entity, idOf, isData, isFunction, isType, type SourceFile } from "./source-file.ts";
import { ABSENT, distinct, isEntity, outside, UNKNOWN_VALUE, type Value } from "./values.ts";
import type { View } from "./view.ts";

/** Where an expression is written. */
export interface Place {
  file: SourceFile;
  symbol: number | undefined;
  line: number;
}

export const placeIn = ({ file, index, symbol }: Entity): Place => ({ file, symbol: index, line: symbol.line });
export const placeAround = (entity: Entity): Place => ({ ...placeIn(entity), symbol: entity.symbol.parent });

export function evaluate(view: View, place: Place, expression: Expression): Value[] {
  return distinct(expression.split("|").flatMap((one) => evaluateOne(view, place, one)));
}

function evaluateOne(view: View, place: Place, expression: Expression): Value[] {
  const [head = UNKNOWN, ...steps] = expression.split(".");
  const misses = view.misses;
  let values = headOf(view, place, head);
  let receivers: Value[] = [];
  for (const step of steps) {
    // The rest is worked out once what is lacking has been read.
    if (misses !== view.misses && !values.some(isEntity)) return [];
    const current = preferred(values, step === CALL);
    values = distinct(current.flatMap((value) => take(view, place, value, step, receivers)));
    receivers = current;
  }
  return values;
}

function headOf(view: View, place: Place, head: string): Value[] {
  const { file } = place;
  if (head.startsWith(UNKNOWN) || head === RECEIVER || head === "") return [UNKNOWN_VALUE];
  if (head === BUILT_IN) return [outside(BUILT_IN)];
  if (head === THIS_MODULE) return [{ tag: "module", path: file.path, spelling: "self", from: file }];
  if (head.startsWith("%")) return importedBy(view, file, Number(head.slice(1)));
  if (/^@\d/.test(head)) return [file.at(Number(head.slice(1))) ?? UNKNOWN_VALUE];
  return lookUp(view, place, head);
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

function take(view: View, place: Place, value: Value, step: string, receivers: Value[]): Value[] {
  if (step === OWN) return isEntity(value) ? [value] : [];
  if (step === COLLECTION) return [{ tag: "collection", of: [value] }];
  if (step === CALL) return contentOf(view, value).flatMap((callee) => resultOf(view, place, callee, receivers));
  if (step === BASE)
    return contentOf(view, value).flatMap((type) => (isEntity(type) ? orOutside(basesOf(view, type)) : [type]));
  if (step !== ELEMENT) return memberOf(view, place, value, step);
  const elements = contentOf(view, value).flatMap((held) => (held.tag === "collection" ? held.of : []));
  return elements.length > 0 ? elements : [UNKNOWN_VALUE];
}

const orOutside = (values: Value[]) => (values.length > 0 ? values : [outside(BUILT_IN)]);

function resultOf(view: View, place: Place, callee: Value, receivers: Value[]): Value[] {
  if (callee.tag === "standard") return callee.returns;
  if (isEntity(callee)) {
    if (isType(callee)) return [callee];
    if (callee.symbol.type === RECEIVER && receivers.length > 0) return receivers;
    return isFunction(callee) ? typeOf(view, callee) : [UNKNOWN_VALUE];
  }
  // Another project's function may hand back one of this project's objects; its constructor cannot.
  const name = callee.tag === "module" ? callee.spelling : "name" in callee ? callee.name : "";
  const isForeign = name === BUILT_IN || (place.file.language.capitalsConstruct && /^[A-Z]/.test(lastName(name)));
  return [isForeign ? outside(lastName(name)) : UNKNOWN_VALUE];
}

/** What a function returns, a variable holds or an alias stands for, one step on. */
export function typeOf(view: View, entity: Entity): Value[] {
  const { type } = entity.symbol;
  return type ? view.memo(`type ${idOf(entity)}`, () => evaluate(view, placeIn(entity), type)) : [UNKNOWN_VALUE];
}

/** Looks through variables, aliases and modules that are one value. */
export function contentOf(view: View, value: Value): Value[] {
  if (value.tag === "module" && value.path && value.from.language.explicitExports) {
    const file = view.file(value.path);
    const main = file ? exportOf(view, file, "default") : [];
    if (main.length === 0) return [value];
    return view.memo(`main ${value.path}`, () => main.flatMap((one) => contentOf(view, one)));
  }
  if (!isEntity(value) || !(isData(value) || value.symbol.kind === "type") || !value.symbol.type) return [value];
  return view.memo(`content ${idOf(value)}`, () =>
    distinct(typeOf(view, value).flatMap((one) => contentOf(view, one))),
  );
}
