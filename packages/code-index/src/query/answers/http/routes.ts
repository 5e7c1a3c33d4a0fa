import { routesMeant } from "../../../http/matching.ts";
import type { Route } from "../../../http/routes.ts";
import { type Answer, comparePaths, count, type Hit, some } from "../../hit.ts";
import { endpointIn } from "../../intents/endpoint.ts";
import { pageOf, type Question } from "../question.ts";
import { NAME_ONLY } from "../related.ts";
import { titleOfRoute } from "./sentences.ts";
import { servedRoutesOf } from "./spec-first.ts";
import { gapsAt, gapsOfRoutes } from "./traffic.ts";
import { notesOfUnserved } from "./unserved.ts";

const TOKENS_EACH = 40;
/** So many more routes are named after the page, which costs little and often saves asking for the next. */
export const MAX_MORE_ROUTES = 100;

/** The routes in the code: all of them, those of one endpoint, or those that have some words in their path or handler. */
export async function answerRoutes({ subject }: { subject: string }, question: Question): Promise<Answer> {
  const { pathFilter, offset, limit } = question;
  const read = await servedRoutesOf(question);
  const inScope = read.routes.filter(
    ({ handler, place }) => pathFilter.has(handler.path) || pathFilter.has(place.path),
  );
  const routes = chosen(subject, inScope).sort(
    (a, b) => comparePaths(a.service, b.service) || comparePaths(a.path, b.path) || comparePaths(a.method, b.method),
  );
  const hasServices = new Set(read.routes.map(({ service }) => service)).size > 1;
  const hits = await Promise.all(pageOf(routes, question).map((route) => hitOfRoute(route, hasServices, question)));

  const asked = subject === "." ? undefined : subject;
  const notes = routes.length === 0 ? await notesOfUnserved(asked, read.routes, question.session) : [];
  const partial = routes.filter(({ path }) => path.includes("{?")).length;
  if (partial > 0) notes.push(`In ${count(partial, "route")}, {?…} marks a part that is only known at run time.`);
  const more = routes.slice(offset + limit).map(titleOfRoute);
  if (more.length > 0) notes.push(`The next routes: ${some(more, MAX_MORE_ROUTES)}.`);
  const gaps = [...gapsOfRoutes(read), ...(routes.length === 0 ? gapsAt(endpointIn(subject)?.path, read) : [])];
  return { intent: "routes", hits, total: routes.length, notes, gaps, tokensEach: TOKENS_EACH };
}

function chosen(subject: string, routes: Route[]): Route[] {
  if (subject === ".") return [...routes];
  const endpoint = endpointIn(subject);
  const meant = endpoint ? routesMeant(endpoint.method, endpoint.path, routes).map((found) => found.endpoint) : [];
  if (endpoint?.method || subject.includes("://")) return meant;
  const words = subject.toLowerCase().split(/\s+/);
  const hasWords = (route: Route) =>
    words.every((word) => `${titleOfRoute(route)} ${route.handler.name}`.toLowerCase().includes(word));
  return [...new Set([...meant, ...routes.filter(hasWords)])];
}

export async function hitOfRoute(route: Route, hasServices: boolean, { session }: Question): Promise<Hit> {
  const { handler, place, service, isGuess } = route;
  const line = (await session.lines(handler.path))[handler.line - 1]?.trim() ?? "";
  const isElsewhere = place.path !== handler.path || Math.abs(place.line - handler.line) > 20;
  const related = [
    ...(handler.name ? [`served by ${handler.name}`] : []),
    ...(isElsewhere ? [`registered at ${place.path}:${place.line}`] : []),
    ...(hasServices ? [`in the service ${service}`] : []),
    ...(isGuess ? [NAME_ONLY] : []),
  ];
  const heading = {
    file: handler.path,
    start: handler.line,
    end: handler.end,
    symbol: titleOfRoute(route),
    kind: "route",
  };
  return { ...heading, score: 1, content: [line], format: "text", related, certainty: isGuess ? "name" : "resolved" };
}
