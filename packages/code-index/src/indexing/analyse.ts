import { decodeText } from "@docent/common/text";
import { exclusionByContent } from "../files/exclusions.ts";
import { isGeneratedContent } from "../files/generated.ts";
import { definedKeys, mentionedKeys } from "../graph/graph.ts";
import type { Chunk, CodeSymbol, FileFacts, LanguageId } from "../languages/facts.ts";
import { parseFile } from "../languages/parse.ts";
import { isCodeLanguage } from "../languages/registry.ts";
import { CHUNKS_PER_BLOB } from "../store/chunk-ids.ts";
import { signaturesOf } from "../store/signatures.ts";
import type { NewBlob, NewChunk } from "../store/store.ts";
import { definesKey, GENERATED_KEY, mentionsKey, nameKey, stepOf, termKey, UNREAD_KEY } from "./keys.ts";
import { type Outline, outlineSymbol } from "./outline.ts";
import { countTerms } from "./terms.ts";

export interface Job {
  key: string;
  language: LanguageId;
  bytes: Uint8Array;
}

/** Jobs of different queues take turns. */
export type Analyser = (job: Job, signal?: AbortSignal, queue?: string) => Promise<NewBlob>;

const MAX_OUTLINED = 16;
const NAME_WEIGHT = 2;
const CONTEXT_WEIGHT = 0.5;
const APPARENT_DEFINITION =
  /^[ \t]*(?:[a-z@]+ ){0,4}(?:class|struct|interface|trait|protocol|object|enum|newtype|data|message|fun|func|function|fn|sub|def(?:p|n|module|macro)?) (?:\w+[.:])*(\w+)/gm;
const MINOR_KINDS = new Set(["field", "property", "variable", "constant", "namespace", "impl"]);

/** A file's text with git's lines, whatever its encoding. A carriage return alone ends a line only if nothing else does. */
export function sourceText(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  return text.replace(text.includes("\n") ? /\r+\n/g : /\r/g, "\n");
}

export function skippedBlob(key: string, skipped: string): NewBlob {
  return { key, skipped, facts: "null", chunks: [], signatures: signaturesOf([]) };
}

/** All that is stored of one blob. It depends on the content and the language alone. */
export async function analyse({ key, language, bytes }: Job): Promise<NewBlob> {
  const raw = sourceText(bytes);
  const skipped = exclusionByContent(raw);
  if (skipped) return skippedBlob(key, skipped);
  const text = raw.replaceAll("\0", "\ufffd");
  // Code that was pasted from a page has no-break spaces, which most grammars refuse.
  const facts = await parseFile(language, text.replaceAll("\u00a0", " "));
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  const spans = spansOf(facts.chunks, lines.length);
  const defined = definitionsByChunk(facts.symbols, spans);
  const chunks = spans.map((chunk, ordinal): NewChunk => {
    const { start, end } = chunk;
    const content = lines.slice(start - 1, end).join("\n");
    const here = defined[ordinal] ?? [];
    const names = language === "text" ? apparentNames(content) : here.map(({ symbol }) => symbol);
    const ownKeys = chunk.output ? [] : searchKeys(content, chunk, names);
    const keys = ordinal === 0 ? ownKeys.concat(fileKeys(text, facts)) : ownKeys;
    return { start, end, content, keys: keys.join(" "), outline: JSON.stringify(outline(facts, chunk, here)) };
  });
  const signatures = signaturesOf(chunks.map(({ content }) => content));
  return { key, facts: JSON.stringify({ ...facts, chunks: [] }), chunks, signatures };
}

/** Chunks that together are the whole file, and no more of them than a blob may have. */
function spansOf(chunks: Chunk[], lineCount: number): Chunk[] {
  if (chunks.length === 0) return lineCount === 0 ? [] : [{ start: 1, end: lineCount }];
  const joined = Math.ceil(chunks.length / CHUNKS_PER_BLOB);
  const firsts = chunks.filter((_, at) => at % joined === 0);
  return firsts.map((chunk, at) => {
    const nextStart = firsts[at + 1]?.start ?? lineCount + 1;
    return { ...chunk, start: at === 0 ? 1 : chunk.start, end: nextStart - 1 };
  });
}

/** What is looked up by file and not by chunk. */
function fileKeys(text: string, facts: FileFacts): string[] {
  const keys = new Set([...definedKeys(facts).map(definesKey), ...mentionedKeys(facts).map(mentionsKey)]);
  if (!isCodeLanguage(facts.language) || facts.unparsed || facts.damaged) keys.add(UNREAD_KEY);
  if (isGeneratedContent(text, facts.language === "markdown")) keys.add(GENERATED_KEY);
  return [...keys];
}

type Named = Pick<CodeSymbol, "name" | "kind">;
type Defined = { index: number; symbol: CodeSymbol };

function definitionsByChunk(symbols: CodeSymbol[], chunks: Chunk[]): Defined[][] {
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
  const matches = content.matchAll(APPARENT_DEFINITION);
  return Array.from(matches, ([, name = ""]) => ({ name, kind: "function" }));
}

function searchKeys(content: string, { context = "" }: Chunk, defined: Named[]): string[] {
  const keys = [...new Set(defined.map(({ name }) => nameKey(name)))];
  const names = defined.flatMap(({ name, kind }) => (MINOR_KINDS.has(kind) ? [] : name));
  const fields = [
    { text: context, weight: CONTEXT_WEIGHT },
    { text: names.join(" "), weight: NAME_WEIGHT },
  ];
  countTerms(content, fields, (term, count, length) => {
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
