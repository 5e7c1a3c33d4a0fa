import type * as z from "zod";
import { bestFits, type Endpoint, foreignHostOf, keyOfPath, segmentsOf } from "../../../http/matching.ts";
import { joinPaths } from "../../../http/paths.ts";
import type { Request } from "../../../http/requests.ts";
import type { Route } from "../../../http/routes.ts";
import type { Place } from "../../../http/running/call.ts";
import type { endpointActions, Operation } from "../../../tools.ts";
import { isTestFile } from "../reach/test-files.ts";
import { nameOf } from "./links.ts";
import { handlersNamed } from "./operation-ids.ts";
import { doubtByProxy } from "./proxies.ts";
import { routesServing, wholePathsOf } from "./serving.ts";
import { gapsBesideSpecs } from "./spec-first.ts";
import { gapsAt, gapsOfRequests, type Opened, requestsOf, routesOf } from "./traffic.ts";
import { isRightlyUnlisted } from "./unlisted.ts";

type Findings = z.output<typeof endpointActions.check.output>;

/** Holds a repository's routes and requests against a spec. `others` may serve what it calls. */
export async function checkEndpoints(
  operations: Operation[] | undefined,
  opened: Opened,
  others: Opened[],
): Promise<Findings> {
  const read = await routesOf(opened);
  const sent = await requestsOf(opened);
  const found: Findings = { unserved: [], unspecified: [], unanswered: [], unresolved: [] };
  const placed = ({ path: file, line, end, name }: Place, isGuess: boolean) => ({
    repository: nameOf(opened),
    file,
    lines: `${line}-${end}`,
    symbol: name,
    certainty: isGuess ? ("name" as const) : ("resolved" as const),
  });
  const gaps = await gapsBesideSpecs(opened);
  found.unresolved.push(...[...gaps, ...gapsOfRequests(sent)].map((reason) => ({ reason })));
  const elsewhere = (await Promise.all(others.map(routesOf))).flatMap(({ routes }) => routes);

  const specified = new Set<Route>();
  const servedByName: Operation[] = [];
  const lacking: Operation[] = [];
  for (const operation of operations ?? []) {
    const { routes } = routesServing(operation, read.routes);
    for (const route of routes) specified.add(route);
    if (routes.length > 0 && routes.every((route) => hasOtherPrefix(route, operation))) {
      const reason = `It is served as ${routes[0]?.path}, under another prefix than the spec's. A proxy may rewrite it.`;
      found.unresolved.push({ method: operation.method, path: operation.path, reason });
    }
    if (routes.length > 0 || routesServing(operation, elsewhere).isCertain) continue;
    const isNamed = operation.operationId && (await handlersNamed(operation.operationId, opened)).length > 0;
    const [reason] = isNamed ? [] : wholePathsOf(operation).flatMap((path) => gapsAt(path, read));
    if (reason) found.unresolved.push({ method: operation.method, path: operation.path, reason });
    else (isNamed ? servedByName : lacking).push(operation);
  }
  const hasServer = specified.size + servedByName.length > 0;
  if (hasServer && gaps.length === 0) found.unserved = lacking;
  else if (hasServer)
    found.unresolved.push(
      ...lacking.map(({ method, path }) => ({
        method,
        path,
        reason: "It may be among the routes that were not read.",
      })),
    );
  else if (lacking.length > 0)
    found.unresolved.push({
      reason: "No code here serves any of the spec's operations, so its server is taken to be elsewhere.",
    });

  const listed = [...specified];
  const services = new Set(listed.map(({ service }) => service));
  for (const route of read.routes) {
    const { method, path, handler, isGuess, service } = route;
    const entry = { ...placed(handler, isGuess), method, path };
    if (path.includes("{?"))
      found.unresolved.push({ ...entry, reason: "A part of this route's path is only known at run time." });
    else if (
      services.has(service) &&
      !specified.has(route) &&
      !(await isRightlyUnlisted(route, listed, opened.session))
    )
      found.unspecified.push(entry);
  }

  const ofSpec = (operations ?? []).filter((one) => !hasServer || !lacking.includes(one));
  const endpoints: Endpoint[] = [
    ...read.routes,
    ...elsewhere,
    ...ofSpec.flatMap((one) => wholePathsOf(one).map((path) => ({ method: one.method.toUpperCase(), path }))),
  ];
  for (const request of sent.requests.filter(({ isIndirect, url }) => !isIndirect && !foreignHostOf(url))) {
    const { method, url, place, isGuess } = request;
    if (bestFits(method, url, endpoints).length > 0) continue;
    const entry = { ...placed(place, isGuess), method: method ?? "{?method}", path: url };
    const reason =
      doubtAbout(request, endpoints) ??
      gapsAt(url, read)[0] ??
      (await doubtByProxy(url, endpoints, read.run.sources)) ??
      (gaps.length > 0 ? "It may reach a route that was not read." : undefined);
    if (reason) found.unresolved.push({ ...entry, reason });
    else found.unanswered.push(entry);
  }
  return found;
}

/** One side may leave a prefix out, but here both have one and they differ. */
function hasOtherPrefix(route: Route, operation: Operation): boolean {
  const served = `/${keyOfPath(route.path)}`;
  const specified = operation.basePaths.map((base) => `/${keyOfPath(joinPaths(base, operation.path))}`);
  const isKnown = specified.length > 0 && !/\{\?|\*\}/.test(route.path);
  return isKnown && specified.every((path) => !path.endsWith(served) && !served.endsWith(path));
}

/** Why a request that nothing here answers need not be wrong. */
function doubtAbout({ method, url, place, isGuess }: Request, endpoints: Endpoint[]): string | undefined {
  const segments = segmentsOf(url);
  if (isGuess) return "Only the shape of this call says that it is a request.";
  if (isTestFile(place.path)) return "A test may ask for what is not served.";
  const mayBeFixed = endpoints.some(({ path }) => {
    const served = segmentsOf(path).slice(-segments.length);
    return (
      segments.some((one) => one.includes("{?")) &&
      segments.every((one, at) => one.includes("{?") || one === served[at] || served[at]?.startsWith("{"))
    );
  });
  if (!method || segments.length === 0 || mayBeFixed || segments.some((one) => /.\{\?|\}./.test(one)))
    return "Its method or a part of its path is only known at run time.";
  const isOwnKind = endpoints.some(({ path }) => segmentsOf(path)[0] === segments[0] && !segments[0]?.startsWith("{"));
  const hasOwnHost = url.startsWith("/") && !/\.\w+$/.test(url);
  return endpoints.length > 0 && (isOwnKind || hasOwnHost)
    ? undefined
    : "It may be meant for a server or a file that is not in this code.";
}
