import { repositoryStatus } from "@docent/common/daemon/report";
import { DocentError, messageOf } from "@docent/common/errors";
import { getProject } from "../../engines/api/definitions.ts";
import { hasIntrigConfig } from "../../intrig/on-disk.ts";
import { counted, drawProgress, harmless, type JsonOption, print } from "../output.ts";
import { callAction, callTool, whileWatching } from "../supervisor-client.ts";
import { withEntry } from "./add-entry.ts";
import { awaitModel } from "./add-model.ts";
import { parseTarget, type Target } from "./add-target.ts";

function addProject(target: Target, named: boolean) {
  return withEntry("projects", target, named, async (name) => {
    const work = callTool("get_project", { path: target.path ?? name });
    const { data } = await whileWatching(work, () => drawProgress(`${name}: reading API specs`, 0, 0));
    const project = getProject.output.parse(data);
    const [broken] = project.sources.filter(({ error }) => error);
    if (broken && project.sources.every(({ error }) => error))
      throw new DocentError("SPEC_INVALID", broken.error ?? "");
    return project.sources.length > 0 || (target.path && hasIntrigConfig(target.path)) ? project : undefined;
  });
}

async function addRepository(target: Target, named: boolean) {
  if (target.path && !(await callAction("code/inspect", { path: target.path })).hasCode) return undefined;
  return withEntry("repositories", target, named, async (name) => {
    const indexed = await whileWatching(callAction("code/index", { repository: name }), ({ repositories }) => {
      const { filesDone = 0, filesTotal = 0 } = repositories.find((each) => each.name === name) ?? {};
      drawProgress(
        `${name}: ${filesTotal > 0 ? `indexing ${filesDone}/${filesTotal} files` : "reading the repository"}`,
        filesDone,
        filesTotal,
      );
    });
    return repositoryStatus.parse(indexed);
  });
}

export async function add(typed: string, options: JsonOption & { name?: string }): Promise<void> {
  const parsed = parseTarget(typed);
  const target = { ...parsed, name: options.name?.trim() || parsed.name };
  const failures: unknown[] = [];
  const attempt = <T>(work: Promise<T>) => work.catch((error) => void failures.push(error));
  const project = target.mayBeProject ? await attempt(addProject(target, !!options.name)) : undefined;
  const repository =
    target.mayBeRepository && !(target.url && project)
      ? await attempt(addRepository(target, !!options.name))
      : undefined;
  if (!project && !repository) {
    if (failures.length === 1) throw failures[0];
    const causes = [...new Set(failures.map(messageOf))].join("\n");
    throw new DocentError(
      "INVALID_INPUT",
      causes || `${typed} holds no OpenAPI spec${target.mayBeRepository ? " and no code" : ""}, so nothing was added.`,
    );
  }

  // A URL is tried as a spec first, so failing at that is no news once it has proved to be a repository.
  const notes = [...(target.url ? [] : failures.map(messageOf)), ...(await awaitModel())];
  const sources = project?.sources.map(({ id, endpoints, error }) =>
    error ? `${id} (${error})` : endpoints === undefined ? id : `${id} (${counted(endpoints, "endpoint")})`,
  );
  const lines = [
    project && `Added the API project ${project.projectName}: ${sources?.join(", ") || "no sources yet"}.`,
    repository && `Added the repository ${repository.name}: ${counted(repository.filesDone, "file")} indexed.`,
    ...notes,
  ];
  if (target.path && failures.length > 0) process.exitCode = 1;
  print(options, { project, repository, notes }, harmless(lines.filter(Boolean).join("\n")));
}
