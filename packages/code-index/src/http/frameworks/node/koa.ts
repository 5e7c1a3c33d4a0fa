import type { RouteRun } from "../../route-run.ts";
import type { Declared, Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { type Closure, eachOf, entryOf, opaque, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { describeNodeHandler } from "./node-handlers.ts";
import { functionIn, methodOf, methodsIn, ownPath, pathsOf, placeOfHandler, SCRIPTS } from "./node-routes.ts";

const methodNamed = (name: string) => methodOf(name === "del" ? "delete" : name);

/** A context's `query` and `request.body` are read as those of a request in Express are. */
async function describe(handler: Closure | undefined, { place }: Call, run: RouteRun): Promise<Declared> {
  return describeNodeHandler(handler, await run.commentAbove(place.line, place.path));
}

function addRoute(
  router: Router,
  methods: string[],
  paths: Value | undefined,
  last: Value | undefined,
  call: Call,
  run: RouteRun,
): void {
  const handler = functionIn(last);
  for (const path of pathsOf(paths)) {
    run.route(router, {
      methods,
      path: ownPath(path),
      place: call.place,
      handler: placeOfHandler(handler, call.place),
      describe: () => describe(handler, call, run),
    });
  }
}

/** Routers also come inside middleware, as `compose([a.routes(), b.routes()])` makes it. */
function routersIn(values: Value[]): Router[] {
  return values.flatMap(eachOf).flatMap((one) => {
    if (one.is === "router") return one;
    return one.is === "opaque" && /^koa-(?:compose|combine-routers)/.test(one.outside ?? "")
      ? routersIn(one.given ?? [])
      : [];
  });
}

function mountAll(router: Router, args: Value[], run: RouteRun): Router {
  const [first] = args;
  const isPath = (one: Value) =>
    one.is === "text" || (one.is === "opaque" && /path|prefix|url|base|root/i.test(one.name));
  const paths = eachOf(first).some(isPath) ? pathsOf(first) : [""];
  for (const inner of routersIn(args)) for (const path of paths) run.mount(router, ownPath(path), inner);
  return router;
}

export const koa: Framework = {
  name: "Koa",
  files: SCRIPTS,
  sign: /["'](?:koa|koa-router?|@koa\/router|koa-mount)["']|\bnew Koa\b|\.routes\(\)/,

  onCall(call, run) {
    const { outside = "", args, place, name } = call;
    if (/^koa(?:\.default)?$/.test(outside)) return run.router(koa, place, { isApp: true });
    if (/^(?:koa-router|@koa\/router)(?:\.(?:Router|default))?$/.test(outside))
      return run.router(koa, place, { prefix: pathsOf(entryOf(args[0], "prefix"))[0] });
    if (outside === "koa-mount") return mountAll(run.router(koa, place), args, run);
    if (/^koa-route\.\w+$/.test(outside) && methodNamed(name)) return koa.onRouter?.(run.router(koa, place), call, run);
    return undefined;
  },

  onRouter(router, call, run) {
    const { name, args } = call;
    const [first, second] = args;
    const method = methodNamed(name);
    // A route may have a name before its path.
    const isNamed = second?.is === "text" && args.length > 2;
    if (method && second) addRoute(router, [method], isNamed ? second : first, args.at(-1), call, run);
    if (name === "register") addRoute(router, methodsIn(second), first, args[2], call, run);
    if (name === "prefix") router.prefix = pathsOf(first)[0] ?? "";
    if (name === "use") mountAll(router, args, run);
    return name === "allowedMethods" ? opaque(name) : router;
  },
};
