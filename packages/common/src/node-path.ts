import { realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";

/** Folders whose links last only as long as one shell or one install of a project. */
const SHORT_LIVED = /fnm_multishells|node_modules|[/\\](yarn--|xfs-)/;

function leadsTo(link: string, target: string): boolean {
  try {
    return realpathSync.native(link) === target;
  } catch {
    return false;
  }
}

/**
 * A path to the running Node that outlasts its upgrade. A package manager keeps each version in a numbered folder, which
 * it deletes later, and points a link at the current one. `process.execPath` is the numbered path.
 */
export function lastingNodePath({ execPath, argv0, env }: Pick<NodeJS.Process, "execPath" | "argv0" | "env">): string {
  if (!/\d/.test(dirname(execPath))) return execPath;
  const onPath = (env.PATH ?? "").split(delimiter).map((folder) => join(folder, basename(execPath)));
  const ofManagers = [
    execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/"),
    execPath.replace(/\/node-versions\/[^/]+\/installation\//, "/aliases/default/"),
    execPath.replace(/^(\/snap\/[^/]+)\/\d+\//, "$1/current/"),
  ];
  const links = [argv0, ...onPath, ...ofManagers].filter(
    (path) => path !== execPath && isAbsolute(path) && !SHORT_LIVED.test(path),
  );
  return links.find((link) => leadsTo(link, execPath)) ?? execPath;
}
