import { allPages } from "./pages.ts";
import { project } from "./project.ts";
import { startService } from "./service.ts";

/** Each route of some files as `METHOD /path`, with ` → handler` where that has a name. */
export async function routesIn(files) {
  const { ask } = await startService();
  const { results } = await allPages(ask, project(files, { git: false }), ".", { intent: "routes" });
  const handlerOf = ({ related = [] }) =>
    related.find((one) => one.startsWith("served by"))?.replace("served by", " →");
  return results.map((result) => result.symbol + (handlerOf(result) ?? "")).sort();
}

/** The OpenAPI document of some files, as JSON has it. */
export async function documentIn(files) {
  const { service, context } = await startService();
  const { data } = await service.documentOf(project(files, { git: false }).path, undefined, context());
  return JSON.parse(JSON.stringify(data.document));
}

/** Each caller of an endpoint as `file:line`, with ` ?` where it is not certain. */
export async function callersIn(files, endpoint) {
  const { ask } = await startService();
  const { results } = await allPages(ask, project(files, { git: false }), endpoint, { intent: "callers" });
  return results
    .map(({ file, lines, certainty }) => `${file}:${lines.split("-")[0]}${certainty === "name" ? " ?" : ""}`)
    .sort();
}
