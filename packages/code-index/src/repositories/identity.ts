import { shortHash } from "@docent/common/paths";
import type { GitFolder } from "../git/locate.ts";
import { GitError, gitText } from "../git/run.ts";
import { keyOfUrl } from "./source.ts";

const NETWORK_URL = /^(?!file:)(\w+:\/\/|[^/:\\]{2,}:)/;

/**
 * What a folder's repository is known by on every machine: the address of its origin, as for a configured URL, or else
 * its first commit.
 */
export async function identityOf({ cwd, commonDir }: GitFolder, signal: AbortSignal): Promise<string> {
  const ask = (...args: string[]) =>
    gitText(args, { cwd, signal }).catch((error) => {
      if (error instanceof GitError) return "";
      throw error;
    });
  const origin = await ask("config", "--get", "remote.origin.url");
  if (NETWORK_URL.test(origin)) return keyOfUrl(origin);
  const root = await ask("rev-list", "--max-parents=0", "--first-parent", "HEAD", "--");
  return root ? `root:${root}` : `unborn:${shortHash(commonDir)}`;
}
