import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { languageOf } from "../../packages/code-index/src/languages/parse.ts";

/** The source files under a folder, by relative path. */
export function readSources(root: string): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter(
      (path) => !/(?:^|\/)(?:node_modules|\.git)\//.test(path) && !["text", "markdown"].includes(languageOf(path)),
    );
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(root, path), "utf8")]));
}
