import { statSync } from "node:fs";
import { basename } from "node:path";
import { DocentError } from "@docent/common/errors";
import { canonicalPath, isTooBroad } from "@docent/common/paths";
import type { RepositoryConfig } from "@docent/common/settings/code";
import { withoutCredentials } from "../git/clone.ts";

/** A repository as the config or a caller names it. */
export interface Source {
  name: string;
  /** The folder, or the URL without its credentials. */
  location: string;
  url?: string;
  defaultBranch?: string;
  configured: boolean;
}

export function configuredSource({ name, url, path, defaultBranch }: RepositoryConfig): Source {
  if (path) return { name, location: canonicalPath(path, "/"), defaultBranch, configured: true };
  return { name, location: withoutCredentials(url ?? ""), url: url ?? "", defaultBranch, configured: true };
}

export function folderSource(location: string): Source {
  return { name: basename(location), location, configured: false };
}

export const idOf = ({ name, location }: Pick<Source, "name" | "location">): string => `${name}\0${location}`;

/** One key for the https and the ssh address of a repository, so that a team shares its index. */
export function keyOfUrl(url: string): string {
  const address = withoutCredentials(url).replace(/^\w+:\/\/([^/@]*@)?|^[^/@]*@/, "");
  return `url:${address.replace(/:(?!\d+\/)/, "/").replace(/(\.git)?\/*$/, "")}`;
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function assertIndexable({ name, location }: Source): void {
  if (!isFolder(location)) {
    throw new DocentError("REPOSITORY_NOT_FOUND", `the folder of "${name}" is gone. Restore it, or correct its path.`);
  }
  if (isTooBroad(location)) {
    throw new DocentError(
      "INVALID_INPUT",
      "the home folder and those above it are never indexed. Name a project's folder.",
    );
  }
}
