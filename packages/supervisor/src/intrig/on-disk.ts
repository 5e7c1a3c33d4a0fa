import { existsSync } from "node:fs";
import { join } from "node:path";
import { findExecutable } from "@docent/common/executables";
import { entriesIn } from "@docent/common/files";
import { ancestorsOf } from "@docent/common/paths";
import { joinPaths } from "../config/env-file.ts";

const SYNCED = /^(.+)-latest\.json$/;

export const hasIntrigConfig = (folder: string) => existsSync(join(folder, "intrig.config.json"));

/** The specs that `intrig sync` saved, by source id. */
export function syncedSpecs(project: string): Record<string, { url: string }> {
  const folder = join(project, ".intrig", "specs");
  const synced = entriesIn(folder).filter(({ name }) => SYNCED.test(name));
  return Object.fromEntries(synced.map(({ name }) => [name.replace(SYNCED, "$1"), { url: join(folder, name) }]));
}

export function intrigExecutable(project: string, path: string | undefined): string | undefined {
  return findExecutable("intrig", projectPath(project, path), project);
}

/** A `PATH` that starts with the project's own executables, and those of the repository that holds it. */
export function projectPath(project: string, path: string | undefined): string {
  const ancestors = ancestorsOf(project);
  const top = ancestors.findIndex((folder) => existsSync(join(folder, ".git")));
  const folders = top < 0 ? [project] : ancestors.slice(0, top + 1);
  return joinPaths(...folders.map((folder) => join(folder, "node_modules", ".bin")), path);
}
