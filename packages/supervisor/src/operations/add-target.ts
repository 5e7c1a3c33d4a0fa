import { existsSync } from "node:fs";
import { basename } from "node:path";
import { DocentError } from "@docent/common/errors";
import { isFile } from "@docent/common/files";
import { canonicalPath, isTooBroad } from "@docent/common/paths";
import { defaultName } from "../workspaces/naming.ts";

/** What `docent add` was given, and what it may turn out to be. */
export interface Target {
  name: string;
  /** The name that the user gave, which replaces that of an existing entry. */
  chosenName?: string;
  path?: string;
  url?: string;
  mayBeProject: boolean;
  mayBeRepository: boolean;
}

const GIT_URL = /^((ssh|git|file|git\+ssh):\/\/|[\w.-]+@[\w.-]+:)|\.git\/?$/i;
const SPEC_URL = /\.(json|ya?ml)$|openapi|swagger|api-docs/i;
const GENERIC_STEM = /^(openapi|swagger|api|api-docs|spec|v?\d+)?$/i;

export function parseTarget(typed: string): Target {
  const path = canonicalPath(typed, process.cwd());
  if (existsSync(path)) {
    if (isTooBroad(path))
      throw new DocentError("INVALID_INPUT", `${path} is too broad to index. Add one project's folder.`);
    return { name: defaultName(path), path, mayBeProject: true, mayBeRepository: !isFile(path) };
  }
  // A query may hold a token, which must not become part of a name.
  const repositoryName = typed.replace(/(\.git)?\/*([?#].*)?$/, "").replace(/^.*[/:]/, "");
  if (GIT_URL.test(typed) && typed.includes(":"))
    return { name: repositoryName, url: typed, mayBeProject: false, mayBeRepository: true };
  if (!/^https?:\/\//i.test(typed) || !URL.canParse(typed)) {
    throw new DocentError(
      "INVALID_INPUT",
      `${path} does not exist. Give a folder, a spec file, a spec URL or a git URL.`,
    );
  }
  const { hostname, pathname } = new URL(typed);
  const isSpec = SPEC_URL.test(basename(pathname)) || pathname === "/";
  const stem = basename(pathname).replace(/\.(json|ya?ml)$/i, "");
  const specName = GENERIC_STEM.test(stem) ? hostname : stem;
  const name = isSpec ? specName : repositoryName;
  return { name, url: typed, mayBeProject: true, mayBeRepository: !/\.(json|ya?ml)$/i.test(pathname) };
}
