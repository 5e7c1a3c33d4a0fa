import type { RelatedSymbol } from "../../graph/graph.ts";
import type { Session } from "../session.ts";
import { priorOf } from "./priors.ts";
import type { Candidate } from "./rescore.ts";
import { FACTORS } from "./weights.ts";

/** So many results have their links followed into any file but tests and examples; the rest, among the results. */
const FOLLOWED = 3;
/** Links are sought among so many results. A link to a weaker one is no evidence. */
const LINKED = 10;

interface Connected {
  candidate: Candidate;
  related: RelatedSymbol[];
}

/** Lifts results that call, or are called by, good results in other files, and gives each its related symbols. */
export async function liftConnected(candidates: Candidate[], session: Session): Promise<Connected[]> {
  const others = candidates.slice(LINKED).map((candidate) => ({ candidate, related: [] }));
  return [...(await lift(candidates.slice(0, LINKED), session)), ...others];
}

async function lift(candidates: Candidate[], session: Session): Promise<Connected[]> {
  const withSymbol = candidates.flatMap((candidate) =>
    candidate.symbol ? [{ candidate, path: candidate.path, index: candidate.symbol.index }] : [],
  );
  const files = new Set(candidates.map(({ path }) => path));
  const product = session.graphAmong((path) => files.has(path) || priorOf(path) > 0.5);
  const among = session.graphAmong((path) => files.has(path));
  const found = [
    ...(await product.related(withSymbol.slice(0, FOLLOWED), session.signal)),
    ...(await among.related(withSymbol.slice(FOLLOWED), session.signal)),
  ];
  const relatedTo = new Map(withSymbol.map(({ candidate }, at) => [candidate, found[at] ?? []]));
  const links = (from: Candidate, to: Candidate) =>
    relatedTo.get(from)?.some(({ resolved, definition }) => resolved && definition.path === to.path);
  const best = candidates[0]?.score ?? 1;
  return candidates
    .map((candidate) => {
      const neighbours = candidates.filter(
        (other) => other.path !== candidate.path && (links(candidate, other) || links(other, candidate)),
      );
      const gain = ((FACTORS.connected - 1) * Math.max(0, ...neighbours.map(({ score }) => score))) / best;
      return {
        candidate: { ...candidate, score: candidate.score * (candidate.isLeading ? 1 : 1 + gain) },
        related: relatedTo.get(candidate) ?? [],
      };
    })
    .sort((a, b) => b.candidate.score - a.candidate.score);
}
