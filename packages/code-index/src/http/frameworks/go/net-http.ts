import { fromBraces } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { textOf, textsOf } from "../../running/texts.ts";
import type { Value } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import type { Framework } from "../framework.ts";
import { wrappedBy } from "./go-handlers.ts";
import { addGoRoute, goFramework } from "./go-routers.ts";

/** The method and the path of a pattern such as `GET example.com/users/{id}`. */
export function patternOf(written: string): { method: string; path: string } {
  const [, method = ANY, rest = ""] = /^(?:([A-Z]+|\{\?[^{}]*\})\s+)?(.*)$/s.exec(written) ?? [];
  return { method: method.startsWith("{") ? ANY : method, path: rest.replace(/^[\w.:-]+(?=\/)/, "") };
}

/** Mounts the routers in a handler, which see the whole path but for what `http.StripPrefix` takes. False if it has none. */
export function mountInside(parent: Router, handler: Value | undefined, call: Call, run: RouteRun): boolean {
  const values = wrappedBy(handler, call);
  const inner = values.filter((value) => value.is === "router").filter((router) => router !== parent);
  const stripped = values.flatMap((value) =>
    value.is === "opaque" && value.outside === "net/http.StripPrefix()" ? textOf(value.given?.[1]) : [],
  );
  for (const router of inner) run.mount(parent, stripped.join(""), router);
  return inner.length > 0;
}

async function handle(router: Router, call: Call, run: RouteRun): Promise<Router> {
  const [patterns, handler] = call.args;
  if (!/^Handle(?:Func)?$/.test(call.name) || mountInside(router, handler, call, run)) return router;
  for (const pattern of textsOf(patterns)) {
    const { method, path: written } = patternOf(pattern);
    // A slash at the end takes all below it. The root does too, but is mostly meant as itself.
    const path = fromBraces(written.replace(/(?<=[^/]\/)$/, "{rest...}")).replace("{$}", "");
    await addGoRoute(router, { methods: [method], path, handler }, call, run);
  }
  return router;
}

export const netHttp: Framework = goFramework({
  name: "net/http",
  sign: /\bhttp\.(?:NewServeMux\(|ServeMux\b)|\.HandleFunc\(|\.Handle\(\s*["`]|\bhttp\.Handle\(/,
  makers: /^net\/http\.NewServeMux$/,
  appTypes: /^net\/http\.ServeMux$/,
  onRouter: handle,

  onCall(call, run) {
    const { outside = "", place } = call;
    if (!/^net\/http\.(?:DefaultServeMux\.)?Handle(?:Func)?$/.test(outside)) return undefined;
    return handle(run.sharedRouter(netHttp, serviceOf(place.path, run.sources.paths), place), call, run);
  },
});
