import { roleOf } from "@docent/common/file-role";
import { LRUCache } from "lru-cache";
import { sharedDepth } from "../languages/path-index.ts";

/** A question sorts the same paths many times, and `roleOf` tries many patterns. */
const asides = new LRUCache<string, boolean>({ max: 50_000, memoMethod: (path) => roleOf(path) !== "source" });

/** Tests, examples and vendored code. */
export const isAside = (path: string): boolean => asides.memo(path);

export function nearestFirst(paths: readonly string[], near: string): string[] {
  return paths
    .map((path) => ({ path, rank: path === near ? 1000 : 2 * sharedDepth(path, near) - (isAside(path) ? 1 : 0) }))
    .sort((a, b) => b.rank - a.rank || (a.path < b.path ? -1 : 1))
    .map(({ path }) => path);
}
