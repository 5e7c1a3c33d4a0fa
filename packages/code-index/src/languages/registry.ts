import { astro } from "./embedded/astro.ts";
import { notebook } from "./embedded/notebook.ts";
import { razor } from "./embedded/razor.ts";
import { svelte } from "./embedded/svelte.ts";
import { vue } from "./embedded/vue.ts";
import type { LanguageId } from "./facts.ts";
import { matchByFileName } from "./file-names.ts";
import { cpp } from "./grammars/cpp.ts";
import { csharp } from "./grammars/csharp.ts";
import { dart } from "./grammars/dart.ts";
import { elixir } from "./grammars/elixir.ts";
import { go } from "./grammars/go.ts";
import { java } from "./grammars/java.ts";
import { javascript, tsx, typescript } from "./grammars/javascript.ts";
import { kotlin } from "./grammars/kotlin.ts";
import { lua } from "./grammars/lua.ts";
import { php } from "./grammars/php.ts";
import { python } from "./grammars/python.ts";
import { ruby } from "./grammars/ruby.ts";
import { rust } from "./grammars/rust.ts";
import { scala } from "./grammars/scala.ts";
import { shell } from "./grammars/shell.ts";
import { swift } from "./grammars/swift.ts";
import type { Language } from "./language.ts";
import { graphql } from "./schemas/graphql.ts";
import { prisma } from "./schemas/prisma.ts";
import { protobuf } from "./schemas/protobuf.ts";
import { sql } from "./schemas/sql.ts";
import { dockerfile } from "./tasks/dockerfile.ts";
import { makefile } from "./tasks/makefile.ts";
import { packageScripts } from "./tasks/package-scripts.ts";
import { tsconfig } from "./tsconfig.ts";

export const LANGUAGES: Language[] = [
  // Languages with a grammar.
  typescript,
  tsx,
  javascript,
  python,
  go,
  java,
  rust,
  csharp,
  cpp,
  ruby,
  php,
  kotlin,
  scala,
  swift,
  dart,
  elixir,
  lua,
  shell,
  // Files that embed those.
  vue,
  svelte,
  astro,
  razor,
  notebook,
  // Schemas, and files of tasks.
  sql,
  protobuf,
  graphql,
  prisma,
  makefile,
  dockerfile,
  packageScripts,
  // Files that say how names are resolved.
  tsconfig,
];

const PROSE_EXTENSIONS = ["md", "mdx", "markdown", "rst", "adoc"];

const byId = new Map(LANGUAGES.map((language) => [language.id, language]));

const idOf = matchByFileName([...LANGUAGES, { id: "markdown", extensions: PROSE_EXTENSIONS }]);

/**
 * By the file's name alone, and "text" for whatever is not known. It loads no grammar. A name that the facts depend on
 * is part of the result, as in `vue/Cart`, so that they are stored under it.
 */
export function languageOf(path: string): LanguageId {
  const id = idOf(path);
  const name = byId.get(id)?.nameInPath?.(path);
  return name === undefined ? id : `${id}/${name}`;
}

/** Whether files of this language hold code that is parsed. */
export function isCodeLanguage(id: LanguageId): boolean {
  const language = languageById(id);
  return language !== undefined && !language.isData;
}

export function languageById(id: LanguageId): Language | undefined {
  return byId.get(id) ?? byId.get(id.split("/", 1)[0] ?? id);
}
