import { DocentError } from "@docent/common/errors";
import * as z from "zod";
import { percentDecoded } from "../loading/references.ts";
import type { Project } from "../project/project.ts";

const searchParameters = z.object({
  query: z.string().default(""),
  type: z.enum(["rest", "schema"]).optional(),
  page: z.coerce.number().int().min(0).default(0),
  size: z.coerce.number().int().min(1).default(10),
});

/** The body for one GET request. All but `operations` and `get/any` are routes of Intrig's daemon too. */
export async function answer(project: Project, target: string, signal: AbortSignal): Promise<unknown> {
  // Not parsed as a URL, which would take an id such as `..` for a step in the path.
  const [, path = "", query] = /^([^?]*)\??(.*)$/s.exec(target) ?? [];
  const parameters = new URLSearchParams(query);
  const source = parameters.get("source") || undefined;
  if (path === "/api/data/stats") return project.stats();
  if (path === "/api/config/sources/list") return project.sources();
  if (path === "/api/data/operations") return project.operations();
  if (path === "/api/data/search") {
    const { data, error } = searchParameters.safeParse(Object.fromEntries(parameters));
    if (error) throw new DocentError("INVALID_INPUT", z.prettifyError(error));
    const { page, size, ...request } = data;
    return { ...(await project.search({ ...request, source }, page, size, signal)), page, size };
  }
  const [, kind, id] = /^\/api\/data\/get\/(endpoint|schema|any)\/(.*)$/.exec(path) ?? [];
  if (id === undefined) throw new DocentError("RESOURCE_NOT_FOUND", `There is no route ${path.slice(0, 200)}.`);
  const type = kind === "endpoint" ? "rest" : "schema";
  return project.document(percentDecoded(id), kind === "any" ? undefined : type, source);
}
