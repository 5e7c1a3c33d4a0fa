import type { RelatedSymbol } from "../../graph/graph.ts";
import type { Session } from "../session.ts";
import type { Candidate } from "./rescore.ts";
import { FACTORS } from "./weights.ts";

/** Lifts results that call, or are called by, good results in other files, and gives each its related symbols. */
export async function liftConnected(
  candidates: Candidate[],
  { graph, signal }: Session,
): Promise<{ candidate: Candidate; related: RelatedSymbol[] }[]> {
  const withSymbol = candidates.flatMap((candidate) =>
    candidate.symbol ? [{ candidate, path: candidate.path, index: candidate.symbol.index }] : [],
  );
  const found = await graph.related(withSymbol, signal);
  const relatedTo = new Map(withSymbol.map(({ candidate }, at) => [candidate, found[at] ?? []]));
  const links = (from: Candidate, to: Candidate) =>
    relatedTo.get(from)?.some(({ resolved, definition }) => resolved && definition.path === to.path);
  const best = candidates[0]?.score ?? 1;
  return candidates
    .map((candidate) => {
      const neighbours = candidates.filter(
        (other) => other.path !== candidate.path && (links(candidate, other) || links(other, candidate)),
      );
      const lift = ((FACTORS.connected - 1) * Math.max(0, ...neighbours.map(({ score }) => score))) / best;
      return {
        candidate: { ...candidate, score: candidate.score * (1 + lift) },
        related: relatedTo.get(candidate) ?? [],
      };
    })
    .sort((a, b) => b.candidate.score - a.candidate.score);
}
