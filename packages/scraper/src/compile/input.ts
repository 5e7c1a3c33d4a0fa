import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { DocentError } from "@docent/common/errors";
import { isInside } from "@docent/common/files";
import { canonicalPath } from "@docent/common/paths";
import type { Caller } from "@docent/common/tools/definition";
import { FILES } from "../store/layout.ts";

const isFolder = (path: string) => {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
};

/** The folder that a caller means, if it lies in the output folder once links are resolved. */
export function partialsFolder(given: string, outputFolder: string, { remote, cwd }: Caller): string {
  if (remote)
    throw new DocentError("FORBIDDEN", "A remote caller cannot name a path.", {
      fix: "Read pages with search_scraped_docs.",
    });
  const output = canonicalPath(outputFolder, "/");
  // The compiled file goes beside the partials, and must be inside too.
  const isAllowed = (path: string) => path !== output && isInside(output, dirname(path));
  const named = [cwd ?? output, output].map((base) => canonicalPath(given, base)).filter(isAllowed);
  if (named.length === 0) {
    throw new DocentError("INVALID_INPUT", `"partialsDir" must lie in ${output}.`, {
      fix: "Pass the one that a scrape gave.",
    });
  }
  const candidates = named.flatMap((path) => [canonicalPath(join(path, FILES.partials), "/"), path]);
  const found = candidates.find((path) => isAllowed(path) && isFolder(path));
  if (!found)
    throw new DocentError("INVALID_INPUT", `There is no folder ${named[0]}.`, {
      fix: "Pass the partialsDir of a finished scrape.",
    });
  return found;
}
