import type { RouteRun } from "../route-run.ts";
import type { Router } from "../router.ts";
import type { Value } from "../running/values.ts";
import { serviceOf } from "../services.ts";
import type { Framework } from "./framework.ts";

/*
 * In some frameworks any router can be served or mounted. One that nothing is seen to mount is then an application,
 * unless its project mounts something under a prefix that could not be followed: it may be that.
 */

const withUnknownMounts = new WeakSet<Router>();

/** Notes that a router mounts a value that may be any router of the repository. Another project's handler is not one. */
export function mountUnknown(parent: Router, inner: Value | undefined): void {
  if (inner?.is === "opaque" && inner.outside === undefined) withUnknownMounts.add(parent);
}

/** Whether something still counts. See `RouteRun.entered`. */
export const isLive = ({ start }: Pick<Router, "start">, run: RouteRun): boolean => !start || !run.entered.has(start);

export const liveRoutersOf = (framework: Framework, run: RouteRun): Router[] =>
  run.routers.filter((router) => router.framework === framework.name && isLive(router, run));

/** A router and all that is mounted in it. */
export function routersFrom(top: Router): Router[] {
  const found = new Set([top]);
  for (const { mounts } of found) for (const { router } of mounts) found.add(router);
  return [...found];
}

export function doubtUnmounted(framework: Framework, run: RouteRun): void {
  const routers = liveRoutersOf(framework, run);
  const serviceAt = ({ place }: Router) => serviceOf(place.path, run.sources.paths);
  const mountsUnknown = (router: Router) => withUnknownMounts.has(router);
  const services = new Set(routers.filter(mountsUnknown).map(serviceAt));
  for (const router of routers) {
    const isStarted = router.start?.name === "main";
    if (services.has(serviceAt(router)) && !isStarted && !routersFrom(router).some(mountsUnknown)) router.isApp = false;
  }
}
