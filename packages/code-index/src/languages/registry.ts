import type { LanguageId } from "./facts.ts";
import { cpp } from "./grammars/cpp.ts";
import { csharp } from "./grammars/csharp.ts";
import { go } from "./grammars/go.ts";
import { java } from "./grammars/java.ts";
import { javascript, tsx, typescript } from "./grammars/javascript.ts";
import { php } from "./grammars/php.ts";
import { python } from "./grammars/python.ts";
import { ruby } from "./grammars/ruby.ts";
import { rust } from "./grammars/rust.ts";

import type { Language } from "./language.ts";
import { nameOf } from "./path-index.ts";

export const LANGUAGES: Language[] = [typescript, tsx, javascript, python, go, java, rust, csharp, cpp, ruby, php];

const byId = new Map<LanguageId, Language>(LANGUAGES.map((language) => [language.id, language]));
const byEnding = new Map<string, LanguageId>([
  ...LANGUAGES.flatMap(({ id, extensions, fileNames = [] }) =>
    [...extensions.map((extension) => `.${extension}`), ...fileNames].map((end) => [end.toLowerCase(), id] as const),
  ),
  ...[".md", ".mdx", ".markdown", ".rst", ".adoc"].map((extension) => [extension, "markdown"] as const),
]);

/** By the file's name alone, and "text" for whatever is not known. It loads no grammar. */
export function languageOf(path: string): LanguageId {
  const name = nameOf(path).toLowerCase();
  return byEnding.get(name.slice(Math.max(0, name.lastIndexOf(".")))) ?? "text";
}

export function languageById(id: LanguageId): Language | undefined {
  return byId.get(id);
}
