import { dirname, join } from "node:path";
import { entriesIn, isFile, isInside } from "@docent/common/files";
import { isTooBroad } from "@docent/common/paths";
import type { RepositoryConfig } from "@docent/common/settings/code";
import type { Caller } from "@docent/common/tools/definition";
import { projectRoot } from "./root.ts";
import type { Workspace } from "./workspace.ts";

/** A tree with more folders than this is taken to hold code, which keeps the look short. */
const MAX_FOLDERS = 30;
const NOT_CODE = /^[^.]+$|\.(json[c5]?|ya?ml|md|txt|png|svg|lock)$/i;

/** What to call a workspace's code when asking the code index: a folder, or a configured name. */
export interface WorkspaceCode {
  /** The code whose routes are part of the workspace. A spec file and an Intrig project have none. */
  routes?: string;
  /** The repository that holds the workspace, where its handlers and callers are sought. */
  around?: string;
}

export function codeOf(workspace: Workspace, repositories: RepositoryConfig[], { remote }: Caller): WorkspaceCode {
  const { path, repository, configured } = workspace;
  if (repository) return { routes: repository, around: repository };
  const namesFile = path !== undefined && isFile(path);
  // The folder of a stray spec file, such as Downloads, is nobody's project.
  const folder = namesFile ? projectRoot(dirname(path)) : path;
  // A local caller's own checkout may have a configured repository's name, so a folder is the surer way to say it.
  const nameOf = (each: RepositoryConfig | undefined) => (remote ? each?.name : (each?.path ?? each?.name));
  const holders = repositories.filter((each) => folder && each.path && isInside(each.path, folder));
  const same = nameOf(holders.find((each) => each.path === folder));
  const unlisted = !same && !remote && folder && mayHoldCode(folder) ? folder : undefined;
  const namesake = nameOf(repositories.find(({ name }) => name === configured?.name));
  const own = same ?? unlisted ?? namesake;
  return { routes: namesFile || workspace.mayRunIntrig ? undefined : own, around: same ?? nameOf(holders[0]) ?? own };
}

/** Spares a folder of specs alone the start of the code index. */
function mayHoldCode(top: string): boolean {
  if (isTooBroad(top)) return false;
  const folders = [top];
  for (const folder of folders) {
    const entries = entriesIn(folder).filter(({ name }) => name !== "node_modules" && !name.startsWith("."));
    if (entries.some((entry) => entry.isFile() && !NOT_CODE.test(entry.name))) return true;
    for (const entry of entries) if (entry.isDirectory()) folders.push(join(folder, entry.name));
    if (folders.length > MAX_FOLDERS) return true;
  }
  return false;
}
