import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, posix, resolve } from "node:path";
import { writeAtomic } from "@docent/common/files";
import type { GitFolder } from "./locate.ts";
import { GitError, type GitOptions, gitFields, gitText, noneFound } from "./run.ts";

export interface Listing {
  /** Tracked and untracked, relative to the folder. Some may have been deleted. */
  paths: string[];
  nestedRepositories: string[];
  /** The listing holds until one of these folders and files changes. */
  dependsOn: string[];
}

/** What a project's `.gitignore` would name, for a folder that may have none. */
const USUALLY_IGNORED = [
  "node_modules",
  "__pycache__",
  ".venv",
  ".tox",
  ".mypy_cache",
  ".next",
  ".cache",
  ".hg",
  ".svn",
];

export function listWorkingTree(folder: GitFolder, signal?: AbortSignal): Promise<Listing> {
  const { cwd, prefix, gitDir, commonDir } = folder;
  const above = prefix.split("/").map((_, depth) => resolve(cwd, "../".repeat(depth), ".gitignore"));
  const rules = [join(gitDir, "index"), join(commonDir, "info/exclude"), join(commonDir, "config"), ...above];
  return listByGit({ cwd, signal }, rules);
}

/** A folder with no git is read through an empty repository at `scratch`, so that its ignore files count too. */
export async function listPlainFolder(cwd: string, scratch: string, signal?: AbortSignal): Promise<Listing> {
  if (!existsSync(join(scratch, "HEAD"))) {
    for (const name of ["objects", "refs"]) mkdirSync(join(scratch, name), { recursive: true, mode: 0o700 });
    writeAtomic(join(scratch, "info/exclude"), USUALLY_IGNORED.map((name) => `${name}/\n`).join(""));
    writeAtomic(join(scratch, "HEAD"), "ref: refs/heads/main\n");
  }
  try {
    return await listByGit({ cwd, signal, env: { GIT_DIR: scratch, GIT_WORK_TREE: cwd } }, []);
  } catch (error) {
    if (error instanceof GitError && error.exitCode === undefined) return walk(cwd);
    throw error;
  }
}

async function listByGit(options: GitOptions, rules: string[]): Promise<Listing> {
  const { cwd } = options;
  const [listed, excludesFile] = await Promise.all([
    gitFields(["ls-files", "-z", "--cached", "--others", "--exclude-standard"], options),
    gitText(["config", "--path", "core.excludesFile"], options).catch(noneFound),
  ]);
  const paths = [...new Set(listed.filter((path) => !path.endsWith("/") && !path.startsWith("../")))];
  const nestedRepositories = listed.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1));
  const folders = await unignoredFolders(paths, options);
  const userConfig = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const dependsOn = [
    ...rules,
    resolve(cwd, excludesFile ?? join(userConfig, "git/ignore")),
    join(homedir(), ".gitconfig"),
    ...[...folders, ...nestedRepositories].map((folder) => join(cwd, folder)),
    // An ignore file may ignore itself, and so be missing from the listing.
    ...folders.map((folder) => join(cwd, folder, ".gitignore")).filter((file) => existsSync(file)),
  ];
  return { paths, nestedRepositories, dependsOn };
}

/** Every folder where a new file would be listed, even one that is empty or holds only ignored files today. */
async function unignoredFolders(paths: string[], options: GitOptions): Promise<string[]> {
  const folders = new Set(["."]);
  for (const path of paths) {
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  for (let parents = [...folders]; parents.length > 0; ) {
    const unknown = parents
      .flatMap((parent) => entriesOf(options.cwd, parent).filter((entry) => entry.isFolder))
      .map(({ path }) => path)
      .filter((path) => !folders.has(path) && !existsSync(join(options.cwd, path, ".git")));
    if (unknown.length === 0) break;
    const input = unknown.map((path) => `./${path}\0`).join("");
    const check = gitFields(["check-ignore", "--no-index", "-z", "--stdin"], { ...options, input });
    const ignored = new Set(await check.catch(noneFound));
    parents = unknown.filter((path) => !ignored.has(`./${path}`));
    for (const path of parents) folders.add(path);
  }
  return [...folders];
}

function entriesOf(root: string, folder: string): { path: string; name: string; isFolder: boolean }[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true })
      .filter(({ name }) => name !== ".git")
      .map((entry) => ({ path: posix.join(folder, entry.name), name: entry.name, isFolder: entry.isDirectory() }));
  } catch {
    return [];
  }
}

/** For a machine without git. */
function walk(root: string): Listing {
  const listing: Listing = { paths: [], nestedRepositories: [], dependsOn: [] };
  const folders = ["."];
  for (const folder of folders) {
    listing.dependsOn.push(join(root, folder));
    for (const { path, name, isFolder } of entriesOf(root, folder)) {
      if (!isFolder) listing.paths.push(path);
      else if (existsSync(join(root, path, ".git"))) listing.nestedRepositories.push(path);
      else if (!USUALLY_IGNORED.includes(name)) folders.push(path);
    }
  }
  return listing;
}
