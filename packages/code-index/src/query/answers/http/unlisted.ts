import { ANY } from "../../../http/router.ts";
import type { Route } from "../../../http/routes.ts";
import type { Place } from "../../../http/running/call.ts";
import type { Session } from "../../session.ts";

/** How ASP.NET, FastAPI, REST framework, NestJS, Fastify and Spring keep a route out of the spec that they write. */
const HIDES =
  /\bExcludeFromDescription\b|\bIgnoreApi *= *true|\b(?:include_in_schema *= *False|exclude *= *True)|@(?:ApiExcludeEndpoint|Hidden)\b|\bhide: *true|\bhidden *= *true/;
const IS_MARK = /^\s*[@[]/;

/** Whether a spec has good reason to lack a route. */
export async function isRightlyUnlisted(route: Route, specified: Route[], session: Session): Promise<boolean> {
  // A spec seldom lists these, and a route for every method is mostly a proxy or a fallback.
  if (route.method === ANY || route.method === "OPTIONS") return true;
  // A route for every path serves a front end's pages, or says that nothing was found.
  if (/^\/\{\w+\*\}$/.test(route.path)) return true;
  if (specified.some((listed) => isFormOf(listed, route))) return true;
  return HIDES.test(await declarationAt(route.place, session));
}

/** The `HEAD` of a listed route, or that route without its optional parameter. */
function isFormOf(listed: Route, { method, path, place, handler }: Route): boolean {
  if (method === "HEAD") return isSame(listed.handler, handler);
  const rest = listed.path.startsWith(path) ? listed.path.slice(path.length) : "";
  return listed.method === method && isSame(listed.place, place) && /^(?:\/?\{[^/]*\})+$/.test(rest);
}

const isSame = (a: Place, b: Place): boolean => a.path === b.path && a.line === b.line;

/** A place's lines, with the marks right above it and the calls that are chained on below it. */
async function declarationAt({ path, line, end }: Place, session: Session): Promise<string> {
  const lines = await session.lines(path);
  let first = line - 1;
  while (IS_MARK.test(lines[first - 1] ?? "")) first--;
  let last = end;
  while (/^\s*\./.test(lines[last] ?? "")) last++;
  return lines.slice(first, last).join("\n");
}
