import { createHash } from "node:crypto";
import type { GitFolder } from "./locate.ts";
import { GitError, git, gitFields } from "./run.ts";

export interface TreeEntry {
  path: string;
  kind: "file" | "symlink" | "submodule";
  hash: string;
  /** Undefined where the repository lacks the blob, as a partial clone may. */
  size: number | undefined;
}

/** The name that git gives this content. */
export function blobHash(bytes: Uint8Array, algorithm: GitFolder["hashAlgorithm"]): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

export async function listTree({ cwd }: GitFolder, commit: string, signal?: AbortSignal): Promise<TreeEntry[]> {
  const list = (options: string[]) => gitFields(["ls-tree", "-r", "-z", ...options, commit], { cwd, signal });
  // In a partial clone, asking for the size of a missing blob is fatal.
  let sized = true;
  const lines = await list(["--long"]).catch((error) => {
    if (!(error instanceof GitError)) throw error;
    sized = false;
    return list([]);
  });
  const missing = sized ? undefined : await missingObjects(cwd, commit, signal);
  return lines.map((line) => {
    const tab = line.indexOf("\t");
    const [mode, , hash = "", size = "0"] = line.slice(0, tab).split(/ +/);
    const kind = mode === "160000" ? "submodule" : mode === "120000" ? "symlink" : "file";
    const present = /^\d+$/.test(size) && !missing?.has(hash);
    return { path: line.slice(tab + 1), kind, hash, size: present ? Number(size) : undefined };
  });
}

async function missingObjects(cwd: string, commit: string, signal?: AbortSignal): Promise<Set<string>> {
  const listed = await git(["rev-list", "--objects", "--no-walk", "--missing=print", commit], { cwd, signal });
  return new Set(listed.toString().match(/(?<=^\?)\w+/gm));
}

/** The content of those of the blobs that the repository has. */
export async function readBlobs(
  { cwd }: GitFolder,
  hashes: string[],
  signal?: AbortSignal,
): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (hashes.length === 0) return blobs;
  const output = await git(["cat-file", "--batch"], { cwd, input: `${hashes.join("\n")}\n`, signal });
  for (let at = 0; at < output.length; ) {
    const body = output.indexOf("\n", at) + 1;
    const [hash = "", type, size] = output.toString("latin1", at, body - 1).split(" ");
    at = size === undefined ? body : body + Number(size) + 1;
    if (type === "blob") blobs.set(hash, output.subarray(body, at - 1));
  }
  return blobs;
}

/** The sizes of those of the blobs that the repository has. */
export async function blobSizes(
  { cwd }: GitFolder,
  hashes: string[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  if (hashes.length === 0) return new Map();
  const output = await git(["cat-file", "--batch-check"], { cwd, input: `${hashes.join("\n")}\n`, signal }).catch(
    (error) => {
      // A partial clone's git stops at the first blob that it would have to fetch.
      if (error instanceof GitError) return "";
      throw error;
    },
  );
  return new Map(
    [...output.toString().matchAll(/^(\w+) blob (\d+)$/gm)].map(([, hash = "", size]) => [hash, Number(size)]),
  );
}
