import { methodCalled, methodIn } from "../../methods.ts";
import { fromBraces } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type RouteEntry, type Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { functionsOf } from "../../running/starts.ts";
import { textOf, textsOf } from "../../running/texts.ts";
import { type Closure, eachOf, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { isLive, liveRoutersOf } from "../unplaced-routers.ts";
import { handlerIn, rustRoute } from "./rust-handlers.ts";

/** A name that is imported with `*` comes without its crate. */
const IN_WEB = /^(?:(?:paperclip\.actix|actix_web|apistos|ntex)\.)?web\.(\w+)$/;
const MAKES_APP = /^(?:(?:actix_web|ntex\.web)\.)?App\.new$/;
const MAKES_GROUP = /^(?:actix_web\.(?:web\.)?(?:Scope|Resource)\.new|utoipa_actix_web\.(?:scope\.)?scope)$/;
/** The settings of a router: the methods that its guards let through, and a resource's paths. */
const METHODS = "methods";
const PATHS = "paths";
/** The setting of a router that stands for one `web::get().to(handler)`. */
const IS_ONE_ROUTE = "#isOneRoute";

/** For each run, the functions with attributes in the files that name actix. */
const marked = new WeakMap<RouteRun, Closure[]>();

/** `{tail}*` is the older way to take the rest of the path. */
const pathOf = (written: string) => fromBraces(written).replace(/\}\*$/, "*}");

/** The methods in a guard such as `guard::Any(guard::Get()).or(guard::Post())`. */
function guardedBy(guard: Value): string[] {
  if (guard.is !== "opaque" || /\.Not\(\)$/.test(guard.outside ?? "")) return [];
  const method = methodCalled(/guard\.(\w+)\(\)$/.exec(guard.outside ?? "")?.[1] ?? "");
  return method && method !== ANY ? [method] : (guard.given?.flatMap(guardedBy) ?? []);
}

function allow(router: Router, methods: string[]): void {
  if (methods.length === 0) return;
  router.settings.set(METHODS, { is: "list", items: methods.map((text) => ({ is: "text", text })) });
  for (const route of router.routes) if (route.methods.includes(ANY)) route.methods = methods;
}

function methodsOf(...routers: Router[]): string[] {
  const allowed = routers.map(({ settings }) => settings.get(METHODS)).find(Boolean);
  return allowed ? eachOf(allowed).map(methodIn) : [ANY];
}

/** The routes of `#[get("/users")]`, or of `#[route("/users", method = "GET", method = "PUT")]`. */
async function routesByMarks(handler: Closure, run: RouteRun): Promise<RouteEntry[]> {
  const marks = await run.marksOf(handler.code.marks, handler);
  return marks.flatMap((mark) => {
    const listed = mark.code.args.flatMap(({ name, value }) =>
      name === "method" && value.is === "literal" ? value.text : [],
    );
    const methods = mark.name === "route" ? listed : [methodCalled(mark.name) ?? []].flat();
    const isOwn = /^(?:\w*actix\w*\.|\w+$)/.test(mark.outside ?? "") && mark.args.length > 0;
    return isOwn && methods.length > 0 ? rustRoute(methods, pathOf(textOf(mark.args[0])), handler, mark) : [];
  });
}

async function addServices(router: Router, given: Value | undefined, run: RouteRun): Promise<void> {
  const isListed = given?.is === "opaque" && given.outside === "services!()";
  for (const service of isListed ? (given.given ?? []) : eachOf(given)) {
    if (service.is === "router") run.mount(router, "", service);
    if (service.is === "function") for (const route of await routesByMarks(service, run)) run.route(router, route);
  }
}

/** An application or a scope is given a path with each route, and a resource has its own. */
function addRoute(router: Router, { args }: Call, run: RouteRun): void {
  const paths = eachOf(args.length > 1 ? args[0] : router.settings.get(PATHS)).flatMap(textsOf);
  for (const one of eachOf(args.at(-1)).filter((value) => value.is === "router")) {
    for (const route of one.routes) {
      for (const path of paths) run.route(router, { ...route, methods: methodsOf(one, router), path: pathOf(path) });
    }
  }
}

function make(kind: string, call: Call, run: RouteRun): Router | undefined {
  const { args, place } = call;
  const [first] = args;
  if (kind === "scope") return run.router(actix, place, { prefix: pathOf(textOf(first)) });
  const method = methodCalled(kind);
  if (!method && !/^(?:resource|route|method|to)$/.test(kind)) return undefined;
  const router = run.router(actix, place);
  router.settings.set(kind === "resource" ? PATHS : IS_ONE_ROUTE, first ?? router);
  if (method) allow(router, [method]);
  if (kind === "method" && first) allow(router, [methodIn(first)]);
  if (kind === "to") run.route(router, rustRoute([ANY], "", handlerIn(first), call));
  return router;
}

export const actix: Framework = {
  name: "actix-web",
  files: /\.rs$/,
  sign: /\bServiceConfig\b|\bweb::(?:scope|resource|get|post|put|patch|delete)\b|\.(?:service|configure)\(|#\[(?:actix_web::)?(?:get|post|put|patch|delete|head|options|route)\(/,

  async onCall(call, run) {
    const { outside = "", receiver, place } = call;
    if (MAKES_APP.test(outside)) return run.router(actix, place, { isApp: true });
    if (MAKES_GROUP.test(outside)) return make(outside.includes("Resource") ? "resource" : "scope", call, run);
    const type =
      receiver?.is === "opaque" ? /(?:^|\.)(ServiceConfig|Scope|App)$/.exec(receiver.type?.type.name ?? "") : null;
    if (type && /^(?:service|route|configure)$/.test(call.name))
      return actix.onRouter?.(run.router(actix, place, { isApp: type[1] === "App" }), call, run);
    const imports = /^\w+$/.test(outside) ? (await run.sources.factsOf(place.path))?.imports : undefined;
    const isFromWeb = imports?.some(({ module, all }) => all && module === "actix_web.web");
    return make(isFromWeb ? outside : (IN_WEB.exec(outside)?.[1] ?? ""), call, run);
  },

  async onRouter(router, call, run) {
    const { name, args, place } = call;
    const [first] = args;
    const own = methodCalled(name);
    if (name === "service") await addServices(router, first, run);
    if (name === "route") addRoute(router, call, run);
    if (name === "guard") allow(router, args.flatMap(guardedBy));
    if (name === "method") allow(router, args.map(methodIn));
    if (name === "configure" && first?.is === "function") await run.invoke(first, [router], undefined, place);
    if (name !== "to" && !own) return router;
    const paths = router.settings.get(PATHS);
    for (const path of paths ? eachOf(paths).flatMap(textsOf) : [""]) {
      run.route(router, rustRoute(own ? [own] : methodsOf(router), pathOf(path), handlerIn(first), call));
    }
    return router;
  },

  async onFile(module, run) {
    const isOwn = /\bactix/.test(await run.sources.textOf(module.path));
    for (const handler of isOwn ? await functionsOf(module) : []) {
      if (handler.code.marks?.length) marked.set(run, [...(marked.get(run) ?? []), handler]);
    }
  },

  /** A handler with a route of its own that nothing was seen to register may lie in any scope. */
  async onEnd(run) {
    const routers = liveRoutersOf(actix, run);
    for (const router of routers) if (router.settings.has(IS_ONE_ROUTE)) router.routes = [];
    const keyOf = ({ place }: RouteEntry) => `${place.line} ${place.path}`;
    const registered = new Set(
      routers.flatMap(({ routes }) => routes.filter((route) => isLive(route, run)).map(keyOf)),
    );
    for (const handler of marked.get(run) ?? []) {
      for (const route of await routesByMarks(handler, run)) {
        if (!registered.has(keyOf(route))) run.route(run.router(actix, route.place), route);
      }
    }
  },
};
