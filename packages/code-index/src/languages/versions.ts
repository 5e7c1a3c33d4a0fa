import { createHash } from "node:crypto";
import { FACTS_VERSION, type LanguageId } from "./facts.ts";
import type { Language } from "./language.ts";
import { LANGUAGES, languageById } from "./registry.ts";

/** A language's own version, followed by those of the languages that it embeds. */
export function versionOf(language: Language): string {
  const embedded = "extract" in language ? (language.embeds ?? []) : [language.inStrings ?? []].flat();
  return [language.version ?? 1, ...embedded.map(versionOf)].join("-");
}

const versions = new Map(LANGUAGES.map((language) => [language.id, `${FACTS_VERSION}-${versionOf(language)}`]));

/** Facts that were stored under another version of their language are made again. */
export function factsVersionOf(id: LanguageId): string {
  return versions.get(languageById(id)?.id ?? id) ?? String(FACTS_VERSION);
}

const described = LANGUAGES.map(({ id, extensions, fileNames }) => [id, factsVersionOf(id), extensions, fileNames]);

/** A digest that changes when a language is added, gets a new version or claims other files. */
export const ALL_FACTS_VERSIONS = createHash("sha256").update(JSON.stringify(described)).digest("hex").slice(0, 12);
