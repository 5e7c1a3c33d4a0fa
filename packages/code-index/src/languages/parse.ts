import { messageOf } from "@docent/common/errors";
import { chunkByHeadings } from "./chunks/by-headings.ts";
import { chunkByLines } from "./chunks/by-lines.ts";
import { chunkBySymbols } from "./chunks/by-symbols.ts";
import { Collector } from "./extraction/collector.ts";
import type { FileFacts, LanguageId } from "./facts.ts";
import type { Language, Rule } from "./language.ts";
import { languageById } from "./registry.ts";
import { Lines } from "./syntax/lines.ts";

export { languageOf } from "./registry.ts";

/** In characters. The parser needs about a hundred times the text's size in memory, and never gives it back. */
const MAX_PARSED = 2_000_000;
const MAX_MILLISECONDS = 10_000;

/** Blocks its thread while it parses. Bad source never makes it reject; a grammar that cannot be loaded does. */
export async function parseFile(id: LanguageId, text: string, milliseconds = MAX_MILLISECONDS): Promise<FileFacts> {
  const lines = new Lines(text);
  const plain = (unparsed?: string): FileFacts => ({
    language: id,
    symbols: [],
    references: [],
    names: [],
    receivers: [],
    imports: [],
    exports: [],
    chunks: id === "markdown" ? chunkByHeadings(lines) : chunkByLines(lines, 1, lines.count),
    ...(unparsed && { unparsed }),
  });
  const language = languageById(id);
  if (!language) return plain();
  if (text.length > MAX_PARSED) return plain("too large to parse");
  const grammar = await (await import("./syntax/parser.ts")).loadGrammar(language.grammar);
  try {
    const tree = grammar.parse(language.prepare?.(text) ?? text, milliseconds);
    if (!tree) return plain("took too long to parse");
    const out = new Collector(lines, tree.comments, rulesOf(language), language.wrappers ?? []);
    out.visit(tree.root);
    const { symbols, imports, exports } = out;
    const chunks = chunkBySymbols(lines, symbols);
    return { language: id, symbols, ...out.references.finish(), imports, exports, chunks };
  } catch (error) {
    return plain(`could not be parsed: ${messageOf(error)}`);
  }
}

const ruleTables = new Map<Language, Map<string, Rule>>();

function rulesOf(language: Language): Map<string, Rule> {
  const table =
    ruleTables.get(language) ??
    new Map(Object.entries(language.rules).flatMap(([types, rule]) => types.split(" ").map((type) => [type, rule])));
  ruleTables.set(language, table);
  return table;
}
