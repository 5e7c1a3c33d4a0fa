import { decodeText } from "@docent/common/text";
import { definedKeys, mentionedKeys } from "../graph/graph.ts";
import type { Chunk, CodeSymbol, FileFacts, LanguageId } from "../languages/facts.ts";
import { parseFile } from "../languages/parse.ts";
import { CHUNKS_PER_BLOB } from "../store/chunk-ids.ts";
import type { NewBlob, NewChunk } from "../store/store.ts";
import { exclusionByContent, SKIP } from "./exclusions.ts";
import { definesKey, mentionsKey, nameKey, stepOf, termKey } from "./keys.ts";
import { type Outline, outlineSymbol } from "./outline.ts";
import { countTerms } from "./terms.ts";

export interface Job {
  key: string;
  language: LanguageId;
  bytes: Uint8Array;
}

/** Jobs of different queues take turns. */
export type Analyser = (job: Job, signal?: AbortSignal, queue?: string) => Promise<NewBlob>;

const MAX_SEARCHED_CHARACTERS = 20_000;
const MAX_OUTLINED = 16;
const NAME_WEIGHT = 2;
const CONTEXT_WEIGHT = 0.5;
const APPARENT_DEFINITION =
  /^[ \t]*(?:[a-z@]+ ){0,4}(?:class|struct|interface|trait|protocol|object|enum|newtype|data|message|fun|func|function|fn|sub|def(?:p|n|module|macro)?) (?:\w+[.:])*(\w+)/gm;
const MINOR_KINDS = new Set(["field", "property", "variable", "constant", "namespace", "impl"]);

/** A file's text with the lines that an editor shows, whatever its encoding and line ends. */
export function sourceText(bytes: Uint8Array): string {
  return decodeText(bytes).replace(/\r+\n|\r/g, "\n");
}

export const skippedBlob = (key: string, skipped: string): NewBlob => ({ key, skipped, facts: "null", chunks: [] });

/** All that is stored of one blob. It depends on the content and the language alone. */
export async function analyse({ key, language, bytes }: Job): Promise<NewBlob> {
  const raw = sourceText(bytes);
  const skipped = exclusionByContent(raw);
  if (skipped) return skippedBlob(key, skipped);
  const text = raw.replaceAll("\0", "\ufffd");
  // Code that was pasted from a page has no-break spaces, which most grammars refuse.
  const facts = await parseFile(language, text.replaceAll("\u00a0", " "));
  if (facts.chunks.length > CHUNKS_PER_BLOB) return skippedBlob(key, SKIP.tooManyChunks);
  const lines = text.replace(/\n$/, "").split("\n");
  const graphKeys = [...definedKeys(facts).map(definesKey), ...mentionedKeys(facts).map(mentionsKey)];
  const defined = definitionsByChunk(facts);
  const chunks = facts.chunks.map((chunk, ordinal): NewChunk => {
    // Blank lines between chunks go to the one before, so that the chunks together are the file.
    const start = ordinal === 0 ? 1 : chunk.start;
    const end = (facts.chunks[ordinal + 1]?.start ?? lines.length + 1) - 1;
    const content = lines.slice(start - 1, end).join("\n");
    const here = defined[ordinal] ?? [];
    const names = language === "text" ? apparentNames(content) : here.map(({ symbol }) => symbol);
    const keys = searchKeys(content, chunk, names).concat(ordinal === 0 ? [...new Set(graphKeys)] : []);
    return { start, end, content, keys: keys.join(" "), outline: JSON.stringify(outline(facts, chunk, here)) };
  });
  return { key, facts: JSON.stringify({ ...facts, chunks: [] }), chunks };
}

type Named = Pick<CodeSymbol, "name" | "kind">;
type Defined = { index: number; symbol: CodeSymbol };

function definitionsByChunk({ symbols, chunks }: FileFacts): Defined[][] {
  const sorted = symbols
    .map((symbol, index) => ({ index, symbol }))
    .filter(({ symbol }) => symbol.kind !== "namespace" && !(symbol.scope && MINOR_KINDS.has(symbol.kind)))
    .sort((a, b) => a.symbol.line - b.symbol.line);
  let next = 0;
  return chunks.map(({ end }) => {
    const first = next;
    while ((sorted[next]?.symbol.line ?? Number.POSITIVE_INFINITY) <= end) next++;
    return sorted.slice(first, next);
  });
}

/** What a language without a grammar here seems to define. It serves ranking alone. */
function apparentNames(content: string): Named[] {
  const matches = content.slice(0, MAX_SEARCHED_CHARACTERS).matchAll(APPARENT_DEFINITION);
  return Array.from(matches, ([, name = ""]) => ({ name, kind: "function" }));
}

function searchKeys(content: string, { context = "" }: Chunk, defined: Named[]): string[] {
  const keys = [...new Set(defined.map(({ name }) => nameKey(name)))];
  const names = defined.flatMap(({ name, kind }) => (MINOR_KINDS.has(kind) ? [] : name));
  const fields = [
    { text: context, weight: CONTEXT_WEIGHT },
    { text: names.join(" "), weight: NAME_WEIGHT },
  ];
  countTerms(content.slice(0, MAX_SEARCHED_CHARACTERS), fields, (term, count, length) => {
    keys.push(termKey(term, stepOf(count, length)));
  });
  return keys;
}

function outline({ symbols }: FileFacts, { symbol: index = -1, context }: Chunk, defined: Defined[]): Outline {
  const main = symbols[index];
  const isMinor = ({ symbol }: Defined) => Number(MINOR_KINDS.has(symbol.kind));
  return {
    main: main && outlineSymbol(index, main),
    defines: defined
      .toSorted((a, b) => isMinor(a) - isMinor(b))
      .slice(0, MAX_OUTLINED)
      .map((found) => outlineSymbol(found.index, found.symbol)),
    context,
  };
}
