import { pascalCase } from "../../languages/embedded/component.ts";
import { foldersAbove, inFolder, type PathIndex } from "../../languages/path-index.ts";
import { nameKey } from "../lookup-keys.ts";
import type { Loader } from "./loader.ts";
import { exportOf } from "./modules.ts";
import type { Entity, SourceFile } from "./source-file.ts";
import { isEntity, LOST, type Value } from "./values.ts";

const NUXT_CONFIGS = ["nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs"];
/** The folders of a Nuxt project whose exports need no import. */
const OFFERS_EXPORTS = /^(?:(?:app|src|server|shared)\/)?(?:composables|utils|stores)\//;
const IN_COMPONENTS = /^(?:(?:app|src)\/)?components\/(.+?)(?:\/index)?(?:\.(?:client|server|global))*\.vue$/;

/**
 * What a name means that a module neither defines nor imports. Nuxt imports components and composables by itself.
 * Elsewhere a Vue file may have the name from a plugin or from `app.component`, so it can only be matched by name.
 */
export function autoImported(loader: Loader, file: SourceFile, name: string): Value[] {
  if (file.family !== "javascript") return [];
  const root = nuxtRootOf(file.path, loader.paths);
  if (root !== undefined) {
    const found = [...nuxtExports(loader, root, name), ...nuxtComponents(loader, root, name)];
    if (found.length > 0) return found;
  }
  const mayBeProvided = root !== undefined || file.language.id === "vue";
  return mayBeProvided && !(name in globalThis) && loader.defining(nameKey(name)).length > 0 ? [LOST] : [];
}

/** The tags that Nuxt gives a component, such as `BaseButton` and `LazyBaseButton` for components/base/Button.vue. */
export function tagsOf(loader: Loader, { file, symbol }: Entity): string[] {
  const root = symbol.kind === "component" ? nuxtRootOf(file.path, loader.paths) : undefined;
  const inner = root === undefined ? undefined : IN_COMPONENTS.exec(within(root, file.path))?.[1];
  if (inner === undefined) return [];
  return [...new Set([symbol.name, withFolders(inner)])].flatMap((tag) => [tag, `Lazy${tag}`]);
}

function nuxtRootOf(path: string, paths: PathIndex): string | undefined {
  return foldersAbove(path).find((folder) => NUXT_CONFIGS.some((name) => paths.has(inFolder(folder, name))));
}

/** A path as seen from a folder, or the empty string if it lies elsewhere. */
function within(folder: string, path: string): string {
  if (folder === "") return path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : "";
}

function nuxtExports(loader: Loader, root: string, name: string): Entity[] {
  const paths = loader.defining(nameKey(name)).filter((path) => OFFERS_EXPORTS.test(within(root, path)));
  return loader.files(paths).flatMap((file) => exportOf(loader, file, name).filter(isEntity));
}

/** A tag ends in its component's own name. One that is the whole of it counts only if no tag with folders fits. */
function nuxtComponents(loader: Loader, root: string, tag: string): Entity[] {
  const endings = [...tag.matchAll(/[A-Z]/g)].map(({ index }) => tag.slice(index));
  const paths = endings.flatMap((ending) => loader.defining(nameKey(ending)));
  const components = loader
    .files([...new Set(paths)].filter((path) => IN_COMPONENTS.test(within(root, path))))
    .flatMap((file) => file.at(0) ?? [])
    .filter((component) => tagsOf(loader, component).includes(tag));
  const byFolders = components.filter((component) => tagsOf(loader, component).slice(-2).includes(tag));
  return byFolders.length > 0 ? byFolders : components;
}

/** Folders that the file's name repeats are left out: base/form/FormInput is `BaseFormInput`. */
function withFolders(inner: string): string {
  const folders = inner.split("/").map(pascalCase);
  const own = folders.pop() ?? "";
  const repeated = folders.findIndex((_, at) => own.startsWith(folders.slice(at).join("")));
  return folders.slice(0, repeated < 0 ? undefined : repeated).join("") + own;
}
