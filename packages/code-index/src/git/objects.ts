import { createHash } from "node:crypto";
import type { GitFolder } from "./locate.ts";
import { readGit } from "./read.ts";
import { fieldsOf, GitError, textOf } from "./run.ts";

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

/** The tree that every repository has without storing it. */
export async function emptyTree(folder: GitFolder, signal?: AbortSignal): Promise<string> {
  return textOf(await readGit(folder, ["hash-object", "-t", "tree", "--stdin"], { signal }));
}

export function kindOf(mode: string): TreeEntry["kind"] {
  if (mode === "160000") return "submodule";
  return mode === "120000" ? "symlink" : "file";
}

export async function listTree(folder: GitFolder, commit: string, signal?: AbortSignal): Promise<TreeEntry[]> {
  const lacksObjects = (output: Buffer) => output.includes(" BAD\t");
  const list = (options: string[]) =>
    readGit(folder, ["ls-tree", "-r", "-z", ...options, commit], { signal, lacksObjects }).then(fieldsOf);
  // In a partial clone, asking for the size of a missing blob is fatal.
  let sized = true;
  const lines = await list(["--long"]).catch((error) => {
    if (!(error instanceof GitError)) throw error;
    sized = false;
    return list([]);
  });
  const missing = sized ? undefined : await missingObjects(folder, commit, signal);
  return lines.map((line) => {
    const tab = line.indexOf("\t");
    const [mode = "", , hash = "", size = "0"] = line.slice(0, tab).split(/ +/);
    const present = /^\d+$/.test(size) && !missing?.has(hash);
    return { path: line.slice(tab + 1), kind: kindOf(mode), hash, size: present ? Number(size) : undefined };
  });
}

async function missingObjects(folder: GitFolder, commit: string, signal?: AbortSignal): Promise<Set<string>> {
  const listed = await readGit(folder, ["rev-list", "--objects", "--no-walk", "--missing=print", commit], { signal });
  return new Set(listed.toString().match(/(?<=^\?)\w+/gm));
}

/** The content of those of the blobs that the repository has. */
export async function readBlobs(
  folder: GitFolder,
  hashes: string[],
  signal?: AbortSignal,
): Promise<Map<string, Buffer>> {
  if (hashes.length === 0) return new Map();
  const lacksObjects = (output: Buffer) => blobsIn(output).size < new Set(hashes).size;
  const input = `${hashes.join("\n")}\n`;
  return blobsIn(await readGit(folder, ["cat-file", "--batch"], { input, signal, lacksObjects }));
}

function blobsIn(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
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
  folder: GitFolder,
  hashes: string[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  if (hashes.length === 0) return new Map();
  const input = `${hashes.join("\n")}\n`;
  const lacksObjects = (output: Buffer) => output.includes(" missing\n");
  try {
    const output = await readGit(folder, ["cat-file", "--batch-check"], { input, signal, lacksObjects });
    const found = [...output.toString().matchAll(/^(\w+) blob (\d+)$/gm)];
    return new Map(found.map(([, hash = "", size]) => [hash, Number(size)]));
  } catch (error) {
    if (!(error instanceof GitError) || !error.isUnfetched) throw error;
    // In a partial clone, some versions of git stop at the first blob that they would have to fetch.
    if (hashes.length === 1) return new Map();
    const half = Math.ceil(hashes.length / 2);
    const first = await blobSizes(folder, hashes.slice(0, half), signal);
    const second = await blobSizes(folder, hashes.slice(half), signal);
    return new Map([...first, ...second]);
  }
}
