import type { LanguageId } from "./facts.ts";
import type { LanguageTraits } from "./language.ts";
import { nameOf } from "./path-index.ts";

/** Gives a function from a path to its language: by whole name, then by extension, then by how the name begins. */
export function matchByFileName(languages: LanguageTraits[]): (path: string) => LanguageId {
  const byName = new Map<string, LanguageId>();
  const byExtension = new Map<string, LanguageId>();
  const byPrefix: { prefix: string; id: LanguageId }[] = [];
  for (const { id, extensions, fileNames = [] } of languages) {
    for (const extension of extensions) byExtension.set(extension.toLowerCase(), id);
    for (const name of fileNames) {
      if (name.endsWith("*")) byPrefix.push({ prefix: name.slice(0, -1).toLowerCase(), id });
      else byName.set(name.toLowerCase(), id);
    }
  }
  return (path) => {
    const name = nameOf(path).toLowerCase();
    const dot = name.lastIndexOf(".");
    const extension = dot < 0 ? "" : name.slice(dot + 1);
    const known = byName.get(name) ?? byExtension.get(extension);
    return known ?? byPrefix.find(({ prefix }) => name.startsWith(prefix))?.id ?? "text";
  };
}
