import type { RelatedSymbol } from "../../graph/graph.ts";

const MAX_RELATED = { first: 5, others: 2 };

export const NAME_ONLY = "(name match only)";

/** Such as `called by Session.send (sessions.py:703)`; the file is named only where it is another. */
export function describeRelated(related: RelatedSymbol[], file: string, rank: number): string[] {
  // One of each relation comes before a second of any.
  const turn = (item: RelatedSymbol) => related.filter(({ relation }) => relation === item.relation).indexOf(item);
  const chosen = related
    .toSorted((a, b) => turn(a) - turn(b))
    .slice(0, rank === 0 ? MAX_RELATED.first : MAX_RELATED.others);
  return related
    .filter((item) => chosen.includes(item))
    .map(({ relation, definition: { path, symbol }, resolved }) => {
      const place = path === file ? `line ${symbol.line}` : `${path}:${symbol.line}`;
      return `${relation} ${shortName(symbol.qualifiedName)} (${place})${resolved ? "" : ` ${NAME_ONLY}`}`;
    });
}

/** Without the namespaces, which a path already tells. */
export const shortName = (qualified: string): string => qualified.split(".").slice(-2).join(".");
