import { messageOf } from "@docent/common/errors";
import { chunkByHeadings } from "./chunks/by-headings.ts";
import { chunkByLines } from "./chunks/by-lines.ts";
import { chunkBySymbols } from "./chunks/by-symbols.ts";
import type { FileFacts, LanguageId } from "./facts.ts";
import type { Language } from "./language.ts";
import { languageById } from "./registry.ts";
import { readingsOfConflicts } from "./syntax/conflicts.ts";
import { Lines } from "./syntax/lines.ts";
import { GrammarUnavailable, walk } from "./walk.ts";

export { languageOf } from "./registry.ts";

/** Blocks its thread while it parses. Bad source never makes it reject; a grammar that cannot be loaded does. */
export async function parseFile(id: LanguageId, text: string): Promise<FileFacts> {
  const language = languageById(id);
  if (language) return parseAs(language, text, id.slice(language.id.length + 1));
  const lines = new Lines(text);
  return withDefaults(id, lines, id === "markdown" ? { chunks: chunkByHeadings(lines) } : {});
}

/** Like `parseFile`, for a language that need not be registered. */
export async function parseAs(language: Language, text: string, name = ""): Promise<FileFacts> {
  const lines = new Lines(text);
  try {
    if ("grammar" in language) return withDefaults(language.id, lines, await walk(language, lines));
    const unmarked = readingsOfConflicts(text)?.bothSides ?? text;
    const found = await language.extract(unmarked, (inner, innerText) => parseAs(inner, innerText), name);
    return withDefaults(language.id, lines, { symbols: [], ...found });
  } catch (error) {
    if (error instanceof GrammarUnavailable) throw error;
    return withDefaults(language.id, lines, { unparsed: `could not be parsed: ${messageOf(error)}` });
  }
}

function withDefaults(language: LanguageId, lines: Lines, found: Partial<FileFacts>): FileFacts {
  const cut = () => (found.symbols ? chunkBySymbols(lines, found.symbols) : chunkByLines(lines, 1, lines.count));
  const empty = { symbols: [], references: [], names: [], receivers: [], imports: [], exports: [] };
  return { ...empty, ...found, language, chunks: found.chunks ?? cut() };
}
