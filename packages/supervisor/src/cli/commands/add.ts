import { addTarget } from "../../operations/add.ts";
import { counted, harmless, type JsonOption, print } from "../output.ts";
import { awaitModel, showProgress } from "./add-progress.ts";

function describeSource({ id, endpoints, error }: { id: string; endpoints?: number; error?: string }): string {
  if (error) return `${id} (${error})`;
  return endpoints === undefined ? id : `${id} (${counted(endpoints, "endpoint")})`;
}

export async function add(typed: string, options: JsonOption & { name?: string }): Promise<void> {
  const chosenName = options.name?.trim() || undefined;
  const { project, repository, routes, failures } = await showProgress((onStep) =>
    addTarget(typed, chosenName, onStep),
  );
  const notes = [...failures, ...(await awaitModel())];
  const sources = project?.sources.map(describeSource).join(", ") || "no sources yet";
  const lines = [
    project && `Added the API project ${project.projectName}: ${sources}.`,
    repository && `Added the repository ${repository.name}: ${counted(repository.filesDone, "file")} indexed.`,
    routes && `Read ${counted(routes, "route")} from its code, for \`docent search ${repository?.name}\`.`,
    ...notes,
  ];
  if (failures.length > 0) process.exitCode = 1;
  print(options, { project, repository, routes, notes }, harmless(lines.filter(Boolean).join("\n")));
}
