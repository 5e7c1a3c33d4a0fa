import { bestFits, type Endpoint, fitOfEndpoint, foreignHostOf, keyOfPath } from "./matching.ts";
import type { Request } from "./requests.ts";

/** An endpoint, with a key for the service that has it. */
export interface Served extends Endpoint {
  service: string;
}

export interface Caller {
  request: Request;
  isCertain: boolean;
}

/**
 * The requests that reach one of some endpoints, the certain ones first. `all` has every known endpoint, since another
 * may fit a request better. `serviceOf` gives the service that a file belongs to.
 */
export function callersOf(
  targets: Served[],
  all: Served[],
  requests: Request[],
  serviceOf: (path: string) => string,
): Caller[] {
  const isTarget = ({ method, path, service }: Served) =>
    targets.some((one) => one.service === service && one.method === method && keyOfPath(one.path) === keyOfPath(path));
  const callers: Caller[] = [];
  for (const request of requests) {
    const { method, url, place, isGuess } = request;
    if (!targets.some((target) => fitOfEndpoint(method, url, target))) continue;
    const best = bestFits(method, url, [...targets, ...all]);
    const own = best.find(({ endpoint }) => isTarget(endpoint));
    const rivals = best.filter(({ endpoint }) => !isTarget(endpoint)).map(({ endpoint }) => endpoint);
    // Where two services have a path, code in one of them means its own.
    const home = serviceOf(place.path);
    if (!own || (own.endpoint.service !== home && rivals.some(({ service }) => service === home))) continue;
    const isAmbiguous = own.endpoint.service !== home && rivals.length > 0;
    // A route for all paths fits any URL, and the URL's unknown part may well lead to another route.
    const isLeftOver = own.fit.fixed === 0 && own.endpoint.path.includes("*}") && url.includes("{?");
    const isExact = !isLeftOver && (own.fit.skipped === 0 || url.startsWith("{?"));
    callers.push({
      request,
      isCertain: isExact && !isGuess && !isAmbiguous && method !== undefined && !foreignHostOf(url),
    });
  }
  return callers.sort((a, b) => Number(b.isCertain) - Number(a.isCertain));
}
