import { allIn, type CallCode, type Code } from "../../languages/sketch/code.ts";
import type { Call } from "./call.ts";
import { evaluate, evaluateAll, evaluateItems, valueOfMember } from "./evaluate.ts";
import { exportOf } from "./exports.ts";
import { isExtension } from "./extensions.ts";
import { constructorIn, lineageOf, overloadFor } from "./members.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import { joinedPath, standardResult } from "./standard.ts";
import { holeFor, knownText } from "./texts.ts";
import { type Class, type Closure, type Opaque, opaque, type Value } from "./values.ts";

/** A call with its arguments evaluated, and the value that is called. Nothing is run yet. */
export async function prepareCall(code: CallCode, scope: Scope, run: Run): Promise<{ call: Call; callee: Value }> {
  const written = code.callee;
  if (written.is === "group" && written.isElement) return prepareChosenCall(code, written.parts, scope, run);
  const of = written.is === "member" ? await evaluate(written.of, scope, run) : undefined;
  const found =
    of && written.is === "member" ? await valueOfMember(of, written, scope, run) : await evaluate(written, scope, run);
  const given = await evaluateItems(code.args, scope, run);
  if (isExtension(found) && of?.is !== "class") given.args.unshift(of ?? scope.get("this") ?? opaque());
  const callee = found.is === "function" ? overloadFor(found, given) : found;
  const isValueCalled = callee.is === "builder" || callee.is === "router" || (!of && written.is !== "name");
  const line = "line" in written && written.is === "member" ? written.line : code.line;
  const call: Call = {
    ...given,
    name: isValueCalled ? "" : nameOf(written),
    receiver: isValueCalled ? callee : of,
    outside: callee.is === "opaque" ? callee.outside : undefined,
    code,
    scope,
    place: { path: scope.path, line, end: code.end },
    run,
  };
  return { call, callee };
}

/** A table of routes is registered with `router[route.method](…)`. A method that is not known may be any. */
async function prepareChosenCall(
  code: CallCode,
  parts: Code[],
  scope: Scope,
  run: Run,
): Promise<{ call: Call; callee: Value }> {
  const [of, key] = await evaluateAll(parts, scope, run);
  const callee = opaque();
  const chosen = of?.is === "router" ? { name: knownText(key) ?? "all", receiver: of } : { name: "", receiver: callee };
  const place = { path: scope.path, line: code.line, end: code.end };
  return { call: { ...(await evaluateItems(code.args, scope, run)), ...chosen, code, scope, place, run }, callee };
}

const nameOf = (code: Code) => (code.is === "name" || code.is === "member" ? code.name : "");

export async function evaluateCall(code: CallCode, scope: Scope, run: Run): Promise<Value> {
  const { call, callee } = await prepareCall(code, scope, run);
  const { receiver, name, args, named, outside } = call;
  if (isSuper(code.callee)) return callBaseConstructor(call);
  if (outside === "require") return required(call);
  if (receiver?.is === "builder" && callee.is !== "function") return (await receiver.onCall(call)) ?? receiver;
  // A call of an alias converts a value to that type.
  if (callee.is === "class" && callee.code.alias && args[0]) return args[0];
  if (callee.is === "class") return construct(callee, call);
  if (callee.is === "function" && joinsAnyParts(callee)) return joinedPath(args);
  if (callee.is === "function" && (await run.shouldEnter(callee, call))) return run.enter(callee, call);

  const result =
    callee.is === "function" && callee.code.body.length > 0
      ? undefined
      : ((await run.offer(call)) ?? (await standardResult(call)));
  if (result) return result;
  await run.passOver(call, callee);
  const returned = callee.is === "function" && callee.code.returns;
  const unknown: Opaque = { ...opaque(name), given: [...(receiver ? [receiver] : []), ...args, ...named.values()] };
  if (outside !== undefined) unknown.outside = `${outside}()`;
  // A method that a class leaves to its subclasses gives what only they know.
  if (receiver?.is === "instance" && (callee.is === "function" ? callee.code.body.length === 0 : !outside))
    unknown.isGiven = true;
  if (callee.is === "function") unknown.madeBy = callee;
  if (returned) unknown.type = { type: returned, path: callee.scope.path };
  return unknown;
}

/** A project's own `combineUrl(...parts)` loops and trims in ways that cannot be followed, so it goes by its name. */
function joinsAnyParts({ code: { name = "", parameters } }: Closure): boolean {
  return parameters[0]?.rest === "list" && /^(?:combine|join|concat)_?(?:ur[il]|path)s?$/i.test(name);
}

function isSuper(callee: Code): boolean {
  const isInit = callee.is === "member" && /^(?:__init__|__construct)$/.test(callee.name);
  const start = isInit ? callee.of : callee;
  return start.is === "name" && start.name === "super";
}

async function callBaseConstructor({ scope, args, named, run }: Call): Promise<Value> {
  const [holder, self] = [scope.method?.holder, scope.get("this")];
  const maker = holder && self && constructorIn((await lineageOf(holder, run)).slice(1), self);
  return maker ? run.invoke(maker, args, named) : opaque();
}

/** A class that extends a framework's router is taken to pass its arguments on. */
async function construct(of: Class, call: Call): Promise<Value> {
  const { run, args, named } = call;
  for (const base of await lineageOf(of, run)) {
    if (base.is !== "opaque") continue;
    const made = await run.offer({ ...call, name: base.name, outside: base.outside, receiver: undefined });
    if (made?.is !== "router") continue;
    if (await makesOwnPrefix(of, run)) made.prefix = holeFor("prefix");
    return made;
  }
  const instance: Value = { is: "instance", of, fields: new Map(named), construction: { args, named } };
  const maker = constructorIn(await lineageOf(of, run), instance);
  if (maker && (await run.shouldEnter(maker, call))) {
    instance.construction = undefined;
    await run.enter(maker, call);
  }
  return instance;
}

/** Whether a router's constructor gives its base another prefix than the one that it was given. */
async function makesOwnPrefix(of: Class, run: Run): Promise<boolean> {
  const body = constructorIn(await lineageOf(of, run), opaque())?.code.body ?? [];
  const calls = allIn(body).filter((one) => one.is === "call" && isSuper(one.callee));
  return allIn(calls)
    .flatMap((one) => (one.is === "call" ? one.args : one.is === "table" ? one.items : []))
    .some(({ name = "", value }) => /^(?:url_)?prefix$/.test(name) && nameOf(value) !== name);
}

/** A file of the repository stands for its default export, or else for its names, which are found as they are used. */
async function required({ args: [spelling], scope, run }: Call): Promise<Value> {
  const name = knownText(spelling);
  if (name === undefined) return opaque();
  const path = await run.sources.moduleOf(scope.path, name);
  if (path === undefined) return { ...opaque(name), outside: name };
  const assigned = await (await run.module(path))?.variable("default");
  return assigned ?? (await exportOf(path, "default", run)) ?? opaque(name);
}
