import { type Caller, callersOf, type Served } from "../../../http/callers.ts";
import { routesMeant } from "../../../http/matching.ts";
import { ANY } from "../../../http/router.ts";
import type { Route } from "../../../http/routes.ts";
import { serviceOf } from "../../../http/services.ts";
import { type Hit, type Remarks, some } from "../../hit.ts";
import { endpointIn } from "../../intents/endpoint.ts";
import type { Relation } from "../../intents/intent.ts";
import type { Finding } from "../links/finding.ts";
import type { Question } from "../question.ts";
import { headingOf, spotAt } from "../reach/spot.ts";
import { isTestFile } from "../reach/test-files.ts";
import { NAME_ONLY } from "../related.ts";
import { hitOfRoute } from "./routes.ts";
import { titleOfRoute } from "./sentences.ts";
import { servedRoutesOf } from "./spec-first.ts";
import { gapsAt, gapsOfRequests, gapsOfRoutes, type Opened, requestsOf } from "./traffic.ts";
import { notesOfUnserved } from "./unserved.ts";

/** What `METHOD /path` or a URL means in one repository. */
export interface NamedEndpoint extends Remarks {
  routes: Route[];
  /** The routes, or where there are none, the endpoint as it was asked for. Another repository may serve it. */
  targets: Served[];
}

/** Undefined where the name is no endpoint. */
export async function endpointNamed(name: string, opened: Opened): Promise<NamedEndpoint | undefined> {
  const asked = endpointIn(name);
  if (!asked || (!asked.method && !name.includes("://"))) return undefined;
  const read = await servedRoutesOf(opened);
  const routes = routesMeant(asked.method, asked.path, read.routes).map(({ endpoint }) => endpoint);
  const gaps = gapsOfRoutes(read);
  if (routes.length === 0) {
    const targets = [{ method: asked.method ?? ANY, path: asked.path, service: "" }];
    return {
      routes,
      targets,
      notes: await notesOfUnserved(name, read.routes, opened.session),
      gaps: [...gaps, ...gapsAt(asked.path, read)],
    };
  }
  const titles = [...new Set(routes.map((route) => `${titleOfRoute(route)} in ${route.service}`))];
  const isSame = routes.every((route) => titleOfRoute(route) === name);
  const meaning =
    titles.length > 1
      ? [`${name} is ${titles.length} routes: ${some(titles)}.`]
      : isSame
        ? []
        : [`${name} is ${titleOfRoute(routes[0] ?? { method: "", path: "" })}.`];
  return { routes, targets: routes, notes: meaning, gaps };
}

/** The callers of some endpoints in the same repository, the product's before the tests'. */
export async function callersIn(targets: Served[], opened: Opened): Promise<{ callers: Caller[]; gaps: string[] }> {
  const { routes } = await servedRoutesOf(opened);
  const read = await requestsOf(opened);
  const callers = callersOf(targets, routes, read.requests, (path) => serviceOf(path, opened.session.view.paths));
  const rankOf = ({ isCertain, request }: Caller) => Number(!isCertain) * 2 + Number(isTestFile(request.place.path));
  return { callers: callers.sort((a, b) => rankOf(a) - rankOf(b)), gaps: gapsOfRequests(read) };
}

/** An endpoint's definition is its handler, and its callers and references are the requests that reach it. */
export async function findOfEndpoint(
  relation: Relation,
  name: string,
  endpoint: NamedEndpoint,
  question: Question,
): Promise<Finding> {
  const { routes, targets, notes, gaps } = endpoint;
  const { pathFilter } = question;
  if (relation !== "callers" && relation !== "references") {
    const inScope = routes.filter(({ handler }) => pathFilter.has(handler.path));
    const rows = inScope.map((route) => ({
      key: `route ${route.service} ${titleOfRoute(route)}`,
      type: "made" as const,
      hitOf: () => hitOfHandler(route, question),
    }));
    return { name, rows, notes, gaps };
  }
  const found = await callersIn(targets, question);
  const callers = found.callers.filter(({ request }) => pathFilter.has(request.place.path));
  const rows = callers.map((caller) => {
    const { path, line } = caller.request.place;
    return { key: `request ${line} ${path}`, type: "made" as const, hitOf: () => hitOfCaller(caller, question) };
  });
  const where = pathFilter.text ? ` in ${pathFilter.text}` : "";
  const none =
    rows.length === 0
      ? [`No request for ${name} was found${where}. One whose path is made at run time is not seen.`]
      : [];
  return { name, rows, notes: [...notes, ...none], gaps: [...gaps, ...found.gaps] };
}

async function hitOfHandler(route: Route, question: Question): Promise<Hit> {
  const { path, line, end } = route.handler;
  const content = (await question.session.lines(path)).slice(line - 1, end);
  return { ...(await hitOfRoute(route, false, question)), content, format: undefined };
}

async function hitOfCaller({ request, isCertain }: Caller, { session }: Question): Promise<Hit> {
  const { path, line, end } = request.place;
  const facts = (await session.facts([path])).get(path);
  return {
    file: path,
    start: line,
    end,
    score: isCertain ? 1 : 0.5,
    ...(facts && headingOf(spotAt(path, facts, line))),
    content: (await session.lines(path)).slice(line - 1, end),
    related: [`requests ${request.method ?? "{?method}"} ${request.url}${isCertain ? "" : ` ${NAME_ONLY}`}`],
    certainty: isCertain ? "resolved" : "name",
  };
}
