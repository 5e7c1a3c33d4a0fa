import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { repositoryStatus } from "@docent/common/daemon/report";
import { DocentError, messageOf } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import { literal, openConfig, setInConfig } from "../../config/open.ts";
import { hasIntrigConfig } from "../../projects/intrig/on-disk.ts";
import { getProject } from "../../projects/tools/definitions.ts";
import { clearProgress, counted, drawProgress, harmless, type JsonOption, megabytes, print } from "../output.ts";
import { callAction, callTool, paths, readStatus, whileWatching } from "../supervisor-client.ts";
import { parseTarget, type Target } from "./add-target.ts";

const DOWNLOAD_START_MS = 3000;
const DOWNLOAD_STALL_MS = 20_000;

interface Entry {
  name?: string;
  path?: string;
  url?: string;
  specs?: Record<string, { url: string }>;
}

/** Writes the entry and runs `use` on its name. If that fails or finds nothing, the config is put back. */
async function withEntry<T>(
  list: "projects" | "repositories",
  target: Target,
  named: boolean,
  use: (name: string) => Promise<T | undefined>,
) {
  const { file, config } = openConfig(paths);
  const { name, path, url } = target;
  const entries: Entry[] = config[list];
  const isSame = (entry: Entry) =>
    path
      ? entry.path && canonicalPath(entry.path, dirname(paths.config)) === path
      : [entry.url, ...Object.values(entry.specs ?? {}).map((spec) => spec.url)].includes(url);
  const index = entries.findIndex(isSame);
  const chosen = named ? name : (entries[index]?.name ?? name);
  if (entries.some((entry, at) => at !== index && entry.name === chosen)) {
    throw new DocentError(
      "INVALID_INPUT",
      `"${chosen}" already names another of your ${list}. Choose a name with --name, or \`docent remove ${chosen}\`.`,
    );
  }
  const place = path ? { path: literal(path) } : list === "projects" ? { specs: { [chosen]: url } } : { url };
  if (index === -1) setInConfig(file, [list, -1], { name: literal(chosen), ...place });
  else if (entries[index]?.name !== chosen) file.set([list, index, "name"], literal(chosen));
  file.save();
  let outcome: T | undefined;
  try {
    outcome = await use(chosen);
    return outcome;
  } finally {
    if (outcome === undefined) file.restore();
  }
}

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

/** Waits for the embedding model for as long as bytes keep arriving, and returns what the user should know. */
async function awaitModel(): Promise<string[]> {
  let [received, movedAt] = [-1, performance.now()];
  for (;;) {
    const { state = "off", model, detail, receivedBytes = 0, totalBytes = 0 } = (await readStatus())?.embeddings ?? {};
    if (receivedBytes !== received) [received, movedAt] = [receivedBytes, performance.now()];
    const patience = state === "downloading" ? DOWNLOAD_STALL_MS : state === "absent" ? DOWNLOAD_START_MS : -1;
    if (performance.now() - movedAt > patience) {
      clearProgress();
      return state === "downloading" || state === "unavailable"
        ? [`Search is lexical for now: ${detail ?? `${model} is still downloading.`}`]
        : [];
    }
    if (state === "downloading")
      drawProgress(`downloading ${model} ${megabytes(receivedBytes)}`, receivedBytes, totalBytes);
    await sleep(200);
  }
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
