import type { Item } from "../model/types.ts";
import { fitFor } from "./fit.ts";
import { spellOut } from "./initials.ts";
import { addPassages } from "./passages.ts";
import { type Query, readQuery } from "./query.ts";
import { TextIndex } from "./text-index.ts";

/** The cosine between the query and an item, where there are vectors. */
export type Similarity = (item: Item) => number;
export type Scores = Map<Item, number>;

/** So many of the best by their words, and of the nearest in meaning, get a closer look. */
const CANDIDATES = 100;
const NEIGHBOURS = 20;
const MIN_COSINE = 0.35;
const MEANING_WEIGHT = 0.35;
/** The fit of those that get no closer look. */
const UNSEEN_FIT = 0.2;

/** Ranks items of one kind. Scores are near 1 for a perfect match, so that those of two rankers can be merged. */
export class Ranker {
  readonly #index: TextIndex;
  readonly #items: Item[];

  constructor(items: Item[]) {
    this.#items = items;
    this.#index = new TextIndex(items.length, (document, add) => items[document] && addPassages(items[document], add));
  }

  rank(text: string, accepts: (item: Item) => boolean, similarity?: Similarity): Scores {
    const query = readQuery(text, { index: this.#index, spellOut: (initials) => spellOut(initials, this.#items) });
    const sums = this.#match(query);
    const cosines = new Float32Array(sums.length);
    this.#items.forEach((item, document) => {
      const standing = accepts(item) ? standingOf(item) : 0;
      sums[document] = (sums[document] ?? 0) * standing;
      if (similarity && standing > 0) cosines[document] = Math.max(0, similarity(item)) * standing;
    });
    const leastSum = nthLargest(sums, CANDIDATES);
    const leastCosine = Math.max(MIN_COSINE, nthLargest(cosines, NEIGHBOURS));
    const fitOf = fitFor(query, this.#index);
    const scores: Scores = new Map();
    this.#items.forEach((item, document) => {
      const [sum, cosine] = [sums[document] ?? 0, cosines[document] ?? 0];
      const isCandidate = (sum > 0 && sum >= leastSum) || cosine >= leastCosine;
      if (isCandidate) scores.set(item, (sum + MEANING_WEIGHT * cosine ** 2) * fitOf(item));
      else if (sum > 0) scores.set(item, sum * UNSEEN_FIT);
    });
    return scores;
  }

  /** For each item, the share of the query that its text holds, by rarity. */
  #match({ concepts }: Query): Float32Array {
    const index = this.#index;
    const sums = new Float32Array(index.size);
    const best = new Float32Array(index.size);
    let total = 0;
    for (const { term: own, weight, readings } of concepts) {
      // A rare synonym must not outweigh the common word that was typed.
      const ceiling = index.rarity(own);
      let most = 0;
      for (const { term, trust } of readings) {
        const worth = weight * trust * Math.min(ceiling, index.rarity(term));
        const { documents, impacts } = index.postings(term);
        most = Math.max(most, worth);
        for (let at = 0; at < documents.length; at++) {
          const document = documents[at] ?? 0;
          const gain = worth * (impacts[at] ?? 0) - (best[document] ?? 0);
          if (gain <= 0) continue;
          best[document] = (best[document] ?? 0) + gain;
          sums[document] = (sums[document] ?? 0) + gain;
        }
      }
      total += readings.length > 0 ? most : weight;
      best.fill(0);
    }
    return total > 0 ? sums.map((sum) => sum / total) : sums;
  }
}

function standingOf(item: Item): number {
  return item.type === "rest" ? (item.deprecated ? 0.8 : 1) * (item.isWebhook ? 0.75 : 1) : 1;
}

function nthLargest(values: Float32Array, count: number): number {
  return (
    values
      .filter((value) => value > 0)
      .sort()
      .at(-count) ?? 0
  );
}
