import { callersOf, type Served } from "../../../http/callers.ts";
import type { Route } from "../../../http/routes.ts";
import { serviceOf } from "../../../http/services.ts";
import type { CodePlace, Operation } from "../../../tools.ts";
import { headingOf, spotAt } from "../reach/spot.ts";
import { isTestFile } from "../reach/test-files.ts";
import { shortName } from "../related.ts";
import { callsNamed, handlersNamed } from "./operation-ids.ts";
import { routesServing, wholePathsOf } from "./serving.ts";
import { gapsBesideSpecs } from "./spec-first.ts";
import { gapsOfRequests, type Opened, requestsOf, routesOf } from "./traffic.ts";

export const nameOf = ({ repository }: Opened): string => repository.parts.source.name;

interface Links {
  handlers: CodePlace[];
  callers: CodePlace[];
  gaps: string[];
}

/** An operation's handlers, from the first of some repositories that has any, and its callers in all of them. */
export async function linksOf(operation: Operation, all: Opened[]): Promise<Links> {
  const links: Links = { handlers: [], callers: [], gaps: [] };
  const served: Served[] = [];
  let targets: Served[] = [];
  for (const opened of all) {
    const read = await routesOf(opened);
    const inRepository = (route: Route): Served => ({ ...route, service: `${nameOf(opened)}/${route.service}` });
    served.push(...read.routes.map(inRepository));
    if (links.handlers.length > 0) continue;
    const { routes, isCertain } = routesServing(operation, read.routes);
    const named = isCertain || !operation.operationId ? [] : await handlersNamed(operation.operationId, opened);
    const repository = nameOf(opened);
    for (const { path, symbol } of named) {
      links.handlers.push({
        repository,
        file: path,
        lines: `${symbol.line}-${symbol.end}`,
        symbol: shortName(symbol.qualifiedName),
        certainty: "name",
      });
    }
    for (const { handler, isGuess } of routes) {
      const isListed = named.some(({ path, symbol }) => path === handler.path && symbol.line === handler.line);
      const certainty = isCertain && !isGuess ? "resolved" : "name";
      if (!isListed)
        links.handlers.push({
          repository,
          file: handler.path,
          lines: `${handler.line}-${handler.end}`,
          symbol: handler.name,
          certainty,
        });
    }
    targets = routes.filter(({ path }) => !path.includes("*}") || isCertain).map(inRepository);
    links.gaps.push(...(await gapsBesideSpecs(opened)));
  }
  if (targets.length === 0)
    targets = wholePathsOf(operation).map((path) => ({ method: operation.method.toUpperCase(), path, service: "" }));
  for (const opened of all) await addCallers(operation, targets, served, opened, links);
  const rankOf = ({ certainty, file }: CodePlace) => Number(certainty === "name") * 2 + Number(isTestFile(file));
  links.callers.sort((a, b) => rankOf(a) - rankOf(b));
  return links;
}

async function addCallers(
  { operationId, service }: Operation,
  targets: Served[],
  served: Served[],
  opened: Opened,
  links: Links,
) {
  const { session } = opened;
  const read = await requestsOf(opened);
  const found = callersOf(
    targets,
    served,
    read.requests,
    (path) => `${nameOf(opened)}/${serviceOf(path, session.view.paths)}`,
  );
  // An id that was made from a handler's name is in no generated client.
  const named = operationId && service === undefined ? await callsNamed(operationId, session) : [];
  const places = [
    ...found.map(({ request, isCertain }) => ({ ...request.place, isCertain })),
    ...named.map(({ path, line }) => ({ path, line, end: line, isCertain: false })),
  ];
  const listed = new Set<string>();
  for (const { path, line, end, isCertain } of places) {
    if (listed.has(`${line} ${path}`)) continue;
    listed.add(`${line} ${path}`);
    const facts = (await session.facts([path])).get(path);
    const { symbol } = facts ? headingOf(spotAt(path, facts, line)) : {};
    links.callers.push({
      repository: nameOf(opened),
      file: path,
      lines: `${line}-${end}`,
      symbol,
      certainty: isCertain ? "resolved" : "name",
    });
  }
  links.gaps.push(...gapsOfRequests(read));
}
