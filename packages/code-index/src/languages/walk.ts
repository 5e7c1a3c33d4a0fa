import { messageOf } from "@docent/common/errors";
import { Collector } from "./extraction/collector.ts";
import { damagedLines, salvageNames } from "./extraction/damage.ts";
import type { FileFacts } from "./facts.ts";
import type { GrammarLanguage, Rule } from "./language.ts";
import { readingsOfConflicts } from "./syntax/conflicts.ts";
import type { Lines } from "./syntax/lines.ts";
import type { ParsedText } from "./syntax/parser.ts";

/** In characters. The parser needs about a hundred times the text's size in memory, and never gives it back. */
export const MAX_PARSED = 2_000_000;

/** A fault of the installation, which must not be stored as a fault of the file. */
export class GrammarUnavailable extends Error {}

/** Parses a text with its language's grammar, and applies the language's rules to the tree. */
export async function walk(language: GrammarLanguage, lines: Lines): Promise<Partial<FileFacts>> {
  if (lines.text.length > MAX_PARSED) return { unparsed: "too large to parse" };
  const tree = await treeOf(language, lines.text);
  if (!tree) return { unparsed: "too costly to parse" };
  const out = new Collector(lines, tree.comments, rulesOf(language), language.wrappers ?? []);
  out.visit(tree.root);
  if (language.inStrings && out.embedded.length > 0) await walkStrings(language.inStrings, out);
  const damaged = damagedLines(lines, tree.errors);
  salvageNames(out, damaged, tree.comments);
  return { ...out.facts(), ...(damaged.length > 0 && { damaged }) };
}

/** Reads all the embedded strings as one text, in which everything else is blank, and so is each `${…}`. */
async function walkStrings(language: GrammarLanguage, out: Collector): Promise<void> {
  const strings = out.embedded.toSorted((a, b) => a.node.start - b.node.start);
  let text = "";
  for (const part of strings.flatMap(({ node }) => node.findAll("string_fragment"))) {
    if (part.start >= text.length) text = `${text}\n`.slice(0, part.start).padEnd(part.start) + part.text;
  }
  const tree = await treeOf(language, text);
  out.rules = rulesOf(language);
  for (const definition of tree?.root.find("document")?.children ?? []) {
    out.current = strings.findLast(({ node }) => node.start <= definition.start)?.symbol;
    out.visit(definition);
  }
}

/** Both sides of merge conflicts are read, unless the first side alone gives fewer errors. */
export async function treeOf(language: GrammarLanguage, text: string): Promise<ParsedText | undefined> {
  const { loadGrammar } = await import("./syntax/parser.ts");
  const grammar = await loadGrammar(language.grammar).catch((cause) => {
    throw new GrammarUnavailable(`The grammar of ${language.id} could not be loaded: ${messageOf(cause)}`);
  });
  const parse = (source: string) =>
    grammar.parse(language.prepare?.(source) ?? source, { shown: language.readsOriginal ? source : undefined });
  const readings = readingsOfConflicts(text);
  if (!readings) return parse(text);
  const both = parse(readings.bothSides);
  if (both?.errors.length === 0) return both;
  const first = parse(readings.firstSides);
  if (!first || (both && errorLength(both) < errorLength(first))) return both;
  return { ...first, errors: [...first.errors, ...readings.secondSides] };
}

function errorLength({ errors }: ParsedText): number {
  return errors.reduce((sum, { start, end }) => sum + end - start, 0);
}

const ruleTables = new WeakMap<GrammarLanguage, Map<string, Rule>>();

function rulesOf(language: GrammarLanguage): Map<string, Rule> {
  const table =
    ruleTables.get(language) ??
    new Map(Object.entries(language.rules).flatMap(([types, rule]) => types.split(" ").map((type) => [type, rule])));
  ruleTables.set(language, table);
  return table;
}
