import { endpointActions } from "@docent/code-index/tools";
import { repositoryStatus } from "@docent/common/daemon/report";
import { DocentError, messageOf } from "@docent/common/errors";
import type { JsonObject } from "@docent/common/json";
import { getProject } from "../engines/api/definitions.ts";
import { hasIntrigConfig } from "../intrig/on-disk.ts";
import { isConfigured, withEntry } from "./add-entry.ts";
import { parseTarget, type Target } from "./add-target.ts";
import { callAction } from "./supervisor-client.ts";

// A target is inspected before its entry is written, so a command that is interrupted leaves no false entry.

/** Hears which entry is being read or indexed. */
export type OnStep = (kind: "project" | "repository", name: string) => void;

/** Undefined where the place holds no spec. Throws where it holds only broken ones. */
async function readProject(action: "inspect" | "get_project", args: JsonObject, { path }: Target) {
  const project = getProject.output.parse(await callAction(`api/${action}`, args));
  const errors = project.sources.flatMap(({ error }) => error ?? []);
  if (errors[0] && errors.length === project.sources.length) throw new DocentError("SPEC_INVALID", errors[0]);
  return project.sources.length > 0 || (path && hasIntrigConfig(path)) ? project : undefined;
}

async function addProject(target: Target, onStep: OnStep) {
  const { name, path, url } = target;
  onStep("project", name);
  const isKnown = isConfigured("projects", target) || (path && hasIntrigConfig(path));
  if (!isKnown && !(await readProject("inspect", { name, path, url }, target))) return undefined;
  return withEntry("projects", target, (named) => readProject("get_project", { path: path ?? named }, target));
}

async function addRepository(target: Target, onStep: OnStep) {
  const { hasCode } = await callAction("code/inspect", { path: target.path, url: target.url });
  if (!hasCode) return undefined;
  return withEntry("repositories", target, async (name) => {
    onStep("repository", name);
    return repositoryStatus.parse(await callAction("code/index", { repository: name }));
  });
}

async function countRoutes(repository: string): Promise<number> {
  return endpointActions.document.output.parse(await callAction("code/document", { repository })).routes;
}

/** Adds a target as an API project, a repository or both. `failures` tells of a part that could not be added. */
export async function addTarget(typed: string, chosenName: string | undefined, onStep: OnStep) {
  const parsed = parseTarget(typed);
  const target = { ...parsed, name: chosenName ?? parsed.name, chosenName };
  const failures: unknown[] = [];
  const noteFailure = (error: unknown) => void failures.push(error);
  const tryRepository = () => (target.mayBeRepository ? addRepository(target, onStep).catch(noteFailure) : undefined);
  // A folder's code comes first, since the routes in it are one of the project's sources.
  let repository = target.url ? undefined : await tryRepository();
  const project = target.mayBeProject ? await addProject(target, onStep).catch(noteFailure) : undefined;
  if (target.url && !project) repository = await tryRepository();
  // A URL is tried as a spec first, so failing at that is no news once it has proved to be a repository.
  if (target.url && repository) failures.length = 0;
  const routes =
    repository && !project ? await countRoutes(target.path ?? repository.name).catch(noteFailure) : undefined;
  if (project || repository) return { project, repository, routes, failures: failures.map(messageOf) };

  if (failures.length === 1) throw failures[0];
  const causes = [...new Set(failures.map(messageOf))].join("\n");
  const lacks = target.mayBeRepository ? "no OpenAPI spec and no code" : "no OpenAPI spec";
  throw new DocentError("INVALID_INPUT", causes || `${typed} holds ${lacks}, so nothing was added.`);
}
