import { roleOf } from "@docent/common/file-role";
import { LRUCache } from "lru-cache";
import type { FileFacts } from "../../../languages/facts.ts";

/** A walk asks about the same paths many times, and `roleOf` tries many patterns. */
const known = new LRUCache<string, boolean>({ max: 50_000, memoMethod: (path) => roleOf(path) === "test" });

export const isTestFile = (path: string): boolean => known.memo(path);

/** A project may name its test files in a way of its own, as in `cart.clienttest.ts`. */
export function holdsTests(path: string, { labels = [], names }: FileFacts): boolean {
  return isTestFile(path) || (names.includes("expect") && labels.some(({ kind }) => kind === "test"));
}
