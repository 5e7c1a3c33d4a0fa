import { methodCalled, methodIn } from "../../methods.ts";
import { fromBraces, fromColons, joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { evaluateAll } from "../../running/evaluate.ts";
import { textOf, textsOf } from "../../running/texts.ts";
import { eachOf, text, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { doubtUnmounted, isLive, liveRoutersOf, mountUnknown } from "../unplaced-routers.ts";
import { handlerIn, rustRoute } from "./rust-handlers.ts";

/** A name that is imported with `*` comes without its crate. */
const MAKES_ROUTER = /^(?:(?:axum|aide|utoipa_axum)\.(?:\w+\.)?)?(?:Api|OpenApi)?Router\.(?:new|default|with_openapi)$/;
const MAKES_METHOD_ROUTER =
  /^(?:(?:axum|aide\.axum)\.(?:routing|handler)\.(?:method_routing\.)?)?(\w+|MethodRouter\.new)$/;
/** The setting of a router that holds the handlers of one path, such as `get(list).post(add)`. */
const IS_FOR_ONE_PATH = "#isForOnePath";

/** Before 0.8 a parameter was written `:id`, and since then `{id}`. A nested router's root has no slash. */
const pathOf = (written: string) => (written === "/" ? "" : fromColons(fromBraces(written)));

const methodOf = (name: string) => methodCalled(name.replace(/_(?:service|with)$/, ""));
const isOn = (name: string) => /^on(?:_service)?$/.test(name);

/** Those of `MethodFilter::GET.or(MethodFilter::PUT)`, or of the same with `|`. */
async function filteredBy({ code, args, scope, run }: Call): Promise<string[]> {
  const written = code.args[0]?.value;
  const filters = written?.is === "group" ? await evaluateAll(written.parts, scope, run) : args.slice(0, 1);
  const partsOf = (value: Value): Value[] =>
    value.is === "opaque" && value.given ? value.given.flatMap(partsOf) : [value];
  return filters.flatMap(partsOf).map(methodIn);
}

async function addHandler(router: Router, call: Call, run: RouteRun): Promise<void> {
  const own = methodOf(call.name);
  if (!own && !isOn(call.name)) return;
  const methods = own ? [own] : await filteredBy(call);
  run.route(router, rustRoute(methods, "", handlerIn(call.args[own ? 0 : 1]), call));
}

/** utoipa's `routes!(list, add)` takes each path and method from the handler's `#[utoipa::path]`. */
async function addDocumented(router: Router, handlers: Value[], call: Call, run: RouteRun): Promise<void> {
  for (const handler of handlers.filter((one) => one.is === "function")) {
    const mark = (await run.marksOf(handler.code.marks, handler)).find(({ name }) => name === "path");
    const named = mark?.args.flatMap((one) => (one.is === "opaque" ? [one, ...(one.given ?? [])] : [])) ?? [];
    const methods = named.flatMap((one) => (one.is === "opaque" && methodCalled(one.name)) || []);
    if (mark) run.route(router, rustRoute(methods, pathOf(textOf(mark.named.get("path"))), handler, call));
  }
}

/** Routers that are wrapped in a service, as by `ServiceBuilder::new().service(router)`, count too. */
const routersIn = (value: Value | undefined): Router[] =>
  [...eachOf(value), ...((value?.is === "opaque" && value.given) || [])].filter((one) => one.is === "router");

function mountAt(router: Router, call: Call, run: RouteRun): void {
  const [paths, given] = call.args;
  const inner = routersIn(given);
  const isNested = call.name.startsWith("nest");
  for (const path of textsOf(paths).map(pathOf)) {
    for (const one of inner) {
      const takesRest = isNested && one.settings.has(IS_FOR_ONE_PATH);
      run.mount(router, takesRest ? joinPaths(path, "{rest*}") : path, one);
    }
    if (inner.length > 0) continue;
    if (call.name === "nest") mountUnknown(router, given);
    else run.route(router, rustRoute([ANY], isNested ? joinPaths(path, "{rest*}") : path, handlerIn(given), call));
  }
}

export const axum: Framework = {
  name: "axum",
  files: /\.rs$/,
  sign: /\b(?:Api|OpenApi|Method)?Router(?:::(?:new|default|with_openapi|<)|<|\s*\{)|\.(?:route|nest|nest_service)\(/,

  async onCall(call, run) {
    const { outside = "", name, place, receiver } = call;
    if (MAKES_ROUTER.test(outside)) return run.router(axum, place, { isApp: true });
    const maker = MAKES_METHOD_ROUTER.exec(outside)?.[1];
    const takesHandler = maker && (methodOf(maker) || isOn(maker)) && call.args.length > 0;
    if (takesHandler || maker === "MethodRouter.new") {
      const router = run.router(axum, place);
      router.settings.set(IS_FOR_ONE_PATH, text("true"));
      await addHandler(router, call, run);
      return router;
    }
    // A router that came from code that was not followed is known by what it is given.
    const isGivenRouter = routersIn(call.args.at(-1)).some(({ framework }) => framework === axum.name);
    if (receiver?.is !== "opaque" || !isGivenRouter || !/^(?:route|nest|merge)$/.test(name)) return undefined;
    return axum.onRouter?.(run.router(axum, place, { isApp: !receiver.isGiven }), call, run);
  },

  async onRouter(router, call, run) {
    const { name, args } = call;
    const [first] = args;
    if (/^(?:(?:api_)?route(?:_with|_service)?(?:_with_tsr|_tsr)?|nest(?:_service|_api_service)?)$/.test(name))
      mountAt(router, call, run);
    else if (name === "merge") for (const inner of routersIn(first)) run.mount(router, "", inner);
    else if (name === "routes" && first?.is === "opaque") await addDocumented(router, first.given ?? [], call, run);
    else if (name === "split_for_parts") return { is: "list", items: [router] };
    else if (router.settings.has(IS_FOR_ONE_PATH)) await addHandler(router, call, run);
    return router;
  },

  onEnd(run) {
    const routers = liveRoutersOf(axum, run);
    const mounts = routers.flatMap((router) => router.mounts.filter((mount) => isLive(mount, run)));
    const mounted = new Set(mounts.map(({ router }) => router));
    // Handlers that were given no path, such as a fallback's, are no routes.
    for (const router of routers) if (router.settings.has(IS_FOR_ONE_PATH) && !mounted.has(router)) router.routes = [];
    doubtUnmounted(axum, run);
  },
};
