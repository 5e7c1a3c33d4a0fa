import type { GitFolder } from "./locate.ts";
import { GitError, type GitOptions, git } from "./run.ts";

interface Reading extends Pick<GitOptions, "input" | "signal"> {
  /** For commands that pass over a missing object without a complaint. */
  lacksObjects?(output: Buffer): boolean;
}

const TROUBLE = /\b(error:|fatal:|ignoring broken ref)/;

/**
 * Git looks for a bare repository only where `safe.bareRepository` lets it, and passes a damaged one over for whatever
 * repository lies above it. So a bare one is named outright.
 */
export function optionsOf({ cwd, gitDir, bare }: GitFolder, signal?: AbortSignal): GitOptions {
  return { cwd, signal, env: bare ? { GIT_DIR: gitDir } : {} };
}

/** Runs a command that reads a repository. If a clone turns out to be damaged, it is made again and read again. */
export async function readGit(folder: GitFolder, args: string[], reading: Reading): Promise<Buffer> {
  const run = () => git(args, { ...optionsOf(folder, reading.signal), input: reading.input });
  if (!folder.repair) return (await run()).output;
  let trouble: string;
  try {
    const { output, complaint } = await run();
    if (reading.lacksObjects?.(output)) trouble = "an object is missing or corrupt";
    else if (TROUBLE.test(complaint)) trouble = complaint;
    else return output;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const meansNone = error.exitCode === 1 && !TROUBLE.test(error.detail);
    if (meansNone) throw error;
    trouble = error.detail;
  }
  await folder.repair(trouble);
  return (await run()).output;
}
