import type { Assign, Code, FunctionCode } from "../../languages/sketch/code.ts";
import { evaluate } from "./evaluate.ts";
import { baseMadeBy } from "./mixins.ts";
import type { Run } from "./run.ts";
import { Scope } from "./scope.ts";
import {
  type Arguments,
  type Class,
  type Closure,
  choiceOf,
  type Instance,
  type Opaque,
  opaque,
  text,
  type Value,
} from "./values.ts";

const NO_ARGUMENTS = { args: [], named: new Map() };
const instances = new WeakMap<Run, WeakMap<Class["code"], Instance>>();

/** An object of a class that was made elsewhere, with arguments that are not known. */
export function instanceOf(of: Class, run: Run): Instance {
  const known = instances.get(run) ?? new WeakMap();
  instances.set(run, known);
  const instance = known.get(of.code) ?? { is: "instance", of, fields: new Map(), construction: NO_ARGUMENTS };
  known.set(of.code, instance);
  return instance;
}

/** A class and its bases, the nearest first. A base from another project is opaque. */
export async function lineageOf(start: Class, run: Run): Promise<(Class | Opaque)[]> {
  const lineage: (Class | Opaque)[] = [start];
  for (const known of lineage) {
    if (known.is !== "class") continue;
    // An alias has the members of the class that it stands for, as in Go's `type Server config.Server`.
    const { alias, bases } = known.code;
    const isOfClass = alias && (await run.classNamed({ type: alias, path: known.scope.path }));
    for (const type of isOfClass ? [alias] : bases) {
      const ref = { type, path: known.scope.path };
      const found = type.madeBy ? await baseMadeBy(type.madeBy, known, run) : await run.classNamed(ref);
      const base = found ?? { ...(await run.outsideNamed(ref.path, type.name)), type: ref };
      if (base.is !== "class" || !lineage.some((one) => one.is === "class" && one.code === base.code))
        lineage.push(base);
    }
  }
  return lineage;
}

/** The methods that a class has or inherits, without those that a nearer one hides, bound to an object of that class. */
export async function methodsOf(start: Class, run: Run): Promise<Closure[]> {
  const methods: Closure[] = [];
  for (const holder of await lineageOf(start, run)) {
    if (holder.is !== "class") continue;
    const isHidden = ({ name, parameters }: FunctionCode) =>
      methods.some(
        (one) => one.holder !== holder && one.code.name === name && one.code.parameters.length === parameters.length,
      );
    for (const code of holder.code.members) {
      if (code.is !== "function" || isHidden(code)) continue;
      methods.push({ is: "function", code, scope: holder.scope, holder, self: instanceOf(start, run) });
    }
  }
  return methods;
}

/** Undefined where nothing is known of such a member. */
export async function memberOf(value: Value, name: string, run: Run): Promise<Value | undefined> {
  switch (value.is) {
    case "table": {
      const entry = value.entries.get(name) ?? (value.rest && { ...value.rest, name });
      return entry?.is === "function" && !entry.self ? { ...entry, self: value } : entry;
    }
    case "list":
      return /^\d+$/.test(name) ? value.items[Number(name)] : undefined;
    case "class":
      return declaredIn(await lineageOf(value, run), instanceOf(value, run), name, run);
    case "instance":
      return fieldOf(value, name, run);
    case "router":
      return value.settings.get(name);
    case "text":
      return /^(?:value|href|pathname)$/.test(name) ? value : undefined;
    case "choice": {
      const members: Value[] = [];
      for (const option of value.options) members.push((await memberOf(option, name, run)) ?? opaque(name));
      return choiceOf(members);
    }
    default:
      return undefined;
  }
}

async function fieldOf(instance: Instance, name: string, run: Run): Promise<Value | undefined> {
  const lineage = await lineageOf(instance.of, run);
  const isMethod = lineage.some((one) => one.is === "class" && declarationIn(one, name)?.is === "function");
  if (!isMethod) await construct(instance, lineage, run);
  const field = instance.fields.get(name);
  if (field?.is !== "opaque" || field.type) return field ?? declaredIn(lineage, instance, name, run);
  return { ...field, type: typeOfField(lineage, name) };
}

function typeOfField(lineage: (Class | Opaque)[], name: string): Opaque["type"] {
  for (const holder of lineage.filter((one) => one.is === "class")) {
    const member = declarationIn(holder, name);
    if (member?.is === "assign" && member.type) return { type: member.type, path: holder.scope.path };
  }
  return undefined;
}

async function construct(instance: Instance, lineage: (Class | Opaque)[], run: Run): Promise<void> {
  const given = instance.construction;
  if (!given) return;
  instance.construction = undefined;
  const maker = constructorIn(lineage, instance);
  if (maker) await run.apart(() => run.invoke(maker, given.args, given.named));
}

export function constructorIn(lineage: (Class | Opaque)[], self: Value): Closure | undefined {
  for (const holder of lineage) {
    const code =
      holder.is === "class" ? holder.code.members.find((one) => one.is === "function" && one.isConstructor) : undefined;
    if (holder.is === "class" && code?.is === "function")
      return { is: "function", code, scope: holder.scope, holder, self };
  }
  return undefined;
}

/** Of the methods that share one's name, the first that takes so many arguments. */
export function overloadFor(method: Closure, { args, named }: Arguments): Closure {
  const count = args.length + named.size;
  const fits = ({ parameters }: FunctionCode) =>
    parameters.filter(({ fallback, rest }) => !fallback && !rest).length <= count &&
    (count <= parameters.length || parameters.some(({ rest }) => rest));
  if (fits(method.code)) return method;
  const code = method.holder?.code.members.find(
    (one) => one.is === "function" && one.name === method.code.name && fits(one),
  );
  return code?.is === "function" ? { ...method, code } : method;
}

function declarationIn({ code }: Class, name: string): Code | undefined {
  const nameOf = (member: Code) => (member.is === "assign" ? member.target.name : "name" in member && member.name);
  return code.members.find((member) => nameOf(member) === name);
}

/** A member as the nearest of some classes declares it. */
export async function declaredIn(
  lineage: (Class | Opaque)[],
  self: Instance,
  name: string,
  run: Run,
): Promise<Value | undefined> {
  for (const holder of lineage) {
    const member = holder.is === "class" ? declarationIn(holder, name) : undefined;
    if (holder.is !== "class" || !member) continue;
    if (member.is === "class") return { is: "class", code: member, scope: holder.scope };
    if (member.is === "assign") return initialValueOf(member, holder, self, run);
    if (member.is !== "function") continue;
    const method: Closure = { is: "function", code: member, scope: holder.scope, holder, self };
    return member.isGetter ? run.invoke(method, []) : method;
  }
  return undefined;
}

async function initialValueOf(
  { target, value, type }: Assign,
  holder: Class,
  self: Instance,
  run: Run,
): Promise<Value> {
  const { name } = target;
  const unknown: Opaque = { ...opaque(name), type: type && { type, path: holder.scope.path } };
  if (!value) return holder.code.kind === "enum" ? text(name) : unknown;
  self.fields.set(name, unknown);
  const scope = new Scope(holder.scope.path, holder.scope);
  scope.variables.set("this", self);
  const found = await run.apart(() => evaluate(value, scope, run));
  const isUnknown = found.is === "opaque" || (found.is === "text" && found.kind === "null");
  const field = isUnknown ? { ...(found.is === "opaque" && found), ...unknown } : found;
  self.fields.set(name, field.is === "function" ? { ...field, holder, self } : field);
  return self.fields.get(name) ?? field;
}
