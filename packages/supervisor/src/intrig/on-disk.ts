import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { findExecutable } from "@docent/common/executables";
import { joinPaths } from "../config/env-file.ts";

const SYNCED = /^(.+)-latest\.json$/;

export const hasIntrigConfig = (folder: string) => existsSync(join(folder, "intrig.config.json"));

function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

/** The specs that `intrig sync` saved, by source id. */
export function syncedSpecs(project: string): Record<string, { url: string }> {
  const folder = join(project, ".intrig", "specs");
  const names = namesIn(folder).sort();
  return Object.fromEntries(
    names.flatMap((name) => (SYNCED.test(name) ? [[name.replace(SYNCED, "$1"), { url: join(folder, name) }]] : [])),
  );
}

export function intrigExecutable(project: string, path: string | undefined): string | undefined {
  return findExecutable("intrig", projectPath(project, path), project);
}

/** A `PATH` that starts with the project's own executables, and those of the repository that holds it. */
export function projectPath(project: string, path: string | undefined): string {
  const folders = [project];
  for (
    let folder = project;
    dirname(folder) !== folder && !existsSync(join(folder, ".git"));
    folder = dirname(folder)
  ) {
    folders.push(dirname(folder));
  }
  const inRepository = existsSync(join(folders.at(-1) ?? project, ".git"));
  return joinPaths(...(inRepository ? folders : [project]).map((folder) => join(folder, "node_modules", ".bin")), path);
}
