import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, posix, resolve } from "node:path";
import { statOf } from "@docent/common/file-stamp";
import { writeAtomic } from "@docent/common/files";
import type { GitFolder } from "./locate.ts";
import { GitError, type GitOptions, gitFields, gitText, noneFound } from "./run.ts";

export interface Listing {
  /** Tracked and untracked, relative to the folder. Some may have been deleted. */
  paths: string[];
  nestedRepositories: string[];
  /** Every folder in which a new file could be listed, from `.` down. */
  folders: string[];
  /** The listing holds until one of `folders` changes, or one of the whole paths in these two lists. */
  rules: string[];
  /** The `.gitignore` files in `folders`. */
  ignoreFiles: string[];
  /** Those of some new files and folders that the same rules leave out. */
  ignoredAmong(paths: string[], signal?: AbortSignal): Promise<string[]>;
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

/** Of what lies in such a folder, only tracked files are listed, even where no rule ignores it. */
const INSTALLED = ["node_modules", "site-packages"];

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
    if (error instanceof GitError && !(await hasGit(cwd, signal))) return walk(cwd);
    throw error;
  }
}

/** macOS without its developer tools has a `git` that only offers to install them. */
async function hasGit(cwd: string, signal?: AbortSignal): Promise<boolean> {
  try {
    await gitText(["--version"], { cwd, signal });
    return true;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}

async function listByGit(options: GitOptions, gitRules: string[]): Promise<Listing> {
  const { cwd } = options;
  const excludes = INSTALLED.map((name) => `--exclude=${name}/`);
  const [listed, excludesFile] = await Promise.all([
    gitFields(["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...excludes], options),
    gitText(["config", "--path", "core.excludesFile"], options).catch(noneFound),
  ]);
  const isPlainFolder = plainFolders(cwd);
  // Git still lists the files of a folder that has been replaced by a link.
  const isOwnFile = (path: string) => !path.endsWith("/") && !path.startsWith("../") && isPlainFolder(dirname(path));
  const paths = [...new Set(listed.filter(isOwnFile))];
  const nestedRepositories = listed.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1));
  const folders = await unignoredFolders(paths, options);
  const userConfig = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const rules = [
    ...gitRules,
    resolve(cwd, excludesFile ?? join(userConfig, "git/ignore")),
    join(homedir(), ".gitconfig"),
    ...nestedRepositories.map((folder) => join(cwd, folder)),
  ];
  // An ignore file may ignore itself, and so be missing from the listing.
  const ignoreFiles = folders.map((folder) => join(cwd, folder, ".gitignore")).filter((file) => existsSync(file));
  const ignoredAmong: Listing["ignoredAmong"] = (asked, signal) => ignoredByGit(asked, { ...options, signal });
  return { paths, nestedRepositories, folders, rules, ignoreFiles, ignoredAmong };
}

/** Tells whether a folder is there, with no link on the way to it. */
function plainFolders(root: string): (folder: string) => boolean {
  const known = new Map<string, boolean>([[".", true]]);
  const check = (folder: string): boolean => {
    const isPlain = known.get(folder) ?? (check(dirname(folder)) && statOf(join(root, folder))?.isDirectory() === true);
    known.set(folder, isPlain);
    return isPlain;
  };
  return check;
}

async function ignoredByGit(paths: string[], options: GitOptions): Promise<string[]> {
  if (paths.length === 0) return [];
  // With `./` in front, no name is taken for one of git's path patterns.
  const input = paths.map((path) => `./${path}\0`).join("");
  const ignored = await gitFields(["check-ignore", "--no-index", "-z", "--stdin"], { ...options, input }).catch(
    noneFound,
  );
  const installed = paths.filter((path) => path.split("/").some((name) => INSTALLED.includes(name)));
  return [...installed, ...(ignored ?? []).map((path) => path.slice("./".length))];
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
    const ignored = new Set(await ignoredByGit(unknown, options));
    parents = unknown.filter((path) => !ignored.has(path));
    for (const path of parents) folders.add(path);
  }
  return [...folders];
}

function entriesOf(root: string, folder: string): { path: string; isFolder: boolean }[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true })
      .filter(({ name }) => name !== ".git")
      .map((entry) => ({ path: posix.join(folder, entry.name), isFolder: entry.isDirectory() }));
  } catch {
    return [];
  }
}

/** For a machine without git. */
function walk(root: string): Listing {
  const isIgnored = (path: string) => USUALLY_IGNORED.includes(posix.basename(path));
  const paths: string[] = [];
  const nestedRepositories: string[] = [];
  const folders = ["."];
  for (const folder of folders) {
    for (const { path, isFolder } of entriesOf(root, folder)) {
      if (isIgnored(path)) continue;
      if (!isFolder) paths.push(path);
      else if (existsSync(join(root, path, ".git"))) nestedRepositories.push(path);
      else folders.push(path);
    }
  }
  const ignoredAmong = async (asked: string[]) => asked.filter(isIgnored);
  return { paths, nestedRepositories, folders, rules: [], ignoreFiles: [], ignoredAmong };
}
