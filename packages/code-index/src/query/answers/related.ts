import type { RelatedSymbol } from "../../graph/graph.ts";

const MAX_RELATED = 4;

export const NAME_ONLY = "(name match only)";

/** Such as `called by Session.send (sessions.py:703)`; the file is named only where it is another. */
export function describeRelated(related: RelatedSymbol[], file: string): string[] {
  return related.slice(0, MAX_RELATED).map(({ relation, definition: { path, symbol }, resolved }) => {
    const place = path === file ? `line ${symbol.line}` : `${path}:${symbol.line}`;
    return `${relation} ${shortName(symbol.qualifiedName)} (${place})${resolved ? "" : ` ${NAME_ONLY}`}`;
  });
}

/** Without the namespaces, which a path already tells. */
export const shortName = (qualified: string): string => qualified.split(".").slice(-2).join(".");
