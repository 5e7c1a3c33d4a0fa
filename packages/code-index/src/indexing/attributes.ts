import { posix } from "node:path";
import ignore from "ignore";
import { sourceText } from "./analyse.ts";
import type { Ingestion, Wanted } from "./ingest.ts";

const MARK = /^\s*([^#\s]\S*)\s(?:.*\s)?([-!]?)linguist-generated(?:=(\w+))?(?:\s|$)/;

/** The files that `.gitattributes` marks as `linguist-generated`. Git can tell that of a commit only since 2.40. */
export async function markedGenerated(files: Wanted[], read: Ingestion["read"]): Promise<Set<string>> {
  const marked = new Set<string>();
  const holders = files.filter(({ path }) => posix.basename(path) === ".gitattributes");
  const contents = await read(holders);
  // A deeper file overrules the ones above it.
  for (const { path, hash } of holders.sort((a, b) => a.path.length - b.path.length)) {
    const folder = path.slice(0, -".gitattributes".length);
    for (const line of sourceText(contents.get(hash) ?? new Uint8Array()).split("\n")) {
      const [, pattern, unset, value] = MARK.exec(line) ?? [];
      if (!pattern) continue;
      const rule = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
      for (const file of files) {
        if (!file.path.startsWith(folder) || !rule.ignores(file.path.slice(folder.length))) continue;
        if (unset || value === "false") marked.delete(file.path);
        else marked.add(file.path);
      }
    }
  }
  return marked;
}
