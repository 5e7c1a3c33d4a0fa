import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import type { GitFolder } from "./locate.ts";
import { blobHash } from "./objects.ts";
import { GitError, type GitOptions, gitFields, gitText, noneFound } from "./run.ts";

// A clean filter is a program that turns a file on disk into what git stores. Docent runs none.

export const LFS = "lfs";

const STAGED_FILE = /^\d+ (\w+) 0\t([^\0]+)\0 {2}ctime: .*\n {2}mtime: (\d+):(\d+)\n.*\n.*\n {2}size: (\d+)\tflags: /gm;
const NANOSECONDS = 1_000_000_000n;

interface Staged {
  hash: string;
  /** Of the file on disk, when git last found that it stands for `hash`. A size of 0 means that git is in doubt. */
  mtimeNs: bigint;
  size: bigint;
}

/** The clean filters that are configured, and the arguments that keep git from running them. */
export async function filtersOff(options: GitOptions): Promise<{ drivers: Set<string>; settings: string[] }> {
  const asked = ["config", "-z", "--name-only", "--get-regexp", String.raw`^filter\..*\.(clean|process)$`];
  const keys = (await gitFields(asked, options).catch(noneFound)) ?? [];
  const drivers = new Set(keys.map((key) => key.slice("filter.".length, key.lastIndexOf("."))));
  const settings = [...drivers].flatMap((name) => {
    if (name.includes("=")) throw new GitError(`git cannot be told to leave out the filter "${name}". Rename it.`);
    return ["clean=", "process=", "required=false"].flatMap((setting) => ["-c", `filter.${name}.${setting}`]);
  });
  return { drivers, settings };
}

/** The filter of each of the files that has one. */
export async function filtersOf(
  paths: string[],
  drivers: Set<string>,
  options: GitOptions,
): Promise<Map<string, string>> {
  const filters = new Map<string, string>();
  if (paths.length === 0 || drivers.size === 0) return filters;
  const input = paths.map((path) => `${path}\0`).join("");
  const fields = await gitFields(["check-attr", "-z", "--stdin", "filter"], { ...options, input });
  for (let at = 0; at < fields.length; at += 3) {
    const [path = "", , name = ""] = fields.slice(at, at + 3);
    if (drivers.has(name)) filters.set(path, name);
  }
  return filters;
}

/**
 * Compares filtered files with git's index by their size and time, as `git status` does before it runs a filter.
 * `unchanged` has the staged hash of those that are as git last saw them. A file in neither list has changed.
 */
export async function compareFiltered(
  { cwd, hashAlgorithm }: GitFolder,
  filters: Map<string, string>,
  signal: AbortSignal,
): Promise<{ unchanged: Map<string, string>; undecided: Set<string> }> {
  const unchanged = new Map<string, string>();
  const undecided = new Set<string>();
  if (filters.size === 0) return { unchanged, undecided };
  const index = await readIndex({ cwd, signal });
  for (const [path, filter] of filters) {
    const staged = index.get(path);
    const file = join(cwd, path);
    const { size, mtimeNs } = await lstat(file, { bigint: true });
    if (staged && staged.size !== 0n && size !== staged.size) continue;
    if (staged?.size === size && staged.mtimeNs === mtimeNs) unchanged.set(path, staged.hash);
    else if (!staged || filter !== LFS) undecided.add(path);
    else if (blobHash(await lfsPointer(file, size, signal), hashAlgorithm) === staged.hash) {
      unchanged.set(path, staged.hash);
    }
  }
  return { unchanged, undecided };
}

async function readIndex(options: GitOptions): Promise<Map<string, Staged>> {
  const listed = await gitText(["ls-files", "-z", "--stage", "--debug"], options);
  const index = new Map<string, Staged>();
  for (const [, hash = "", path = "", seconds = 0, nanoseconds = 0, size = 0] of listed.matchAll(STAGED_FILE)) {
    index.set(path, { hash, mtimeNs: BigInt(seconds) * NANOSECONDS + BigInt(nanoseconds), size: BigInt(size) });
  }
  return index;
}

/** What Git LFS stores in a file's place. */
async function lfsPointer(file: string, size: bigint, signal: AbortSignal): Promise<Buffer> {
  const hash = createHash("sha256");
  for await (const part of createReadStream(file, { signal })) hash.update(part);
  return Buffer.from(`version https://git-lfs.github.com/spec/v1\noid sha256:${hash.digest("hex")}\nsize ${size}\n`);
}
