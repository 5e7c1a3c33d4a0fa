import { chunkByHeadings } from "./chunks/by-headings.ts";
import { chunkByLines } from "./chunks/by-lines.ts";
import type { FileFacts, LanguageId } from "./facts.ts";
import { Lines } from "./syntax/lines.ts";

/** By the file's name alone; "text" for whatever is not known. */
export function languageOf(path: string): LanguageId {
  return /\.(md|mdx|markdown|rst|adoc)$/i.test(path) ? "markdown" : "text";
}

/** Blocks its thread while it parses. Bad source never makes it reject. */
export async function parseFile(language: LanguageId, text: string): Promise<FileFacts> {
  const lines = new Lines(text);
  const chunks = language === "markdown" ? chunkByHeadings(lines) : chunkByLines(lines, 1, lines.count);
  return { language, symbols: [], references: [], names: [], receivers: [], imports: [], exports: [], chunks };
}
