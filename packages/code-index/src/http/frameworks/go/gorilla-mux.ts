import { fromBraces, joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type RouteEntry, type Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { textOf } from "../../running/texts.ts";
import { type Builder, builder, type Value } from "../../running/values.ts";
import { addGoRoute, goFramework, methodsGiven } from "./go-routers.ts";
import { mountInside } from "./net-http.ts";

const STARTS_ROUTE =
  /^(?:Handle|HandleFunc|NewRoute|Path|PathPrefix|Methods|Host|Name|Headers|Queries|Schemes|MatcherFunc)$/;

/** A route is built by a chain of calls in any order, and ends in a handler or in a router of its own. */
function routeIn(router: Router, run: RouteRun): Builder {
  let allowed = router.settings.get("methods");
  let path = "";
  let isPrefix = false;
  let entry: RouteEntry | undefined;

  async function onCall(call: Call): Promise<Value | undefined> {
    const { name, args, place } = call;
    // Such a route only serves to build URLs.
    if (name === "BuildOnly") allowed = { is: "list", items: [] };
    if (name === "Methods") allowed = { is: "list", items: args };
    if (/^(?:Path|PathPrefix|Handle|HandleFunc)$/.test(name)) {
      path = joinPaths(path, fromBraces(textOf(args[0])));
      isPrefix = name === "PathPrefix";
    }
    if (name === "Subrouter") {
      const group = run.group(router, path, place);
      if (allowed) group.settings.set("methods", allowed);
      return group;
    }
    const methods = allowed ? methodsGiven(allowed) : [ANY];
    const whole = isPrefix ? joinPaths(path, "{rest*}") : path;
    if (entry) Object.assign(entry, { methods, path: whole });
    const handler = /^Handler?(?:Func)?$/.test(name) ? args.at(-1) : undefined;
    if (handler && !mountInside(router, handler, call, run))
      entry = await addGoRoute(router, { methods, path: whole, handler }, call, run);
    return undefined;
  }
  return builder(onCall);
}

export const gorillaMux = goFramework({
  name: "gorilla/mux",
  sign: /\bmux\.(?:NewRouter\(|Router\b)|\b(?:HandleFunc|PathPrefix|Subrouter|Methods)\(/,
  makers: /gorilla\/mux\.NewRouter$/,
  groupTypes: /gorilla\/mux\.Router$/,

  async onRouter(router, call, run) {
    if (!STARTS_ROUTE.test(call.name)) return router;
    const route = routeIn(router, run);
    return (await route.onCall(call)) ?? route;
  },
});
