import { roleOf } from "@docent/common/file-role";
import { LRUCache } from "lru-cache";

/** A walk asks about the same paths many times, and `roleOf` tries many patterns. */
const known = new LRUCache<string, boolean>({ max: 50_000, memoMethod: (path) => roleOf(path) === "test" });

export const isTestFile = (path: string): boolean => known.memo(path);
