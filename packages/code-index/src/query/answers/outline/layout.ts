import { posix } from "node:path";
import { grouped } from "@docent/common/lists";
import { foldersAbove } from "../../../languages/path-index.ts";
import { isSourceFile } from "../../../repositories/inspect.ts";
import { count, some } from "../../hit.ts";

const MAX_SHOWN = { folders: 14, inEach: 8, endings: 5 };

interface Subfolder {
  name: string;
  paths: string[];
}

/** The deepest folder that holds all these paths, which are sorted. */
export function commonFolderOf(paths: readonly string[]): string {
  const last = paths.at(-1) ?? "";
  return foldersAbove(paths[0] ?? "").find((folder) => last.startsWith(`${folder}/`)) ?? ".";
}

/** A folder that holds only one other is named together with it, as in `java/com/shop`. */
export function subfoldersOf(folder: string, paths: readonly string[]): Subfolder[] {
  const start = folder === "." ? 0 : folder.length + 1;
  const deeper = paths.filter((path) => path.includes("/", start));
  const groups = grouped(deeper, (path) => path.slice(start, path.indexOf("/", start)));
  return [...groups.values()].map((inside) => ({ name: commonFolderOf(inside).slice(start), paths: inside }));
}

/** The repository's languages, and its two top levels of folders with their numbers of files, the most code first. */
export function layoutNotes(paths: readonly string[]): string[] {
  const sources = paths.filter(isSourceFile);
  const endings = [...grouped(sources, (path) => posix.extname(path) || posix.basename(path))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([ending, files]) => `${files.length} ${ending}`);
  const isSource = new Set(sources);
  const mostCodeFirst = (folders: Subfolder[]) =>
    folders
      .map((folder) => ({ ...folder, size: folder.paths.filter((path) => isSource.has(path)).length }))
      .sort((a, b) => b.size - a.size);
  const folders = mostCodeFirst(subfoldersOf(".", paths)).map(({ name, paths: inside, size }) => {
    const below =
      size > 0 ? mostCodeFirst(subfoldersOf(name, inside)).map((one) => `${one.name} ${one.paths.length}`) : [];
    return `${name}/ ${inside.length}${below.length > 0 ? ` (${some(below, MAX_SHOWN.inEach)})` : ""}`;
  });
  return [
    `${count(paths.length, "file")}${endings.length > 0 ? `, among them ${some(endings, MAX_SHOWN.endings)}` : ""}.`,
    ...(folders.length > 0 ? [`Folders, with their numbers of files: ${some(folders, MAX_SHOWN.folders)}.`] : []),
  ];
}
