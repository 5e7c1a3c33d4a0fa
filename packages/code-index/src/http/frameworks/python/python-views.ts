import { allIn, dottedName } from "../../../languages/sketch/code.ts";
import { type Declared, type DeclaredParameter, METHODS } from "../../router.ts";
import { methodsOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import type { Class, Closure, Value } from "../../running/values.ts";
import { layersOf } from "../../running/wrappers.ts";

const CONVERTER = /<(?:(\w+)(?:\([^()]*\))?:)?(\w+)>/g;
const QUERY = /^(?:self\.)?request\.(?:args|GET|query_params)$/;
const BODY = /^(?:self\.)?request\.(?:json|data|get_json\(\)|form|POST)$/;

/** `/users/{id}/{rest*}` for `/users/<int:id>/<path:rest>`. */
export const fromAngles = (path: string): string =>
  path.replace(CONVERTER, (_, converter, name) => `{${name}${converter === "path" ? "*" : ""}}`);

/** The parameters whose converters say that they are no plain texts. */
export function typedParametersIn(rule: string, path: string): DeclaredParameter[] {
  return [...rule.matchAll(CONVERTER)].flatMap(([, converter = "", name = ""]): DeclaredParameter[] => {
    const type = { name: converter === "uuid" ? "UUID" : converter, line: 0 };
    return /^(?:int|float|uuid)$/.test(converter) ? [{ name, in: "path", type: { type, path } }] : [];
  });
}

/** A variable takes a call's name, so it is also known by the class that it was called on. */
const isAsView = (value: Value) =>
  value.is === "opaque" &&
  (value.name === "as_view" || value.given?.[0]?.is === "class" || value.outside?.endsWith(".as_view()"));

/** A view's function or class, also behind `as_view()` and wrappers such as `login_required(…)`. */
export function viewIn(value: Value | undefined): Closure | Class | undefined {
  const layers = layersOf(value);
  const made = layers.find(isAsView);
  if (value?.is === "function" && !made) return value;
  // What `as_view` is given are options, such as a form's class.
  const candidates = made ? layersOf(made).slice(1, 2) : layers;
  const views = candidates.map((one) => (one.is === "instance" ? one.of : one));
  return views.filter((one) => one.is === "function" || one.is === "class").at(-1);
}

/** The methods of a class by their names, the nearest of each. */
export async function methodsByName(view: Class, run: Run): Promise<Map<string | undefined, Closure>> {
  return new Map((await methodsOf(view, run)).reverse().map((method) => [method.code.name, method]));
}

/** The HTTP methods that a class answers with a method of that name. */
export async function handlersOf(view: Class, run: Run): Promise<Map<string, Closure>> {
  const own = await methodsByName(view, run);
  const handlers = new Map<string, Closure>();
  for (const method of METHODS) {
    const handler = own.get(method.toLowerCase());
    if (handler) handlers.set(method, handler);
  }
  return handlers;
}

/** The keys that a handler reads from a part of its request, also by way of a variable. */
function keysRead(source: RegExp, { code }: Closure): string[] {
  const all = allIn(code.body);
  const isSource = (part: (typeof all)[number] | undefined) =>
    part && source.test((part.is === "call" ? `${dottedName(part.callee)}()` : dottedName(part)) ?? "");
  const aliases = all.flatMap((part) => (part.is === "assign" && isSource(part.value) ? part.target.name : []));
  const keys = new Map(all.flatMap((part) => (part.is === "call" ? [[part.callee, part.args[0]?.value]] : [])));
  const names = all.flatMap((part) => {
    if (part.is !== "member" || !(isSource(part.of) || aliases.includes(dottedName(part.of) ?? ""))) return [];
    if (!keys.has(part)) return part.name;
    const key = keys.get(part);
    return /^get(?:list)?$/.test(part.name) && key?.is === "literal" ? key.text : [];
  });
  return [...new Set(names)];
}

/** What a view of Flask or Django says of itself and reads of its request. */
export function describeView(view: Closure | Class | undefined, inPath: DeclaredParameter[]): Declared {
  const handler = view?.is === "function" ? view : undefined;
  const query = handler ? keysRead(QUERY, handler) : [];
  const fields = (handler ? keysRead(BODY, handler) : []).map((name) => ({ name }));
  const isForm = handler && keysRead(/\.(?:form|POST)$/, handler).length > 0;
  return {
    description: view?.code.doc ?? handler?.holder?.code.doc,
    parameters: [...inPath, ...query.map((name): DeclaredParameter => ({ name, in: "query" }))],
    mayTakeMore: true,
    body: fields.length > 0 ? { fields, media: isForm ? "application/x-www-form-urlencoded" : undefined } : undefined,
  };
}
