import type { RouteRun } from "../../route-run.ts";
import { ANY, type Router } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { memberOf } from "../../running/members.ts";
import { placeOf } from "../../running/starts.ts";
import { hasHole, textOf, textsOf } from "../../running/texts.ts";
import { type Class, type Closure, eachOf, opaque, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { describeFlask } from "./flask-handlers.ts";
import { fromAngles, handlersOf, methodsByName, viewIn } from "./python-views.ts";

const FROM_FLASK = /^(?:flask\w*|quart|apiflask)\.(?:\w+\.)?(\w+)$/;
const SHORTHAND = /^(?:get|post|put|patch|delete)$/;

const isSet = (value: Value | undefined) => value !== undefined && !(value.is === "text" && value.kind === "null");
const prefixIn = (value: Value | undefined) => fromAngles(textOf(value));

function methodsIn(value: Value | undefined): string[] | undefined {
  const written = isSet(value) ? eachOf(value).flatMap(textsOf) : undefined;
  return written?.map((one) => (hasHole(one) ? ANY : one.toUpperCase()));
}

/** A `MethodView` or a `Resource` answers with the methods that it has, and a plain `View` with `dispatch_request`. */
async function answersOf(
  view: Closure | Class | undefined,
  given: string[] | undefined,
  run: RouteRun,
): Promise<[string, Closure | Class | undefined][]> {
  if (view?.is !== "class") return (given ?? ["GET"]).map((method) => [method, view]);
  const handlers = await handlersOf(view, run);
  const methods = given ?? methodsIn(await memberOf(view, "methods", run));
  if (handlers.size > 0)
    return [...handlers].filter(([method]) => !methods || methods.includes(method) || methods.includes(ANY));
  const dispatch = (await methodsByName(view, run)).get("dispatch_request");
  return (methods ?? [dispatch ? "GET" : ANY]).map((method) => [method, dispatch ?? view]);
}

async function addRoutes(
  router: Router,
  rules: (Value | undefined)[],
  target: Value | undefined,
  call: Call,
  run: RouteRun,
): Promise<void> {
  const given = SHORTHAND.test(call.name) ? [call.name.toUpperCase()] : methodsIn(call.named.get("methods"));
  for (const [method, view] of await answersOf(viewIn(target), given, run)) {
    for (const rule of rules.flatMap(textsOf)) {
      run.route(router, {
        methods: [method],
        path: fromAngles(rule),
        place: call.place,
        handler: view && placeOf(view),
        describe: () => describeFlask(view, rule, call.place.path, run),
        isGuess: router.settings.has("guessed"),
      });
    }
  }
}

/** A namespace of Flask-RESTX stands at its name unless it has a path. */
function namespaceOf(call: Call, run: RouteRun): Router {
  const path = argumentOf(call, 2, "path");
  const prefix = isSet(path) ? prefixIn(path) : `/${textOf(argumentOf(call, 0, "name"))}`;
  return run.router(flask, call.place, { prefix });
}

function mount(parent: Value | undefined, child: Value | undefined, prefix: Value | undefined, run: RouteRun): void {
  for (const inner of eachOf(child)) {
    if (parent?.is !== "router" || inner.is !== "router") continue;
    const given = isSet(prefix) ? prefix : inner.settings.get("url_prefix");
    run.mount(parent, prefixIn(given), inner, { replacesPrefix: isSet(given) });
  }
}

/** Werkzeug serves each application of a table under its key. */
function dispatcherOf(call: Call, run: RouteRun): Router {
  const dispatcher = run.router(flask, call.place, { isApp: true });
  const mounts = argumentOf(call, 1, "mounts");
  for (const [path, app] of mounts?.is === "table" ? mounts.entries : []) {
    if (app.is === "router") run.mount(dispatcher, path, app);
    else run.handOver(dispatcher, path, call.place);
  }
  return dispatcher;
}

/** In a file that imports Flask, `@anything.route` is taken for a route even where that object cannot be followed. */
async function routerOf({ receiver, name, outside, place }: Call, run: RouteRun): Promise<Value | undefined> {
  if (outside?.startsWith("flask.current_app.")) return run.router(flask, place, { isApp: true });
  if (receiver?.is !== "opaque" || name !== "route") return receiver;
  const imports = (await run.sources.factsOf(place.path))?.imports ?? [];
  if (!imports.some(({ module }) => module.startsWith("flask"))) return undefined;
  const router = run.router(flask, place);
  router.settings.set("guessed", receiver);
  return router;
}

export const flask: Framework = {
  name: "Flask",
  files: /\.py$/,
  sign: /\b(?:(?:API)?Flask|Quart|(?:API)?Blueprint|Api|DispatcherMiddleware)\(|\bflask_rest(?:x|plus)\b|\.(?:register_blueprint|add_url_rule|add_resource|add_namespace)\(|@[\w.]+\.(?:route|get|post|put|patch|delete)\(/,

  onCall(call, run) {
    const { outside = "", place, receiver, name } = call;
    if (/^werkzeug\..*\.DispatcherMiddleware$/.test(outside)) return dispatcherOf(call, run);
    const [, made = ""] = FROM_FLASK.exec(outside) ?? [];
    if (/^(?:(?:API)?Flask|Quart|OpenAPI)$/.test(made)) return run.router(flask, place, { isApp: true });
    if (/^(?:API)?Blueprint$/.test(made))
      return run.router(flask, place, { prefix: prefixIn(argumentOf(call, 5, "url_prefix")) });
    if (made === "Namespace" && outside.startsWith("flask_rest")) return namespaceOf(call, run);
    if (made === "Api") {
      const api = run.router(flask, place, { prefix: prefixIn(call.named.get("prefix")) });
      mount(argumentOf(call, 0, "app"), api, undefined, run);
      return api;
    }
    // Only an application or a blueprint has these methods, so its maker need not be known.
    if (receiver?.is !== "opaque" || !/^(?:register_blueprint|add_url_rule)$/.test(name)) return undefined;
    return flask.onRouter?.(run.router(flask, place, { isApp: /^(?:current_)?app$/.test(receiver.name) }), call, run);
  },

  async onRouter(router, call, run) {
    const { name, args, named } = call;
    const [first] = args;
    if (name === "register_blueprint" || name === "register_api")
      mount(router, argumentOf(call, 0, "blueprint"), named.get("url_prefix"), run);
    if (name === "add_namespace") mount(router, first, argumentOf(call, 1, "path"), run);
    if (name === "init_app") mount(argumentOf(call, 0, "app"), router, undefined, run);
    if (name === "namespace") return run.mount(router, "", namespaceOf(call, run));
    if (name === "add_resource") await addRoutes(router, args.slice(1), first, call, run);
    if (name === "add_url_rule")
      await addRoutes(router, [argumentOf(call, 0, "rule")], argumentOf(call, 2, "view_func"), call, run);
    return opaque(name);
  },

  async onDeclared(view, marks, run) {
    for (const mark of marks) {
      const { name, args } = mark;
      if (!SHORTHAND.test(name) && name !== "route" && name !== "resource") continue;
      const router = await routerOf(mark, run);
      if (router?.is !== "router" || router.framework !== flask.name) continue;
      await addRoutes(router, view.is === "class" ? args : [argumentOf(mark, 0, "rule")], view, mark, run);
    }
  },
};
