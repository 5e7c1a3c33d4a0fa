import { foldersAbove, nameOf } from "../languages/path-index.ts";

const MANIFEST =
  /^(?:package\.json|pyproject\.toml|setup\.py|manage\.py|requirements\.txt|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|go\.mod|Cargo\.toml|.+\.csproj)$/;

const projectFolders = new WeakMap<readonly string[], Set<string>>();

/** The folder of the project that a file belongs to, which is the nearest with a manifest. The repository's own is ".". */
export function serviceOf(path: string, paths: readonly string[]): string {
  const folders =
    projectFolders.get(paths) ??
    new Set(paths.filter((one) => MANIFEST.test(nameOf(one))).map((one) => foldersAbove(one)[0] ?? ""));
  projectFolders.set(paths, folders);
  return foldersAbove(path).find((folder) => folders.has(folder)) || ".";
}
