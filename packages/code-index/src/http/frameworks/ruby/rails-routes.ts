import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { evaluate } from "../../running/evaluate.ts";
import { placeOf } from "../../running/starts.ts";
import { textsOf } from "../../running/texts.ts";
import { eachOf, text, type Value } from "../../running/values.ts";
import { actionOf, describeAction } from "./rails-handlers.ts";
import {
  atLevel,
  isNil,
  type Level,
  type Mapping,
  type Options,
  optionOf,
  ownPathIn,
  pathsOf,
  routeName,
  segmentFor,
} from "./rails-mapping.ts";

const RESOURCE_ACTIONS: [action: string, level: Level, methods: string[]][] = [
  ["index", "collection", ["GET"]],
  ["create", "collection", ["POST"]],
  ["new", "new", ["GET"]],
  ["edit", "member", ["GET"]],
  ["show", "member", ["GET"]],
  ["update", "member", ["PATCH", "PUT"]],
  ["destroy", "member", ["DELETE"]],
];
export const LEVELS: Level[] = ["member", "collection", "new", "nested"];

interface Target {
  methods: string[];
  path: string;
  name?: string;
  controller?: string;
  action?: string;
}

export const namesIn = (value: Value | undefined): string[] => eachOf(value).flatMap(textsOf);

export async function addRoute(mapping: Mapping, target: Target, { place }: Call, run: RouteRun): Promise<void> {
  const { methods, controller, action } = target;
  const whole = controller?.startsWith("/") ? controller : joinPaths(mapping.module, controller ?? "");
  const handler = controller && action ? await actionOf(whole, action, place.path, run) : undefined;
  for (const path of pathsOf(target.path)) {
    run.route(mapping.router, {
      methods,
      path,
      name: target.name,
      takesExtension: true,
      place,
      handler: handler && placeOf(handler),
      describe: (wholePath) => (handler ? describeAction(handler, methods, wholePath, run) : {}),
    });
  }
}

/** The routes of a resource itself. `own` are the options of its call. */
export async function addResourceRoutes(mapping: Mapping, own: Options, call: Call, run: RouteRun): Promise<void> {
  const options = own.has("only") || own.has("except") ? own : mapping.options;
  const isWanted = (action: string) => {
    if (namesIn(options.get("except")).includes(action)) return false;
    if (options.has("only")) return namesIn(options.get("only")).includes(action);
    return !mapping.isApiOnly || (action !== "new" && action !== "edit");
  };
  const controller = optionOf(mapping.options, "controller");
  for (const [action, level, methods] of RESOURCE_ACTIONS) {
    if (!isWanted(action) || (action === "index" && mapping.resource?.isSingular)) continue;
    const inner = atLevel(mapping, level);
    const name = routeName(inner, action === "edit" ? action : "");
    const path = joinPaths(inner.path, action === "edit" ? segmentFor(mapping, action) : "");
    await addRoute(mapping, { methods, path, name, controller, action }, call, run);
  }
}

/** `to` wins over the other options, and they over what the path itself says. */
function controllerAndAction(written: string, options: Options): Pick<Target, "controller" | "action"> {
  const [to, controller] = [options.get("to"), optionOf(options, "controller")];
  const action = optionOf(options, "action");
  // A redirect or a Rack application.
  if (to && to.is !== "text") return {};
  const [first, second] = to?.text.split("#") ?? [];
  if (second !== undefined) return { controller: first || controller, action: second };
  if (first || action) return { controller, action: first || action };
  const parts = written.replace("(.:format)", "").replaceAll("-", "_").split("/").filter(Boolean);
  if (!parts.every((part) => /^\w+$/.test(part))) return {};
  return { controller: parts.slice(0, -1).join("/") || controller, action: parts.at(-1) };
}

function mappingOfRoute(outer: Mapping, on: string | undefined): Mapping {
  const level = LEVELS.find((one) => one === on);
  if (level) return atLevel(outer, level);
  return outer.level === "resources" ? atLevel(outer, "nested") : outer;
}

/** `get "login" => "sessions#new"` is short for `get "login", to: "sessions#new"`. */
async function withPathFirst(call: Call): Promise<Call> {
  const [first, ...others] = call.code.args;
  const [path] = call.named.keys();
  if (first?.name === undefined || path === undefined) return call;
  // An option may have the same name as the path, and has then taken its place.
  const isTaken = others.some(({ name }) => name === path);
  const named = new Map([...call.named].slice(isTaken ? 0 : 1));
  named.set("to", await evaluate(first.value, call.scope, call.run));
  return { ...call, args: [text(path)], named };
}

const methodsIn = (verbs: string[]) => verbs.map((verb) => (/^(?!all$)\w+$/.test(verb) ? verb.toUpperCase() : ANY));

/** For `match`, and for `get` and its like. */
export async function addMatch(outer: Mapping, call: Call, run: RouteRun): Promise<void> {
  const { name: verb, args, named, code } = await withPathFirst(call);
  const mapping = mappingOfRoute(outer, optionOf(named, "on"));
  const options = new Map([...mapping.options, ...named]);
  const methods = methodsIn(verb === "match" ? namesIn(options.get("via")) : [verb]);
  const [first] = code.args;
  const isSymbol = first?.name === undefined && first?.value.is === "literal" && first.value.isSymbol;
  const isOfResource = mapping.level !== undefined && mapping.level !== "nested";
  for (const written of args.filter(({ is }) => is !== "function").flatMap(textsOf)) {
    const isStandard = isOfResource && /^(?:index|create|new|show|update|destroy)$/.test(written);
    const ownSegment = isStandard ? "" : segmentFor(mapping, written);
    const path = joinPaths(mapping.path, ownPathIn(named) ?? (isSymbol ? ownSegment : written));
    const ownName = optionOf(named, "as") ?? (isStandard ? "" : written);
    const hasName = /^[\w/-]*$/.test(ownName) && !isNil(named.get("as"));
    const name = hasName ? routeName(mapping, ownName) : undefined;
    await addRoute(mapping, { methods, path, name, ...controllerAndAction(written, options) }, call, run);
  }
}

export async function addRoot(outer: Mapping, call: Call, run: RouteRun): Promise<void> {
  const { path, options: inherited } = outer.level === "resources" ? atLevel(outer, "collection") : outer;
  const options = new Map([...inherited, ...call.named]);
  if (call.args[0]) options.set("to", call.args[0]);
  const methods = methodsIn(namesIn(options.get("via") ?? text("get")));
  const name = routeName(outer, optionOf(call.named, "as") ?? "root");
  await addRoute(outer, { methods, path, name, ...controllerAndAction("", options) }, call, run);
}
