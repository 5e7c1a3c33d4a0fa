import { folderOf, foldersAbove, inFolder } from "../../languages/path-index.ts";
import { holderOf, memberKey, nameKey } from "../lookup-keys.ts";
import type { Loader } from "./loader.ts";
import { type Entity, isType, parentOf, type SourceFile } from "./source-file.ts";

/*
 * A Razor component takes its namespace from its folder and its project's settings. Facts know neither, so a namespace
 * is taken to be a folder's if the two end alike, as `Shop.Web.Pages` and `src/Web/Pages` do.
 */

const IMPORTS_FILES = ["_Imports.razor", "_ViewImports.cshtml"];

export const isRazor = (file: SourceFile): boolean => file.language.id === "razor";

export function isNamedByFolder({ file, symbol }: Entity): boolean {
  return isRazor(file) && symbol.kind === "component" && symbol.qualifiedName === symbol.name;
}

/** The components of a name whose folder is a namespace's. */
export function componentsIn(loader: Loader, namespace: string, name: string, from: SourceFile): Entity[] {
  if (from.family !== "csharp" || namespace === "") return [];
  const paths = loader.defining(memberKey("", name)).filter((path) => endAlike(namespace, folderOf(path)));
  return loader.files(paths).flatMap((file) => file.named(name).filter(isNamedByFolder));
}

/** The files whose `@using` lines hold for a Razor file, nearest first. */
export function importsFilesAbove(loader: Loader, file: SourceFile): SourceFile[] {
  const paths = foldersAbove(file.path).flatMap((folder) => IMPORTS_FILES.map((name) => inFolder(folder, name)));
  return loader.files(paths.filter((path) => path !== file.path && loader.paths.has(path)));
}

/** The top-level types of a name, in any namespace. */
export function typesNamed(loader: Loader, name: string, near: SourceFile): Entity[] {
  const isTopLevel = (entity: Entity) => (parentOf(entity)?.symbol.kind ?? "namespace") === "namespace";
  const named = loader.definingNear(nameKey(name), near).flatMap((file) => file.named(name));
  return named.filter((entity) => isType(entity) && isTopLevel(entity));
}

/** Those of some types that are in the nearest of the namespaces around a Razor file. */
export function inNamespacesAround(file: SourceFile, types: Entity[]): Entity[] {
  for (const folder of foldersAbove(file.path)) {
    const found = types.filter((type) => isInNamespaceOf(folder, type));
    if (found.length > 0) return found;
  }
  return [];
}

/** `Cart.razor` and `Cart.razor.cs` hold the two parts of one class. */
export function otherPartsOf(loader: Loader, type: Entity): Entity[] {
  const path = otherPartPath(type.file.path);
  if (path === undefined || !loader.paths.has(path)) return [];
  return loader.file(path)?.named(type.symbol.name).filter(isType) ?? [];
}

export function arePartsOfComponent(a: Entity, b: Entity): boolean {
  return a.symbol.name === b.symbol.name && otherPartPath(a.file.path) === b.file.path;
}

function otherPartPath(path: string): string | undefined {
  if (path.endsWith(".razor")) return `${path}.cs`;
  return path.endsWith(".razor.cs") ? path.slice(0, -".cs".length) : undefined;
}

function isInNamespaceOf(folder: string, type: Entity): boolean {
  if (isNamedByFolder(type)) return folderOf(type.file.path) === folder;
  return type.file.path.startsWith(`${folder}/`) && endAlike(holderOf(type.symbol), folder);
}

function endAlike(namespace: string, folder: string): boolean {
  return namespace.split(".").at(-1) === folder.split(/[/.]/).at(-1)?.replace(/\W/g, "_");
}
