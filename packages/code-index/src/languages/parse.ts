import { messageOf } from "@docent/common/errors";
import { chunkByHeadings } from "./chunks/by-headings.ts";
import { chunkByLines } from "./chunks/by-lines.ts";
import { chunkBySymbols } from "./chunks/by-symbols.ts";
import { Collector } from "./extraction/collector.ts";
import type { FileFacts, LanguageId } from "./facts.ts";
import type { ExtractingLanguage, GrammarLanguage, Language, Rule } from "./language.ts";
import { languageById } from "./registry.ts";
import { Lines } from "./syntax/lines.ts";

export { languageOf } from "./registry.ts";

/** In characters. The parser needs about a hundred times the text's size in memory, and never gives it back. */
const MAX_PARSED = 2_000_000;
const MAX_MILLISECONDS = 10_000;

/** A fault of the installation, which must not be stored as a fault of the file. */
class GrammarUnavailable extends Error {}

/** Blocks its thread while it parses. Bad source never makes it reject; a grammar that cannot be loaded does. */
export async function parseFile(id: LanguageId, text: string, milliseconds = MAX_MILLISECONDS): Promise<FileFacts> {
  const language = languageById(id);
  if (language) return parseAs(language, text, milliseconds, id.slice(language.id.length + 1));
  const lines = new Lines(text);
  return withDefaults(id, lines, id === "markdown" ? { chunks: chunkByHeadings(lines) } : {});
}

/** Like `parseFile`, for a language that need not be registered. */
export async function parseAs(
  language: Language,
  text: string,
  milliseconds = MAX_MILLISECONDS,
  name = "",
): Promise<FileFacts> {
  const lines = new Lines(text);
  try {
    const found =
      "extract" in language
        ? await extract(language, text, milliseconds, name)
        : await walk(language, lines, milliseconds);
    return withDefaults(language.id, lines, found);
  } catch (error) {
    if (error instanceof GrammarUnavailable) throw error;
    return withDefaults(language.id, lines, { unparsed: `could not be parsed: ${messageOf(error)}` });
  }
}

async function extract(
  language: ExtractingLanguage,
  text: string,
  milliseconds: number,
  name: string,
): Promise<Partial<FileFacts>> {
  const found = await language.extract(text, (inner, innerText) => parseAs(inner, innerText, milliseconds), name);
  return { symbols: [], ...found };
}

async function walk(language: GrammarLanguage, lines: Lines, milliseconds: number): Promise<Partial<FileFacts>> {
  const { text } = lines;
  if (text.length > MAX_PARSED) return { unparsed: "too large to parse" };
  const { loadGrammar } = await import("./syntax/parser.ts");
  const grammar = await loadGrammar(language.grammar).catch((cause) => {
    throw new GrammarUnavailable(`The grammar of ${language.id} could not be loaded: ${messageOf(cause)}`);
  });
  const tree = grammar.parse(language.prepare?.(text) ?? text, milliseconds);
  if (!tree) return { unparsed: "took too long to parse" };
  const out = new Collector(lines, tree.comments, rulesOf(language), language.wrappers ?? []);
  out.visit(tree.root);
  const { symbols, imports, exports } = out;
  return { symbols, ...out.references.finish(), imports, exports };
}

function withDefaults(language: LanguageId, lines: Lines, found: Partial<FileFacts>): FileFacts {
  const cut = () => (found.symbols ? chunkBySymbols(lines, found.symbols) : chunkByLines(lines, 1, lines.count));
  const empty = { symbols: [], references: [], names: [], receivers: [], imports: [], exports: [] };
  return { ...empty, ...found, language, chunks: found.chunks ?? cut() };
}

const ruleTables = new WeakMap<GrammarLanguage, Map<string, Rule>>();

function rulesOf(language: GrammarLanguage): Map<string, Rule> {
  const table =
    ruleTables.get(language) ??
    new Map(Object.entries(language.rules).flatMap(([types, rule]) => types.split(" ").map((type) => [type, rule])));
  ruleTables.set(language, table);
  return table;
}
