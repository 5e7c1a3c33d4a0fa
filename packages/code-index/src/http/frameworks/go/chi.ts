import { methodCalled } from "../../methods.ts";
import { fromBraces, joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { textOf, textsOf } from "../../running/texts.ts";
import { eachOf } from "../../running/values.ts";
import { mountUnknown } from "../unplaced-routers.ts";
import { wrappedBy } from "./go-handlers.ts";
import { addGoRoute, goFramework, methodsGiven } from "./go-routers.ts";
import { mountInside, patternOf } from "./net-http.ts";

/** The root of a mounted router also answers without its slash. */
const pathOf = (written: string) => (written === "/" ? "" : fromBraces(written).replace(/\*$/, "{rest*}"));

async function mount(router: Router, call: Call, run: RouteRun): Promise<void> {
  const [prefixes, handler] = call.args;
  const inner = wrappedBy(handler, call).filter((value) => value.is === "router");
  for (const prefix of textsOf(prefixes).map(pathOf)) {
    // Only chi's own routers are told where they are mounted.
    const own = inner.filter(({ framework }) => framework === router.framework);
    for (const one of own) run.mount(router, prefix, one);
    if (own.length > 0 || mountInside(router, handler, call, run)) continue;
    const isFollowed = handler?.is !== "opaque" || handler.outside !== undefined || handler.madeBy?.code.body.length;
    if (isFollowed)
      await addGoRoute(router, { methods: [ANY], path: joinPaths(prefix, "{rest*}"), handler }, call, run);
    else mountUnknown(router, handler);
  }
}

export const chi = goFramework({
  name: "chi",
  sign: /\bchi\.(?:NewRouter\(|NewMux\(|Router\b|Mux\b)|\.(?:Route|Mount)\(|\.(?:Get|Post|Put|Patch|Delete)\("\/[^"\n]*",/,
  makers: /\/chi(?:\/v\d+)?\.New(?:Router|Mux)$/,
  groupTypes: /\/chi(?:\/v\d+)?\.(?:Router|Mux)$/,

  async onRouter(router, call, run) {
    const { name, args, place } = call;
    if (name === "Route" || name === "Group") {
      const group = run.group(router, name === "Route" ? pathOf(textOf(args[0])) : "", place);
      const fillers = eachOf(args.at(-1)).filter((one) => one.is === "function");
      for (const fill of fillers) await run.invoke(fill, [group], undefined, place);
      return group;
    }
    if (name === "Mount") await mount(router, call, run);
    const takesMethod = /^Method(?:Func)?$/.test(name);
    const own = methodCalled(name);
    if (!takesMethod && !own && !/^Handle(?:Func)?$/.test(name)) return router;
    const [patterns, handler] = args.slice(takesMethod ? 1 : 0);
    if (mountInside(router, handler, call, run)) return router;
    for (const { method, path } of textsOf(patterns).map(patternOf)) {
      const methods = takesMethod ? methodsGiven(args[0]) : [own ?? method];
      await addGoRoute(router, { methods, path: pathOf(path), handler }, call, run);
    }
    return router;
  },
});
