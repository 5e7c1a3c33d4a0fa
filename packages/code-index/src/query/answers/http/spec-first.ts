import { joinPaths } from "../../../http/paths.ts";
import type { Route, Routes } from "../../../http/routes.ts";
import { serviceOf } from "../../../http/services.ts";
import { readSpecFiles, type SpecifiedOperation } from "../../../http/spec-files.ts";
import type { View } from "../../../indexing/view.ts";
import { shortName } from "../related.ts";
import { handlersNamed } from "./operation-ids.ts";
import { routesServing } from "./serving.ts";
import { sourcesOf } from "./sources.ts";
import { gapsOfRoutes, type Opened, once, routesOf } from "./traffic.ts";

const servedByView = new WeakMap<View, Promise<Routes>>();

/** The routes in the code, and the operations of a committed spec that a function is named after. */
export function servedRoutesOf({ session, repository }: Opened): Promise<Routes> {
  return once(servedByView, session, async (own) => {
    const opened = { session: own, repository };
    const read = await routesOf(opened);
    const named: Route[] = [];
    const { specs, broken } = await readSpecFiles(sourcesOf(own, repository));
    for (const spec of specs) named.push(...(await routesNamedIn(spec, [...read.routes, ...named], opened)));
    // A controller whose mappings are in a generated interface is now accounted for.
    const unfinished = read.unfinished.filter((path) => !named.some(({ handler }) => handler.path === path));
    // Code that has routes of its own is not written from a spec.
    if (read.routes.length === 0) unfinished.push(...broken);
    return { ...read, routes: [...read.routes, ...named], unfinished };
  });
}

/** What was not read of the routes, other than the controllers that a committed spec accounts for. */
export async function gapsBesideSpecs(opened: Opened): Promise<string[]> {
  const read = await routesOf(opened);
  return gapsOfRoutes(read.unfinished.length > 0 ? await servedRoutesOf(opened) : read);
}

async function routesNamedIn(spec: SpecifiedOperation[], known: Route[], opened: Opened): Promise<Route[]> {
  const isUnserved = ({ method, path, base }: SpecifiedOperation) =>
    routesServing({ method, path, basePaths: [base] }, known).routes.every((route) => route.path.includes("*}"));
  const unserved = spec.filter(isUnserved);
  const routes: Route[] = [];
  for (const { method, path, base, operationId, place } of unserved) {
    const [found] = await handlersNamed(operationId, opened);
    if (!found) continue;
    const { line, end, qualifiedName } = found.symbol;
    routes.push({
      method,
      path: joinPaths(base, path),
      service: serviceOf(found.path, opened.session.view.paths),
      framework: "OpenAPI",
      handler: { path: found.path, line, end, name: shortName(qualifiedName) },
      place,
      isGuess: true,
      describe: () => ({}),
    });
  }
  // A few names are shared by chance with the spec of a server that is elsewhere.
  return routes.length * 2 >= unserved.length ? routes : [];
}
