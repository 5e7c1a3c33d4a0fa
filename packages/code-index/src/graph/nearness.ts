import { roleOf } from "@docent/common/file-role";
import { sharedDepth } from "../languages/path-index.ts";

/** Tests, examples and vendored code. */
export const isAside = (path: string) => roleOf(path) !== "source";

export function nearestFirst(paths: readonly string[], near: string): string[] {
  return paths
    .map((path) => ({ path, rank: path === near ? 1000 : 2 * sharedDepth(path, near) - (isAside(path) ? 1 : 0) }))
    .sort((a, b) => b.rank - a.rank || (a.path < b.path ? -1 : 1))
    .map(({ path }) => path);
}
