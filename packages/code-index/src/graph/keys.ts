import type { FileFacts } from "../languages/facts.ts";

/** The distinct keys under which the store must find this file in `GraphReader.filesDefining`. They are opaque. */
export function definedKeys(facts: FileFacts): string[] {
  return [...new Set(facts.symbols.map((symbol) => symbol.name.toLowerCase()))];
}

/** The same for `GraphReader.filesMentioning`. */
export function mentionedKeys(facts: FileFacts): string[] {
  return [...new Set(facts.names.map((name) => name.toLowerCase()))];
}
