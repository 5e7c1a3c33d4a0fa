import type { CodeSymbol, SymbolKind } from "../languages/facts.ts";
import type { StoredChunk } from "../store/store.ts";

export interface OutlineSymbol {
  /** Its place in the file's facts. */
  index: number;
  /** Qualified. */
  name: string;
  kind: SymbolKind;
  line: number;
}

/** The little of a file's facts that ranking needs of a chunk, so that a search parses no whole file's. */
export interface Outline {
  main?: OutlineSymbol;
  /** The symbols whose names stand in the chunk, functions and types first. */
  defines: OutlineSymbol[];
  context?: string;
}

export function outlineSymbol(index: number, { qualifiedName: name, kind, line }: CodeSymbol): OutlineSymbol {
  return { index, name, kind, line };
}

export function outlineOf(chunk: StoredChunk): Outline {
  return JSON.parse(chunk.outline);
}
