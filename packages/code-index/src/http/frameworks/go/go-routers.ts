import { methodIn } from "../../methods.ts";
import type { RouteRun } from "../../route-run.ts";
import type { RouteEntry, Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { lineageOf } from "../../running/members.ts";
import { placeOf } from "../../running/starts.ts";
import { eachOf, type Value } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import type { Framework } from "../framework.ts";
import { doubtUnmounted, isLive, liveRoutersOf, routersFrom } from "../unplaced-routers.ts";
import { describeGoHandler } from "./go-declarations.ts";
import { handlerIn } from "./go-handlers.ts";

/** How one Go package's routers are made and typed. Each pattern is for a name with its package's path before it. */
interface GoRouters extends Pick<Framework, "name" | "sign" | "onRouter" | "onCall"> {
  makers: RegExp;
  /** The types that only an application has. */
  appTypes?: RegExp;
  /** The types that a group may have too. */
  groupTypes?: RegExp;
}

/** The routers that stand for values of which only the type is known, with those values. */
const standIns = new WeakMap<Router, Value>();

/** For each run, the routers that were handed to calls that could not be followed, with the names of those calls. */
const handedOver = new WeakMap<RouteRun, { name: string; router: Router }[]>();

/** A framework whose routers are also known by their types, where the code that hands them over cannot be followed. */
export function goFramework({ makers, appTypes, groupTypes, ...own }: GoRouters): Framework {
  async function routerIn({ receiver, place }: Call, run: RouteRun): Promise<Router | undefined> {
    const embedded = receiver?.is === "instance" ? await lineageOf(receiver.of, run) : [];
    for (const value of [receiver, ...embedded]) {
      if (value?.is !== "opaque" || !value.type) continue;
      const { outside = "" } = await run.outsideNamed(value.type.path, value.type.type.name);
      const isApp = appTypes?.test(outside) ?? false;
      if (!isApp && !groupTypes?.test(outside)) continue;
      const held = receiver?.is === "instance" ? receiver.fields.get(value.name) : undefined;
      if (held?.is === "router") return held;
      const router = run.router(framework, place, { isApp });
      if (!isApp) standIns.set(router, value);
      return router;
    }
    return undefined;
  }

  const framework: Framework = {
    ...own,
    files: /\.go$/,
    async onCall(call, run) {
      const { outside = "", name, args, place } = call;
      if (makers.test(outside)) return run.router(framework, place, { isApp: true });
      const router = await routerIn(call, run);
      if (router) return (await framework.onRouter?.(router, call, run)) ?? router;
      const handed = handedOver.get(run) ?? [];
      handedOver.set(run, handed);
      for (const one of call.outside === undefined ? args : [])
        if (one.is === "router") handed.push({ name, router: one });
      return own.onCall?.(call, run);
    },
    onEnd(run) {
      placeStandIns(framework, run);
      doubtUnmounted(framework, run);
    },
  };
  return framework;
}

/**
 * A method that is called through an interface gets the router that all calls of its name hand over. Any other router
 * of a group's type is the application, if the project has one and has no prefix that could belong to it.
 */
function placeStandIns(framework: Framework, run: RouteRun): void {
  const routers = liveRoutersOf(framework, run);
  const handed = (handedOver.get(run) ?? []).filter(({ router }) => routers.includes(router));
  const serviceAt = ({ place }: Router) => serviceOf(place.path, run.sources.paths);
  const apps = routers.filter(({ isApp }) => isApp);
  const mayBeLost = (router: Router) =>
    routersFrom(router).some(
      (one) => one.routes.length + one.mounts.length === 0 || handed.some((to) => to.router === one),
    );
  const hasLoosePrefix = ({ mounts }: Router) =>
    mounts.some((mount) => isLive(mount, run) && /[^/]/.test(mount.path) && mayBeLost(mount.router));
  const settled = new Set(apps.map(serviceAt));
  for (const router of apps.flatMap(routersFrom).filter(hasLoosePrefix)) settled.delete(serviceAt(router));

  for (const router of routers) {
    const value = standIns.get(router);
    if (!value) continue;
    const isParameter = value.is === "opaque" && router.start?.parameters.some(({ type }) => type === value.type?.type);
    const calls = handed.filter(
      (one) => one.name === router.start?.name && serviceAt(one.router) === serviceAt(router),
    );
    const [only, another] = new Set(calls.map((call) => call.router));
    if (isParameter && only && !another) run.mount(only, "", router);
    else router.isApp = settled.has(serviceAt(router));
  }
}

/** The methods of a call such as `Handle("GET", …)`. One that is only known at run time may be any. */
export const methodsGiven = (value: Value | undefined): string[] => [...new Set(eachOf(value).map(methodIn))];

export async function addGoRoute(
  router: Router,
  { methods, path, handler: given }: { methods: string[]; path: string; handler: Value | undefined },
  call: Call,
  run: RouteRun,
): Promise<RouteEntry> {
  const handler = await handlerIn(given, call);
  const { place } = call;
  const entry: RouteEntry = {
    methods,
    path,
    place,
    handler: handler?.code.name ? placeOf(handler) : undefined,
    async describe() {
      const comment = await run.commentAbove(call.code.line, place.path);
      return describeGoHandler(handler, { methods: entry.methods, comment }, run);
    },
  };
  return run.route(router, entry);
}
