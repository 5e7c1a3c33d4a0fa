import { fitOf, keyOfPath, methodsFit } from "../../../http/matching.ts";
import { joinPaths } from "../../../http/paths.ts";
import { ANY } from "../../../http/router.ts";
import type { Route } from "../../../http/routes.ts";
import type { Operation } from "../../../tools.ts";

export const wholePathsOf = ({ path, basePaths }: Operation): string[] => [
  ...new Set([...basePaths.map((base) => joinPaths(base, path)), path]),
];

/** The routes that are an operation. Where none has its whole path, a spec or the code may have left a prefix out. */
export function routesServing(operation: Operation, routes: Route[]): { routes: Route[]; isCertain: boolean } {
  const method = operation.method.toUpperCase();
  const possible = routes.filter(
    (route) => methodsFit(method, route.method) && (operation.service ?? route.service) === route.service,
  );
  const ownMethodFirst = (found: Route[]) => found.sort((a, b) => Number(a.method === ANY) - Number(b.method === ANY));
  for (const key of wholePathsOf(operation).map(keyOfPath)) {
    const same = possible.filter((route) => keyOfPath(route.path) === key);
    if (same.length > 0)
      return { routes: ownMethodFirst(same), isCertain: same.every(({ path }) => !path.includes("{?")) };
  }
  const key = keyOfPath(operation.path);
  const hasSameEnd = ({ path }: Route) =>
    `/${keyOfPath(path)}`.endsWith(`/${key}`) || `/${key}`.endsWith(`/${keyOfPath(path)}`) || path.includes("*}");
  const near = possible.flatMap((route) => {
    const fit = hasSameEnd(route) ? fitOf(operation.path, route.path) : undefined;
    return fit && fit.fixed > 0 ? [{ route, score: fit.fixed * 100 - fit.skipped }] : [];
  });
  const best = Math.max(...near.map(({ score }) => score));
  return {
    routes: ownMethodFirst(near.filter(({ score }) => score === best).map(({ route }) => route)),
    isCertain: false,
  };
}
