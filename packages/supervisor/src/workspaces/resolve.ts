import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { DocentError } from "@docent/common/errors";
import { isInside } from "@docent/common/files";
import { canonicalPath, isTooBroad } from "@docent/common/paths";
import type { Caller } from "@docent/common/tools/definition";
import { hasIntrigConfig } from "../intrig/on-disk.ts";
import { didYouMean } from "../suggest.ts";
import { isFile } from "./naming.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import { projectRoot } from "./root.ts";

const SPEC_FILE = /\.(json|ya?ml)$/i;
const LISTED = 30;

export function visibleTo(caller: Caller, projects: Projects): Project[] {
  return projects.list().filter(({ configured }) => configured || !caller.remote);
}

/** The project that a name or a path means. `holdsSpecs` looks into a place that is not yet known to be one. */
export async function resolveProject(
  projects: Projects,
  wanted: string,
  caller: Caller,
  holdsSpecs: (candidate: Project) => Promise<boolean>,
): Promise<Project> {
  const known = visibleTo(caller, projects);
  const [only, ...others] = withName(wanted, known);
  if (only && others.length > 0) {
    const places = caller.remote
      ? ""
      : `: ${[only, ...others].map(({ path }) => path ?? "one in the config").join(", ")}. Pass the path of the one you mean`;
    throw new DocentError("INVALID_INPUT", `${others.length + 1} projects are called "${wanted}"${places}.`);
  }
  if (only) return only;

  const path = canonicalPath(wanted, caller.cwd ?? "/");
  const exact = caller.remote ? undefined : known.find((project) => project.path === path);
  if (exact) return exact;
  // A mistyped name must not pass for a missing file in the caller's own project.
  const isPath = !caller.remote && (/^[~./]/.test(wanted) || existsSync(path));
  for (const place of isPath ? candidates(path, known) : []) {
    const project = await projects.at(place, holdsSpecs);
    if (project) return project;
  }
  throw notFound(wanted, isPath ? path : undefined, known, caller);
}

function withName(wanted: string, known: Project[]): Project[] {
  const exact = known.filter(({ name }) => name === wanted);
  // Intrig registers `@acme/shop` as `_acme_shop`.
  const sanitised = /^[~./]/.test(wanted) ? undefined : wanted.replace(/[^\w-]/g, "_");
  const named =
    exact.length > 0 ? exact : known.filter(({ registered }) => sanitised && registered?.name === sanitised);
  // A call that names shop/openapi.yaml must not make "shop" ambiguous.
  const isPartOfAnother = ({ path, configured }: Project) =>
    path &&
    !configured &&
    isFile(path) &&
    named.some((other) => other.path && other.path !== path && isInside(other.path, path));
  return named.filter((project) => !isPartOfAnother(project));
}

/** Where to look for the project of a path, deepest first. */
function candidates(path: string, known: Project[]): string[] {
  const holders = known.flatMap((project) => (project.path && isInside(project.path, path) ? project : []));
  const [deepest] = holders.sort((a, b) => (b.path?.length ?? 0) - (a.path?.length ?? 0));
  if (!existsSync(path)) return deepest?.path && !SPEC_FILE.test(path) ? [deepest.path] : [];
  const folder = isFile(path) ? dirname(path) : path;
  const root = projectRoot(folder);
  const file = isFile(path) && (SPEC_FILE.test(path) || !(deepest ?? root)) ? path : undefined;
  // Below a project that was added or registered, only a spec file that is named can be another one.
  const isClaimed = deepest?.configured ?? deepest?.registered;
  const rootIsDeeper = root && (!deepest?.path || (!isClaimed && isInside(deepest.path, root)));
  const places = [
    file,
    rootIsDeeper ? root : undefined,
    deepest?.path,
    folder === path && !isTooBroad(folder) ? folder : undefined,
  ];
  return [...new Set(places.flatMap((place) => place ?? []))];
}

function notFound(wanted: string, path: string | undefined, known: Project[], { remote }: Caller): DocentError {
  const names = known.map(({ name }) => name);
  const cause = path
    ? whyNoProject(path)
    : `No project is called "${wanted.slice(0, 200)}".${didYouMean(wanted, names)}`;
  const listed = known.slice(0, LISTED).map(({ name, path }) => (path && !remote ? `${name} (${path})` : name));
  const projects =
    known.length > 0
      ? `Known projects: ${listed.join(", ")}${known.length > LISTED ? ", …" : ""}.`
      : "No project is known yet.";
  const fix = remote ? "Pass one of them by name." : "Pass a name, or the absolute path of a folder or a spec file.";
  return new DocentError("PROJECT_NOT_FOUND", `${cause} ${projects} ${fix}`);
}

function whyNoProject(path: string): string {
  if (!existsSync(path)) return `${path} does not exist.`;
  if (isTooBroad(path)) return `${path} is too broad to search for specs.`;
  const root = projectRoot(path);
  return root && hasIntrigConfig(root)
    ? `${root} is an Intrig project with no synced specs and no registered daemon: run \`intrig sync --all\` or \`docent add .\` in it.`
    : `No OpenAPI spec was found in ${path}.`;
}
