import type { Caller } from "../../../http/callers.ts";
import type { Route } from "../../../http/routes.ts";
import type { Session } from "../../session.ts";
import { callersIn, type NamedEndpoint } from "../http/endpoint.ts";
import { titleOfRoute } from "../http/sentences.ts";
import { servedRoutesOf } from "../http/spec-first.ts";
import type { Question } from "../question.ts";
import { subjectsOf } from "./new-steps.ts";
import { keyOf, type Spot, spotAt } from "./spot.ts";
import type { Link, Step } from "./step.ts";
import type { Start } from "./walk.ts";

/** The code that answers a route. Where that has no name, it is the lines of the registration. */
async function spotOfHandler({ handler, method, path: served }: Route, session: Session): Promise<Spot> {
  const { path, line, end, name } = handler;
  const facts = (await session.facts([path])).get(path);
  const label = facts?.labels?.find((one) => one.kind === "route" && line <= one.start && one.end <= end);
  if (facts && name) return spotAt(path, facts, line);
  return { path, label: label ?? { kind: "route", title: `${method} ${served}`, start: line, end } };
}

/** Marks the steps that answer a route, and gives the requests that reach them. */
export async function findRequests(steps: Step[], question: Question): Promise<{ links: Link[]; gaps: string[] }> {
  const { routes } = await servedRoutesOf(question);
  const links: Link[] = [];
  const gaps = new Set<string>();
  const paths = new Set(steps.map(({ path }) => path));
  for (const route of routes.filter(({ handler }) => paths.has(handler.path))) {
    const { path, line, end, name } = route.handler;
    const key = keyOf(await spotOfHandler(route, question.session));
    const isInside = (step: Step) =>
      step.path === path && step.links.some((link) => line <= link.line && link.line <= end);
    for (const toward of steps.filter((step) => keyOf(step) === key || (!name && isInside(step)))) {
      toward.entry = "route";
      toward.endpoints = [...new Set([...(toward.endpoints ?? []), titleOfRoute(route)])];
      const found = await callersIn([route], question);
      links.push(...(await linksOf(found.callers, toward, titleOfRoute(route), question.session)));
      for (const gap of found.gaps) gaps.add(gap);
    }
  }
  return { links, gaps: [...gaps] };
}

async function linksOf(callers: Caller[], toward: Step, via: string | undefined, session: Session): Promise<Link[]> {
  const links: Link[] = [];
  // What several clients share leads to all their endpoints, and its users are callers by themselves.
  for (const { request, isCertain } of callers.filter((caller) => !caller.request.isShared)) {
    const { path, line } = request.place;
    const facts = (await session.facts([path])).get(path);
    if (facts)
      links.push({
        spot: spotAt(path, facts, line),
        line,
        verb: "requests",
        toward,
        via,
        certainty: isCertain ? "resolved" : "name",
      });
  }
  return links;
}

/** An endpoint as a subject is its handlers. One that another repository serves still has its callers here. */
export async function endpointSubjects(
  name: string,
  { routes, targets }: NamedEndpoint,
  question: Question,
): Promise<Start> {
  const { session } = question;
  if (routes.length > 0) {
    const spots = await Promise.all(routes.map((route) => spotOfHandler(route, session)));
    return { subjects: await subjectsOf(spots, session), links: [] };
  }
  const toward: Step = { path: "", outsideName: name, links: [], hops: 0, certainty: "compiler", isTest: false };
  const links = await linksOf((await callersIn(targets, question)).callers, toward, undefined, session);
  return { subjects: links.length > 0 ? [toward] : [], links };
}
