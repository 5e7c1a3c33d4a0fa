import { languageById, languageOf } from "../../languages/registry.ts";
import type { Assign, Code, Each, Item, Member, Name } from "../../languages/sketch/code.ts";
import { evaluateCall } from "./calls.ts";
import { extensionNamed } from "./extensions.ts";
import { declaredIn, lineageOf, memberOf } from "./members.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import { evaluateStruct, outerMethodOf } from "./structs.ts";
import { joined, textOf } from "./texts.ts";
import { type Arguments, choiceOf, type Opaque, opaque, text, type Value } from "./values.ts";

/** A loop over a longer list runs once, with an unknown item. */
export const MAX_TURNS = 200;

/** Works out what is known of some code's value, and lets the frameworks see each call in it. Every branch is taken. */
export async function evaluate(code: Code, scope: Scope, run: Run): Promise<Value> {
  if (!run.takeStep()) return opaque();
  switch (code.is) {
    case "literal":
      return { is: "text", text: code.text, kind: code.kind };
    case "join":
      return joined(await evaluateAll(code.parts, scope, run));
    case "name":
      return valueOfName(code, scope, run);
    case "member":
      return valueOfMember(await evaluate(code.of, scope, run), code, scope, run);
    case "call":
      return evaluateCall(code, scope, run);
    case "list":
      return { is: "list", items: (await evaluateItems(code.items, scope, run)).args };
    case "table": {
      if (code.isStruct) return evaluateStruct(code, scope, run);
      const { named, args } = await evaluateItems(code.items, scope, run);
      const rest = args.find((one) => one.is === "opaque");
      return { is: "table", entries: named, rest, type: code.type && { type: code.type, path: scope.path } };
    }
    case "function":
    case "class":
      return run.declare(code, scope);
    case "assign":
      return assign(code, scope, run);
    case "return":
      scope.returned.push(await evaluate(code.value, scope, run));
      return opaque();
    case "either":
      return choiceOf(await evaluateAll(code.options, scope, run));
    case "each":
      return loop(code, scope, run);
    case "group":
      if (code.isBlock) return block(code.parts, scope, run);
      return code.isBranch ? branch(code.parts, scope, run) : evaluateAll(code.parts, scope, run).then(() => opaque());
  }
}

export async function evaluateAll(codes: Code[], scope: Scope, run: Run): Promise<Value[]> {
  const values: Value[] = [];
  for (const code of codes) values.push(await evaluate(code, scope, run));
  return values;
}

export async function evaluateItems(items: Item[], scope: Scope, run: Run): Promise<Arguments> {
  const found: Arguments = { args: [], named: new Map() };
  for (const { name, key, value: code, isSpread } of items) {
    const value = await evaluate(code, scope, run);
    if (isSpread && value.is === "list") found.args.push(...value.items);
    else if (isSpread && value.is === "table") {
      for (const [key, entry] of value.entries) found.named.set(key, entry);
      if (value.rest) found.args.push(value.rest);
    } else if (name === undefined) found.args.push(value);
    else found.named.set(key ? textOf(await evaluate(key, scope, run)) : name, value);
  }
  return found;
}

async function valueOfName({ name, line }: Name, scope: Scope, run: Run): Promise<Value> {
  const { path } = scope;
  const self = scope.get("this");
  if (name === "super") return self ?? opaque(name);
  const known = scope.get(name);
  const isLocal = known !== undefined && scope.owner(name)?.outer !== undefined;
  const isAmbiguous = !isLocal && (await run.module(path))?.namesInNamespaces.has(name);
  const meant = isAmbiguous ? await run.meaningAt(path, line, name, false) : undefined;
  if (meant) return meant;
  const hasOwnMembers = !isLocal && self?.is === "instance" && languageById(languageOf(path))?.implicitThis;
  const member = hasOwnMembers ? await memberOf(self, name, run) : undefined;
  const value =
    member ??
    known ??
    (await (await run.module(path))?.variable(name)) ??
    (await run.meaningAt(path, line, name, false));
  if (!value) return name === "this" ? opaque(name) : run.outsideNamed(path, name);
  return value.is === "opaque" && value.name === "" ? { ...value, name } : value;
}

export async function valueOfMember(
  of: Value,
  { of: written, name, line, nth }: Member,
  scope: Scope,
  run: Run,
): Promise<Value> {
  const holder = written.is === "name" && written.name === "super" ? scope.method?.holder : undefined;
  const own =
    holder && of.is === "instance"
      ? await declaredIn((await lineageOf(holder, run)).slice(1), of, name, run)
      : await memberOf(of, name, run);
  if (own && own.is !== "opaque") return own;
  const mayBeExtended = of.is === "router" && languageById(languageOf(scope.path))?.extensionMethods;
  const extension = mayBeExtended ? await extensionNamed(name, line, scope, run) : undefined;
  if (extension) return extension;
  const mayBeDefined = of.is === "opaque" || of.is === "instance" || of.is === "class" || of.is === "table";
  const defined = mayBeDefined && !own ? await run.meaningAt(scope.path, line, name, true, nth) : undefined;
  // A field's first value says nothing of an object that the caller has given.
  const isGiven = of.is === "opaque" && of.isGiven;
  // An interface's method stands for that of the object's own type, where that is known.
  const isAbstract = defined?.is === "function" && defined.holder?.code.kind === "interface";
  const actual = isAbstract && of.is === "instance" ? await outerMethodOf(of.of, name, run) : undefined;
  if (actual) return { ...actual, self: of };
  if (defined && !(isGiven && defined.is === "text")) {
    return defined.is === "function" && of.is === "instance" ? { ...defined, self: of } : defined;
  }
  const unknown: Opaque = { ...own, is: "opaque", name };
  if (of.is === "opaque" && of.outside !== undefined) unknown.outside = `${of.outside}.${name}`;
  if (isGiven || (of.is === "instance" && !own?.outside)) unknown.isGiven = true;
  return unknown;
}

async function assign({ target, value: code, type, declares }: Assign, scope: Scope, run: Run): Promise<Value> {
  const found = code ? await evaluate(code, scope, run) : opaque();
  const typed = type && { type, path: scope.path };
  const value =
    found.is === "opaque"
      ? { ...found, name: found.isGiven ? found.name : target.name, type: typed ?? found.type }
      : found;
  const self = scope.get("this");
  const owner = declares ? undefined : scope.owner(target.name);
  const isOwnField = target.is === "name" && !declares && !owner && languageById(languageOf(scope.path))?.implicitThis;
  const holder = target.is === "member" ? await evaluate(target.of, scope, run) : isOwnField ? self : undefined;
  if (holder?.is === "instance") holder.fields.set(target.name, value);
  else if (holder?.is === "table") holder.entries.set(target.name, value);
  else if (holder?.is === "router") holder.settings.set(target.name, value);
  // What one function puts into a variable of its file is not known to hold when another runs.
  else if (target.is === "name") (owner?.outer ? owner : scope).variables.set(target.name, value);
  return value;
}

async function block(parts: Code[], scope: Scope, run: Run): Promise<Value> {
  const hidden = new Map<string, Value | undefined>();
  let last: Value = opaque();
  for (const part of parts) {
    const declared = part.is === "assign" && part.declares ? part.target.name : undefined;
    if (declared && !hidden.has(declared)) hidden.set(declared, scope.get(declared));
    last = await evaluate(part, scope, run);
  }
  for (const [name, value] of hidden) if (value) scope.variables.set(name, value);
  return last;
}

/** After a branch, a text that it changed may have either value. */
async function branch(parts: Code[], scope: Scope, run: Run): Promise<Value> {
  const before = new Map(scope.variables);
  const texts = new Map<string, Value[]>();
  for (const part of parts) {
    await evaluate(part, scope, run);
    const name = part.is === "assign" && !part.declares ? part.target.name : "";
    const value = scope.variables.get(name);
    if (value?.is === "text" || value?.is === "choice") texts.set(name, [...(texts.get(name) ?? []), value]);
  }
  for (const [name, values] of texts) {
    const earlier = before.get(name);
    const wasSet = earlier && (earlier.is !== "opaque" || earlier.isGiven || earlier.outside);
    scope.variables.set(name, choiceOf(wasSet ? [earlier, ...values] : values));
  }
  return opaque();
}

async function loop({ key, names, of, body }: Each, scope: Scope, run: Run): Promise<Value> {
  const given = await evaluate(of, scope, run);
  const entries = key && given.is === "table" && !given.rest ? given.entries : undefined;
  const collection: Value = entries ? { is: "list", items: [...entries.values()] } : given;
  const keys = [...(entries?.keys() ?? [])];
  const isKnown = collection.is === "list" && collection.items.length <= MAX_TURNS;
  for (const item of isKnown ? [...collection.items] : [undefined]) {
    const ownKey = isKnown ? keys.shift() : undefined;
    if (key) scope.variables.set(key, ownKey === undefined ? opaque(key) : text(ownKey));
    for (const [at, name] of names.entries()) {
      const part = names.length > 1 && item?.is === "list" ? item.items[at] : item;
      scope.variables.set(name, part ?? opaque(name));
    }
    await evaluateAll(body, scope, run);
  }
  return opaque();
}
