/** Names one symbol for as long as its snapshot lasts. Only this file reads what is in it. */
export type SymbolId = string;

/** `index` is the symbol's place in the facts of the file at `path`. */
export const symbolId = (path: string, index: number): SymbolId => `${index}:${path}`;

export function placeOfId(id: SymbolId): { path: string; index: number } {
  const colon = id.indexOf(":");
  return { path: id.slice(colon + 1), index: Number(id.slice(0, colon)) };
}
