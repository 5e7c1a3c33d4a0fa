import { roleOf } from "@docent/common/file-role";
import { languageOf } from "../languages/registry.ts";
import { canSketch } from "../languages/sketch/sketch.ts";
import type { Framework } from "./frameworks/framework.ts";
import { FRAMEWORKS } from "./frameworks/list.ts";
import { segmentsOf } from "./matching.ts";
import { joinPaths, shownPath } from "./paths.ts";
import { RouteRun } from "./route-run.ts";
import type { Declared, Mount, RouteEntry, Router } from "./router.ts";
import type { Place } from "./running/call.ts";
import type { Run } from "./running/run.ts";
import type { Sources } from "./running/sources.ts";
import { holeFor } from "./running/texts.ts";
import { serviceOf } from "./services.ts";

/** Routers that are each mounted several times multiply their routes. */
export const MAX_ROUTES = 20_000;

/** One method and whole path that a server answers. */
export interface Route {
  method: string;
  path: string;
  /** The folder of the project whose application has it. */
  service: string;
  framework: string;
  name?: string;
  takesExtension?: boolean;
  handler: Place;
  /** Where it is registered. */
  place: Place;
  isGuess: boolean;
  isHandedOver?: boolean;
  describe(): Promise<Declared> | Declared;
}

export interface Routes {
  routes: Route[];
  /** The mounts under which no route was read. Their paths end with a wildcard. */
  unread: Route[];
  /** The files that could not be parsed or followed to their end. */
  unfinished: string[];
  isCut: boolean;
  /** It resolves the types that the routes declare. */
  run: Run;
}

/** The routes that a repository's code declares, other than in its tests. */
export async function readRoutes(sources: Sources): Promise<Routes> {
  const isProduct = (path: string) => ["source", "example"].includes(roleOf(path)) && canSketch(languageOf(path));
  const paths = sources.paths.filter(isProduct);
  const frameworksOf = new Map<string, Framework[]>();
  const mayUse = (path: string) => FRAMEWORKS.filter(({ files }) => files.test(path));
  for (const path of paths) {
    const signs = await sources.signsIn(
      path,
      mayUse(path).map(({ sign }) => sign),
    );
    if (signs.length > 0)
      frameworksOf.set(
        path,
        mayUse(path).filter(({ sign }) => signs.includes(sign)),
      );
  }
  const run = new RouteRun(sources, frameworksOf, FRAMEWORKS);
  await run.readAll();
  const found = wholeRoutes(run);
  const routes = found.filter(({ isHandedOver }) => !isHandedOver);
  return {
    routes: routes.slice(0, MAX_ROUTES),
    unread: unreadMounts(
      found.filter(({ isHandedOver }) => isHandedOver),
      routes,
    ),
    isCut: found.length > MAX_ROUTES,
    unfinished: [...run.unfinished],
    run,
  };
}

/** What stands above routes is their router or their middleware, and what stands at the root is mostly for files. */
function unreadMounts(mounts: Route[], routes: Route[]): Route[] {
  const hasRoutes = (start: string, service: string) =>
    routes.some((route) => route.service === service && `${route.path}/`.startsWith(start));
  return mounts
    .filter(({ path, service }) => segmentsOf(path).length > 0 && !hasRoutes(joinPaths(path, "/"), service))
    .map((mount) => ({ ...mount, path: joinPaths(mount.path, "{rest*}") }));
}

function wholeRoutes({ routers, entered, sources }: RouteRun): Route[] {
  const counts = ({ start }: Router | Mount | RouteEntry) => !start || !entered.has(start);
  const routes = new Map<string, Route>();
  const reached = new Set<Router>();

  function visit(router: Router, above: string, way: Router[]): void {
    if (way.includes(router) || routes.size > MAX_ROUTES) return;
    reached.add(router);
    const service = serviceOf((way[0] ?? router).place.path, sources.paths);
    for (const entry of router.routes.filter(counts)) {
      const { methods, name, takesExtension, path: own, place, handler = place, describe, isGuess = false } = entry;
      const path = shownPath(joinPaths(above, own) || "/");
      for (const method of methods) {
        const route = {
          method,
          path,
          service,
          framework: router.framework,
          name,
          takesExtension,
          handler,
          place,
          isGuess,
          isHandedOver: entry.isHandedOver,
          describe: () => describe?.(path) ?? {},
        };
        const key = [method, path, service, handler.path, handler.line, entry.isHandedOver].join(" ");
        if (!routes.has(key)) routes.set(key, route);
      }
    }
    for (const { path, router: inner, replacesPrefix } of router.mounts.filter(counts)) {
      visit(inner, joinPaths(above, path, replacesPrefix ? "" : inner.prefix), [...way, router]);
    }
  }

  const mounted = new Set(routers.flatMap(({ mounts }) => mounts.filter(counts).map(({ router }) => router)));
  const tops = routers.filter((router) => counts(router) && !mounted.has(router));
  const begin = (router: Router) => visit(router, joinPaths(router.isApp ? "" : holeFor("prefix"), router.prefix), []);
  for (const router of tops) begin(router);
  // Routers that only mount each other have no top.
  for (const router of routers) if (counts(router) && !reached.has(router)) begin(router);
  return [...routes.values()];
}
