import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Up to `limit` texts of 40 lines, spread evenly over the source files and documents under a folder. */
export function readChunks(folder: string, limit: number, names = /\.(py|[jt]sx?|go|java|cs|md)$/): string[] {
  const chunks = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && names.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .flatMap((file) => readFileSync(file, "utf8").match(/(?:[^\n]*\n){1,40}/gy) ?? []);
  const count = Math.min(limit, chunks.length);
  return Array.from({ length: count }, (_, index) => chunks[Math.floor((index * chunks.length) / count)]);
}
