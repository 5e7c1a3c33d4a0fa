import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { DocentError } from "@docent/common/errors";
import { isInside } from "@docent/common/files";
import { canonicalPath, isTooBroad } from "@docent/common/paths";
import type { Caller } from "@docent/common/tools/definition";
import { withoutCredentials } from "../git/clone.ts";
import { workingTreeOf } from "../git/locate.ts";
import { folderSource, idOf, isFolder, keyOfUrl, type Source } from "./source.ts";

export interface Known {
  configured: Source[];
  /** Folders that were only ever named by path. */
  visited: Source[];
}

const MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "setup.py",
  "go.mod",
  "Cargo.toml",
  "pom.xml",
  "Gemfile",
  "composer.json",
];
const MAX_LISTED = 30;

/** The repositories that a caller means: one, several that commas separate, or `*` for all that are configured. */
export function chooseRepositories(named: string | undefined, caller: Caller, known: Known): Source[] {
  if (named?.trim() === "*") {
    if (known.configured.length > 0) return known.configured;
    throw new DocentError("REPOSITORY_NOT_FOUND", "no repository is configured.", {
      fix: "`docent add` registers one.",
    });
  }
  const isOneFolder = !caller.remote && named?.includes(",") && isFolder(resolve(caller.cwd ?? "/", named));
  const isOneName = isOneFolder || [...known.configured, ...known.visited].some(({ name }) => name === named);
  const names = isOneName ? [] : (named?.split(",").filter((name) => name.trim() !== "") ?? []);
  if (names.length === 0) return [chooseRepository(named, caller, known)];
  const sources = names.map((name) => chooseRepository(name, caller, known));
  return [...new Map(sources.map((source) => [idOf(source), source])).values()];
}

/** The one repository that a caller means. */
export function chooseRepository(named: string | undefined, caller: Caller, known: Known): Source {
  const wanted = named?.trim() || undefined;
  if (caller.remote) return forRemoteCaller(wanted, known.configured);
  const cwd = caller.cwd === undefined ? undefined : canonicalPath(caller.cwd, "/");
  const own = cwd === undefined ? undefined : holderOf(cwd, known);
  const chosen = wanted ? (byName(wanted, own, known) ?? byPlace(wanted, cwd, known)) : (own ?? onlyOne(cwd, known));
  if (chosen) return chosen;
  const listed = [...known.configured, ...known.visited].map(({ name, location }) => `${name} (${location})`);
  throw notFound(wanted, listed, "Name one, or give a folder's path; `docent add` registers a folder or a git URL.");
}

function forRemoteCaller(wanted: string | undefined, configured: Source[]): Source {
  const [only, another] = wanted ? named(wanted, configured) : configured;
  if (only && !another) return only;
  const names = configured.map(({ name }) => name);
  throw notFound(wanted && /[\\/]/.test(wanted) ? "at that path" : wanted, names, "Give one of these names.");
}

function notFound(wanted: string | undefined, listed: string[], advice: string): DocentError {
  const shown = wanted === "at that path" ? wanted : JSON.stringify(withoutCredentials(wanted ?? "").slice(0, 200));
  const problem = wanted ? `there is no repository ${shown}` : '"repository" is needed here';
  const more = listed.length > MAX_LISTED ? `, and ${listed.length - MAX_LISTED} more` : "";
  const existing = listed.length > 0 ? `Known: ${listed.slice(0, MAX_LISTED).join(", ")}${more}` : "None is registered";
  return new DocentError("REPOSITORY_NOT_FOUND", `${problem}. ${existing}. ${advice}`);
}

function named(name: string, sources: Source[]): Source[] {
  const exact = sources.filter((source) => source.name === name);
  return exact.length > 0 ? exact : sources.filter((source) => source.name.toLowerCase() === name.toLowerCase());
}

/** The innermost repository around a folder: a worktree inside a configured repository is one of its own. */
function holderOf(cwd: string, { configured }: Known): Source | undefined {
  const tree = workingTreeOf(cwd);
  const unlisted = tree && !isTooBroad(tree) ? [folderSource(tree)] : [];
  const around = configured.filter(({ url, location }) => url === undefined && isInside(location, cwd));
  const holder = [...around, ...unlisted].sort((a, b) => b.location.length - a.location.length)[0];
  if (!holder || holder.configured) return holder;
  // Only a part of this working tree was added, and that part is what its user wants searched.
  const [part, another] = configured.filter(
    ({ url, location }) => url === undefined && isInside(cwd, location) && workingTreeOf(location) === tree,
  );
  return part && !another ? part : holder;
}

function byName(name: string, own: Source | undefined, known: Known): Source | undefined {
  const configured = named(name, known.configured);
  // A checkout does not hide a configured URL of its name, which is how one asks about the remote's branches.
  if (own && named(name, [own]).length > 0 && !configured.some(({ url }) => url !== undefined)) return own;
  const candidates = configured.length > 0 ? configured : named(name, known.visited);
  if (candidates.length <= 1) return candidates[0];
  const places = candidates.map(({ location }) => location).join(" and ");
  throw new DocentError("INVALID_INPUT", `"${name}" names ${places}. Give the path of the one that you mean.`);
}

function byPlace(place: string, cwd: string | undefined, { configured }: Known): Source | undefined {
  const byUrl = configured.find(({ url }) => url && keyOfUrl(url) === keyOfUrl(place));
  if (place.includes("\0")) return undefined;
  const folder = canonicalPath(place, cwd ?? "/");
  if (!isFolder(folder)) return byUrl;
  return configured.find(({ url, location }) => url === undefined && location === folder) ?? folderSource(folder);
}

function onlyOne(cwd: string | undefined, { configured, visited }: Known): Source | undefined {
  const inside = visited.find(({ location }) => cwd !== undefined && isInside(location, cwd));
  if (inside) return inside;
  if (configured.length === 1) return configured[0];
  if (cwd && !isTooBroad(cwd) && MANIFESTS.some((name) => existsSync(join(cwd, name)))) return folderSource(cwd);
  return configured.length === 0 && visited.length === 1 ? visited[0] : undefined;
}
