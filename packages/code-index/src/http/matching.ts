import { escapeRegExp } from "@docent/common/text";
import { ANY } from "./router.ts";

/** How a request's path fits an endpoint's. */
export interface Fit {
  /** The segments that one of them has before the other begins, as where a base URL or a proxy adds them. */
  skipped: number;
  /** The endpoint's segments that are no parameters. The more, the more it is meant. */
  fixed: number;
}

export interface Endpoint {
  method: string;
  path: string;
  takesExtension?: boolean;
}

const HOLE_OR_PARAMETER = /\{[^{}]*\}|^:\w+$/;
const EXTENSION = /\.(?:\w+|\{\?[^{}]*\})(?=$|[?#])/;
const PROXY_PREFIX = /^(?:api|rest|backend|server|v\d+)$/i;
const LOCAL_HOST = /^(?:localhost|127\.|0\.0\.0\.0|\[|[^.]*$|.*\{\?|.*\.(?:test|local|internal|example)$)/;

/** The host that a URL names, unless it may be the project's own on the developer's machine. */
export function foreignHostOf(url: string): string | undefined {
  const [, host] = /^(?:https?:)?\/\/([^/:]+)/i.exec(url) ?? [];
  return host && !LOCAL_HOST.test(host) ? host : undefined;
}

/** Without the host, the query, and an unknown part at the start, which stands for a base URL or a prefix. */
export function segmentsOf(url: string): string[] {
  const [path = ""] = url.replace(/^(?:[a-z+]+:)?\/\/[^/]*/i, "").split(/(?<!\{)[?#]/, 1);
  return path
    .replace(/^\/?(?:\{\?[^}]*\})+(?=.)/, (start) => (url.startsWith("/") ? start : ""))
    .split("/")
    .filter(Boolean);
}

/** Two paths of endpoints have the same key if only their parameters' names differ. */
export const keyOfPath = (path: string): string =>
  segmentsOf(path)
    .map((segment) => segment.replace(/\{[^{}]*\}|^:\w+$/g, "{}").toLowerCase())
    .join("/");

export const methodsFit = (asked: string | undefined, served: string): boolean =>
  asked === undefined || asked === served || served === ANY || asked === ANY;

function segmentFits(asked: string, served: string, isLast: boolean): boolean {
  if (!HOLE_OR_PARAMETER.test(served)) {
    // An unknown end may be a query.
    return (isLast ? asked.replace(/(?<=.)(?:\{\?[^}]*\})+$/, "") : asked).toLowerCase() === served.toLowerCase();
  }
  const fixed = served.startsWith(":") ? ["", ""] : served.split(/\{[^{}]*\}/);
  return new RegExp(`^${fixed.map(escapeRegExp).join(".+")}(?:\\{\\?[^}]*\\})*$`, "i").test(asked);
}

function wholeFits(asked: string[], served: string[]): boolean {
  const rest = served.findIndex((segment) => segment.endsWith("*}"));
  if (rest < 0)
    return (
      asked.length === served.length &&
      served.every((one, at) => segmentFits(asked[at] ?? "", one, at === served.length - 1))
    );
  const after = served.length - rest - 1;
  const kept = [...asked.slice(0, rest), ...asked.slice(asked.length - after)];
  return asked.length >= served.length - 1 && wholeFits(kept, served.toSpliced(rest, 1));
}

export function fitOf(url: string, endpointPath: string): Fit | undefined {
  const [asked, served] = [segmentsOf(url), segmentsOf(endpointPath)];
  const isFixed = (segment: string) => !HOLE_OR_PARAMETER.test(segment);
  const fixedIn = (segments: string[]) => segments.filter(isFixed).length;
  const isKnown = asked.some((segment) => /^[^{:]/.test(segment)) || (asked.length === 0 && !url.includes("{?"));
  if (!isKnown) return undefined;
  if (wholeFits(asked, served)) return { skipped: 0, fixed: fixedIn(served) };

  const lacking = served.length - asked.length;
  const tail = served.slice(lacking);
  if (lacking > 0 && served.slice(0, lacking).every(isFixed) && isFixed(tail[0] ?? "{}") && wholeFits(asked, tail)) {
    return { skipped: lacking, fixed: fixedIn(tail) };
  }
  const isPrefix = (segment: string) => PROXY_PREFIX.test(segment) || endpointPath.startsWith("{?");
  const hasMore = lacking < 0 && asked.slice(0, -lacking).every(isPrefix) && isFixed(served[0] ?? "{}");
  return hasMore && wholeFits(asked.slice(-lacking), served)
    ? { skipped: -lacking, fixed: fixedIn(served) }
    : undefined;
}

export function fitOfEndpoint(method: string | undefined, url: string, endpoint: Endpoint): Fit | undefined {
  if (!methodsFit(method, endpoint.method)) return undefined;
  const fit = fitOf(url, endpoint.path);
  return fit || !endpoint.takesExtension ? fit : fitOf(url.replace(EXTENSION, ""), endpoint.path);
}

/** Of some endpoints, those that a request fits best. `/users/me` is not `/users/{id}` where both are served. */
export function bestFits<Found extends Endpoint>(
  method: string | undefined,
  url: string,
  endpoints: Found[],
): { endpoint: Found; fit: Fit }[] {
  const fitting = endpoints.flatMap((endpoint) => {
    const fit = fitOfEndpoint(method, url, endpoint);
    return fit ? [{ endpoint, fit }] : [];
  });
  const scoreOf = ({ skipped, fixed }: Fit) => fixed * 100 - skipped;
  const best = Math.max(...fitting.map(({ fit }) => scoreOf(fit)));
  const tied = fitting.filter(({ fit }) => scoreOf(fit) === best);
  // A wildcard only gets what no other endpoint fits as well.
  const exact = tied.filter(({ endpoint }) => !endpoint.path.includes("*}"));
  return exact.length > 0 ? exact : tied;
}

/** The routes that are an endpoint whose path is written with parameters, or else those that a concrete URL reaches. */
export function routesMeant<Found extends Endpoint>(
  method: string | undefined,
  path: string,
  routes: Found[],
): { endpoint: Found; fit: Fit }[] {
  const key = keyOfPath(path);
  const same = routes.filter((route) => methodsFit(method, route.method) && keyOfPath(route.path) === key);
  return same.length > 0
    ? same.map((endpoint) => ({ endpoint, fit: { skipped: 0, fixed: 0 } }))
    : bestFits(method, path, routes);
}
