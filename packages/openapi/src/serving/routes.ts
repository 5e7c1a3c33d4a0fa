import { DocentError } from "@docent/common/errors";
import { percentDecoded } from "../loading/references.ts";
import type { Project } from "../project/project.ts";

const MAX_PAGE_SIZE = 10_000;

/** The body for one GET request. The routes are those of Intrig's daemon. */
export async function answer(project: Project, target: string, signal: AbortSignal): Promise<unknown> {
  // Not parsed as a URL, which would take an id such as `..` for a step in the path.
  const [, path = "", query] = /^([^?]*)\??(.*)$/s.exec(target) ?? [];
  const parameters = new URLSearchParams(query);
  const source = parameters.get("source") || undefined;
  if (path === "/api/data/stats") return project.stats();
  if (path === "/api/config/sources/list") return project.sources();
  if (path === "/api/data/search") {
    const type = parameters.get("type") || undefined;
    if (type !== undefined && type !== "rest" && type !== "schema") {
      throw new DocentError("INVALID_INPUT", 'type must be "rest" or "schema".');
    }
    const page = wholeNumber(parameters, "page", 0) ?? 0;
    const size = Math.min(wholeNumber(parameters, "size", 1) ?? 10, MAX_PAGE_SIZE);
    const reply = await project.search({ query: parameters.get("query") ?? "", type, source }, page, size, signal);
    return { ...reply, page, size };
  }
  const [, kind, id] = /^\/api\/data\/get\/(?:(endpoint|schema)\/)?(.*)$/.exec(path) ?? [];
  if (id === undefined) throw new DocentError("RESOURCE_NOT_FOUND", `There is no route ${path.slice(0, 200)}.`);
  if (kind === undefined) return project.hit(percentDecoded(id), source);
  return project.document(percentDecoded(id), kind === "endpoint" ? "rest" : "schema", source);
}

function wholeNumber(parameters: URLSearchParams, name: string, least: number): number | undefined {
  const text = parameters.get(name);
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new DocentError("INVALID_INPUT", `${name} must be a whole number, at least ${least}.`);
}
