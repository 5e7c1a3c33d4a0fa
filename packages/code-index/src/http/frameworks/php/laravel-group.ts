import { singularize } from "inflection";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Router } from "../../router.ts";
import type { Call, Place } from "../../running/call.ts";
import { placeOf } from "../../running/starts.ts";
import { knownText, textOf, textsOf } from "../../running/texts.ts";
import { builder, type Closure, eachOf, entryOf, text, type Value } from "../../running/values.ts";
import { describeLaravelHandler } from "./laravel-handlers.ts";
import { classCalled, methodOf } from "./php-classes.ts";

/** What the groups around a route have set. */
export interface Group {
  router: Router;
  prefix: string;
  namespace: string;
  /** What the names of its routes begin with. */
  name: string;
  controller?: Value;
}

/** By the method that registers a kind of resource. */
const ACTIONS_OF_KIND: Record<string, string[]> = {
  resource: ["index", "create", "store", "show", "edit", "update", "destroy"],
  apiResource: ["index", "store", "show", "update", "destroy"],
  singleton: ["show", "edit", "update"],
  apiSingleton: ["show", "update"],
};
const RESOURCE_ROUTES: [action: string, methods: string[], isOfMember: boolean, end: string][] = [
  ["index", ["GET"], false, ""],
  ["create", ["GET"], false, "create"],
  ["store", ["POST"], false, ""],
  ["show", ["GET"], true, ""],
  ["edit", ["GET"], true, "edit"],
  ["update", ["PUT", "PATCH"], true, ""],
  ["destroy", ["DELETE"], true, ""],
];

export const isResourceKind = (name: string): boolean => Object.hasOwn(ACTIONS_OF_KIND, name);

function qualified(namespace: string, name: string): string {
  return name.startsWith("\\") || namespace === "" ? name : `${namespace}\\${name}`;
}

export function withAttribute(group: Group, name: string, value: Value | undefined): Group {
  if (name === "prefix") return { ...group, prefix: joinPaths(group.prefix, textOf(value)) };
  if (name === "name" || name === "as") return { ...group, name: group.name + textOf(value) };
  if (name === "controller") return { ...group, controller: value };
  const namespace = name === "namespace" ? knownText(value) : undefined;
  return namespace ? { ...group, namespace: qualified(group.namespace, namespace) } : group;
}

async function actionOf(controller: Value | undefined, name: string | undefined, group: Group, run: RouteRun) {
  if (controller?.is !== "text") return methodOf(controller, name, run);
  const written = qualified(group.namespace, controller.text);
  return methodOf(await classCalled(written, group.router.place.path, run), name, run);
}

/** An action is a function, a class, `[Class, "method"]`, `"Class@method"`, or a method of the group's controller. */
export async function handlerOf(given: Value | undefined, group: Group, run: RouteRun): Promise<Closure | undefined> {
  const action = entryOf(given, "uses") ?? given;
  if (action?.is === "function") return action;
  if (action?.is === "list") {
    const [controller, method] = action.items;
    return actionOf(controller, method && textOf(method), { ...group, namespace: "" }, run);
  }
  if (action?.is !== "text") return methodOf(action, undefined, run);
  const [first = "", second] = action.text.split("@");
  if (second === undefined && group.controller) return actionOf(group.controller, first, group, run);
  return actionOf(text(first), second, group, run);
}

/** Optional parameters stand at the end, and each gives one more path. `{post:slug}` only names a column. */
function pathsOf(written: string): string[] {
  const path = written.replace(/\{(\w+):\w+(\??)\}/g, "{$1$2}").replace(/\/$/, "");
  const shorter = path.replace(/\/?\{\w+\?\}$/, "");
  return [...(shorter === path ? [] : pathsOf(shorter)), path.replaceAll("?}", "}")];
}

interface Registration {
  methods: string[];
  path: string;
  name?: string;
  handler?: Closure;
  place: Place;
}

/** Gives the route, on which `where` may still let a parameter take the rest of the path. */
export function addRoute(group: Group, registration: Registration, run: RouteRun): Value {
  const { methods, path, handler, place } = registration;
  const entries = pathsOf(joinPaths(group.prefix, path)).map((one) =>
    run.route(group.router, {
      methods,
      path: one,
      name: registration.name && group.name + registration.name,
      place,
      handler: handler?.code.name ? placeOf(handler) : undefined,
      describe: (whole) => (handler ? describeLaravelHandler(handler, methods, whole, run) : {}),
    }),
  );
  return builder(({ name, args: [first, second] }) => {
    if (name === "name") for (const entry of entries) entry.name = (entry.name ?? group.name) + textOf(first);
    if (name === "prefix") for (const entry of entries) entry.path = joinPaths(textOf(first), entry.path);
    if (name !== "where") return undefined;
    const rules = first?.is === "table" ? first.entries : new Map([[textOf(first), second]]);
    for (const [parameter, rule] of rules) {
      if (!/\.[*+]\)?\$?$/.test(textOf(rule))) continue;
      for (const entry of entries) entry.path = entry.path.replace(`{${parameter}}`, `{${parameter}*}`);
    }
    return undefined;
  });
}

/** `photos.comments` lies at `photos/{photo}/comments`, and a name may begin with a prefix. */
function resourcePaths(written: string, isSingleton: boolean, options: Map<string, Value>) {
  const prefix = written.slice(0, written.lastIndexOf("/") + 1);
  const names = written.slice(prefix.length).split(".");
  const members = names.map((name) => {
    const parameter = textOf(entryOf(options.get("parameters"), name), singularize(name));
    return `${name}/{${parameter.replaceAll("-", "_")}}`;
  });
  const collection = joinPaths(prefix, ...members.slice(0, -1), ...names.slice(-1));
  const member = joinPaths(prefix, ...(options.has("shallow") ? members.slice(-1) : members));
  return { collection, member: isSingleton ? collection : member };
}

function resourceRouteName(written: string, action: string, isOfMember: boolean, options: Map<string, Value>): string {
  const names = options.get("names");
  const own = written.slice(written.lastIndexOf("/") + 1);
  const base = isOfMember && options.has("shallow") ? own.slice(own.lastIndexOf(".") + 1) : own;
  return knownText(entryOf(names, action)) ?? `${knownText(eachOf(names)[0]) ?? base}.${action}`;
}

function actionsOf(kind: string, options: Map<string, Value>): string[] {
  const listed = (name: string) => eachOf(options.get(name)).flatMap(textsOf);
  const making = kind.startsWith("api") ? ["store"] : ["create", "store"];
  const actions = [
    ...(ACTIONS_OF_KIND[kind] ?? []),
    ...(options.has("creatable") ? [...making, "destroy"] : []),
    ...(options.has("destroyable") ? ["destroy"] : []),
  ];
  const wanted = options.has("only") ? listed("only") : actions;
  return wanted.filter((action) => !listed("except").includes(action));
}

/** Gives the resource, whose routes are made anew whenever a call such as `only` changes it. */
export async function addResource(outer: Group, { name: kind, args, place }: Call, run: RouteRun): Promise<Value> {
  const [name, controller, given] = args;
  const group = { ...outer, router: run.group(outer.router, "", place) };
  const options = new Map(given?.is === "table" ? given.entries : []);
  async function register(): Promise<void> {
    const { collection, member } = resourcePaths(textOf(name), /singleton/i.test(kind), options);
    group.router.routes = [];
    for (const [action, methods, isOfMember, end] of RESOURCE_ROUTES) {
      if (!actionsOf(kind, options).includes(action)) continue;
      const handler = await actionOf(controller, action, group, run);
      const path = joinPaths(isOfMember ? member : collection, end);
      addRoute(
        group,
        { methods, path, name: resourceRouteName(textOf(name), action, isOfMember, options), handler, place },
        run,
      );
    }
  }
  await register();
  return builder(async (next) => {
    const [first, second] = next.args;
    if (next.name === "parameter" && second)
      options.set("parameters", { is: "table", entries: new Map([[textOf(first), second]]) });
    else options.set(next.name, first?.is === "table" ? first : { is: "list", items: next.args });
    await register();
    return undefined;
  });
}
