import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ancestorsOf, canonicalPath, isTooBroad } from "@docent/common/paths";

const MARKERS = [
  ".git",
  ".hg",
  "package.json",
  "intrig.config.json",
  "deno.json",
  "pyproject.toml",
  "setup.py",
  "go.mod",
  "Cargo.toml",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "composer.json",
  "Gemfile",
  "mix.exs",
];

/** The nearest folder at or above this one that looks like a project's root. */
export function projectRoot(start: string): string | undefined {
  const temp = canonicalPath(tmpdir(), "/");
  for (const folder of ancestorsOf(start)) {
    if (folder === temp || isTooBroad(folder)) break;
    if (MARKERS.some((marker) => existsSync(join(folder, marker)))) return folder;
  }
  return undefined;
}
