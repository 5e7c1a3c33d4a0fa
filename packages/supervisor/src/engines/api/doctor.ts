import type { Check } from "@docent/common/daemon/report";
import { failureOf } from "@docent/common/errors";
import type { Workspace } from "../../workspaces/workspace.ts";
import { type ApiCall, ApiReader } from "./reader.ts";

/** Whether a project's folder is there and its specs can be read. It runs no `intrig`. */
export async function checkProject(workspace: Workspace, call: ApiCall): Promise<Check> {
  const name = `project ${workspace.name}`;
  const absence = workspace.absence();
  if (absence) return { name, status: "fault", detail: absence.cause, fix: absence.fix };
  try {
    const { sources } = await new ApiReader(workspace, call).sources();
    const errors = sources.flatMap(({ error }) => error ?? []);
    if (errors.length > 0) {
      const status = errors.length === sources.length ? "fault" : "warning";
      return { name, status, detail: errors.join("\n"), fix: "Mend that spec." };
    }
    if (sources.length > 0) return { name, status: "ok", detail: sources.map(({ id }) => id).join(", ") };
    const fix = workspace.mayRunIntrig ? "Run `intrig sync --all` there." : 'Name one under its "specs" in the config.';
    return { name, status: "warning", detail: "it holds no spec", fix };
  } catch (error) {
    const { cause, fix } = failureOf(error);
    return { name, status: "fault", detail: cause, fix };
  }
}
