import { FRAMEWORKS } from "../../../http/frameworks/list.ts";
import { bestFits, segmentsOf } from "../../../http/matching.ts";
import type { Route } from "../../../http/routes.ts";
import { some } from "../../hit.ts";
import { endpointIn } from "../../intents/endpoint.ts";

const MAX_NEAR = 3;

export const titleOfRoute = ({ method, path }: Pick<Route, "method" | "path">): string => `${method} ${path}`;

/** Says that no route is the one that was asked for, and what there is instead. */
export function noSuchRoute(asked: string | undefined, routes: Route[]): string {
  if (routes.length === 0) {
    return `No routes were found in the code. They are read for ${FRAMEWORKS.map(({ name }) => name).join(", ")}.`;
  }
  const endpoint = asked === undefined ? undefined : endpointIn(asked);
  if (!endpoint)
    return `None of the ${routes.length} routes in the code ${asked ? `has ${JSON.stringify(asked)}` : "lies in that path"}.`;
  const byOtherMethods = bestFits(undefined, endpoint.path, routes).map((found) => found.endpoint);
  const wanted = new Set(segmentsOf(endpoint.path));
  const likeness = (route: Route) => segmentsOf(route.path).reduce((sum, one) => sum + (wanted.has(one) ? 1 : -0.1), 0);
  const near = routes.filter((route) => likeness(route) > 0).sort((a, b) => likeness(b) - likeness(a));
  const others = [...new Set([...byOtherMethods, ...near].map(titleOfRoute))].slice(0, MAX_NEAR);
  return `No route in the code serves ${asked}.${others.length > 0 ? ` The nearest are ${some(others)}.` : ""}`;
}
