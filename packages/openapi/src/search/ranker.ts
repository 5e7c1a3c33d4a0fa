import type { Item } from "../model/types.ts";
import type { CloseTerm } from "./close-words.ts";
import { fitFor } from "./fit.ts";
import { spellOut } from "./initials.ts";
import { addPassages } from "./passages.ts";
import { type Query, readQuery } from "./query.ts";
import { TextIndex } from "./text-index.ts";
import { WEIGHTS } from "./weights.ts";

/** What the embedding model says of one query. */
export interface Similarity {
  /** The cosine between the query and an item. */
  cosineTo(item: Item): number;
  /** The terms that are close to one of the query's words. */
  closeTo(word: string): CloseTerm[];
}

export type Scores = Map<Item, number>;

export interface Scope {
  /** 0 for an item that was not asked for, up to 1. Absent where all count alike. */
  weightOf?: ((item: Item) => number) | undefined;
  /** How many results the caller may show. */
  count: number;
  similarity?: Similarity | undefined;
}

/** So many of the best by their words get a closer look. */
const CANDIDATES = 80;
/** So many of the closest in meaning join them, where the words match poorly. */
const NEIGHBOURS = 20;
const BANDS = 256;

/** Ranks items of one kind. Scores are near 1 for a perfect match, so that those of two rankers can be merged. */
export class Ranker {
  readonly #index: TextIndex;
  readonly #standings: Float32Array;
  /** Scratch space, one number for each item. */
  readonly #sums: Float32Array;
  readonly #best: Float32Array;

  constructor(private readonly items: Item[]) {
    this.#index = new TextIndex(items.length, (document, add) => items[document] && addPassages(items[document], add));
    this.#standings = Float32Array.from(items, standingOf);
    this.#sums = new Float32Array(items.length);
    this.#best = new Float32Array(items.length);
  }

  /** The scores of the best items, and how many match at all. */
  rank(text: string, { weightOf, count, similarity }: Scope): { scores: Scores; total: number } {
    const { items } = this;
    const sums = this.#sums;
    const query = readQuery(text, {
      index: this.#index,
      spellOut: (initials) => spellOut(initials, items),
      closeTo: (word) => similarity?.closeTo(word) ?? [],
    });
    const worth = this.#match(query);
    const weightAt = (document: number) => {
      const item = items[document];
      return (this.#standings[document] ?? 0) * (item && weightOf ? weightOf(item) : 1);
    };
    let total = 0;
    for (let document = 0; document < sums.length; document++) {
      if (sums[document] === 0) continue;
      sums[document] = ((sums[document] ?? 0) * weightAt(document)) / worth;
      if (sums[document] !== 0) total++;
    }

    const best = largest(sums, Math.max(CANDIDATES, count));
    const candidates = new Set(best.slice(0, CANDIDATES));
    if (similarity && (sums[best[0] ?? 0] ?? 0) < WEIGHTS.meaning.weakMatch) {
      const cosines = Float32Array.from(items, (item, document) =>
        weightAt(document) > 0 ? similarity.cosineTo(item) : 0,
      );
      for (const document of largest(cosines, NEIGHBOURS))
        if ((cosines[document] ?? 0) > WEIGHTS.meaning.minCosine) candidates.add(document);
    }
    const fitOf = fitFor(query, this.#index);
    const scores: Scores = new Map();
    for (const document of [...candidates, ...best.slice(CANDIDATES)]) {
      const item = items[document];
      const sum = sums[document] ?? 0;
      if (!item || scores.has(item)) continue;
      if (!candidates.has(document)) scores.set(item, sum * WEIGHTS.fit.unread);
      else {
        const meaning = similarity
          ? WEIGHTS.meaning.weight * Math.max(0, similarity.cosineTo(item)) ** 2 * weightAt(document)
          : 0;
        scores.set(item, (sum + meaning) * fitOf(item));
      }
    }
    return { scores, total };
  }

  /** Sums for each item the worth of the query's words that it holds, and returns the worth of them all. */
  #match({ concepts, isKeywords }: Query): number {
    const index = this.#index;
    const sums = this.#sums.fill(0);
    const best = this.#best;
    // A word such as `list`, where it happens to be rare, must not outweigh the thing that is asked for.
    const rarities = concepts.filter(({ weight }) => weight >= 0.5).map(({ term }) => index.rarity(term));
    const rarest = Math.max(0.1, ...rarities);
    const floor = isKeywords ? WEIGHTS.match.keywordPresence : WEIGHTS.match.presence;
    let total = 0;
    for (const { term: own, weight, readings } of concepts) {
      // A rare synonym must not outweigh the common word that was typed.
      const ceiling = weight < 0.5 ? Math.min(rarest, index.rarity(own)) : index.rarity(own);
      let most = 0;
      best.fill(0);
      for (const { term, trust } of readings) {
        const worth = weight * trust * Math.min(ceiling, index.rarity(term));
        const { documents, impacts } = index.postings(term);
        most = Math.max(most, worth);
        for (let at = 0; at < documents.length; at++) {
          const document = documents[at] ?? 0;
          const gain = worth * (floor + (1 - floor) * (impacts[at] ?? 0)) - (best[document] ?? 0);
          if (gain <= 0) continue;
          best[document] = (best[document] ?? 0) + gain;
          sums[document] = (sums[document] ?? 0) + gain;
        }
      }
      total += readings.length > 0 ? most : weight;
    }
    return total;
  }
}

function standingOf(item: Item): number {
  if (item.type === "schema") return 1;
  const { deprecated, webhook } = WEIGHTS.standing;
  return (item.deprecated ? deprecated : 1) * (item.isWebhook ? webhook : 1);
}

/** The places of the largest positive values, the largest first. */
function largest(values: Float32Array, count: number): number[] {
  // Counting by bands of value finds a floor without sorting everything. No value is over 1.
  const bands = new Int32Array(BANDS + 1);
  for (let place = 0; place < values.length; place++) {
    const band = Math.floor((values[place] ?? 0) * BANDS);
    if (band > 0) bands[band] = (bands[band] ?? 0) + 1;
  }
  let band = BANDS;
  for (let found = bands[band] ?? 0; band > 0 && found < count; ) found += bands[--band] ?? 0;
  const places: number[] = [];
  for (let place = 0; place < values.length; place++) {
    const value = values[place] ?? 0;
    if (value > 0 && value * BANDS >= band) places.push(place);
  }
  return places.sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0)).slice(0, count);
}
