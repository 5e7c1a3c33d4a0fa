import type { Item } from "../model/types.ts";
import { actionOfVerb, agreement } from "./actions.ts";
import { passagesOf } from "./passages.ts";
import { type Profile, profileOf } from "./profile.ts";
import { type Query, readQuery, type Vocabulary } from "./query.ts";
import { termsOf } from "./terms.ts";
import { TextIndex } from "./text-index.ts";

/** The cosine between the query and an item, where there are vectors. */
export type Similarity = (item: Item) => number;
export type Scores = Map<Item, number>;

/** So many of the best by their words get a closer look. */
const CANDIDATES = 100;
const NEIGHBOURS = 20;
export const W = {
  title: 0.5,
  path: 0.4,
  subject: 0.3,
  order: 0.2,
  action: 0.3,
  number: 0.1,
  meaning: 0.5,
  cover: 0.5,
};

/** Ranks items of one kind. Scores are near 1 for a perfect match, so that those of two rankers can be merged. */
export class Ranker implements Vocabulary {
  readonly index: TextIndex;
  readonly #items: Item[];
  #phrases: Map<string, Map<string, number>> | undefined;

  constructor(items: Item[]) {
    this.#items = items;
    this.index = new TextIndex(items.length, (document) => (items[document] ? passagesOf(items[document]) : []));
  }

  /** The commonest run of words in the items' titles that has these initials. */
  spellOut = (initials: string): string[] | undefined => {
    this.#phrases ??= phrasesByInitials(this.#items);
    const [best, second] = [...(this.#phrases.get(initials) ?? [])].sort((a, b) => b[1] - a[1]);
    return best && best[1] >= 3 && best[1] > (second?.[1] ?? 0) ? best[0].split(" ") : undefined;
  };

  rank(text: string, accepts: (item: Item) => boolean, similarity?: Similarity): Scores {
    const query = readQuery(text, this);
    const sums = this.#match(query);
    const matched: [Item, number][] = [];
    for (const [document, item] of this.#items.entries()) {
      const sum = sums[document] ?? 0;
      if (sum > 0 && accepts(item)) matched.push([item, sum * standingOf(item)]);
    }
    matched.sort((a, b) => b[1] - a[1]);
    const trusts = new Map<string, number>();
    for (const { readings } of query.concepts) {
      for (const { term, trust } of readings) trusts.set(term, Math.max(trust, trusts.get(term) ?? 0));
    }

    const scores: Scores = new Map(matched.map(([item, sum]) => [item, sum * 0.25]));
    const candidates = new Map(matched.slice(0, CANDIDATES));
    if (similarity) {
      for (const item of nearest(this.#items.filter(accepts), similarity)) {
        if (!candidates.has(item)) candidates.set(item, (scores.get(item) ?? 0) * 4);
      }
    }
    for (const [item, sum] of candidates) {
      const meaning = similarity ? W.meaning * Math.max(0, similarity(item)) ** 2 * standingOf(item) : 0;
      scores.set(item, (sum + meaning) * this.#fit(query, trusts, profileOf(item), item));
    }
    return scores;
  }

  /** For each item, the share of the query that its text holds, by rarity. */
  #match({ concepts }: Query): Float32Array {
    const { index } = this;
    const sums = new Float32Array(index.size);
    const best = new Float32Array(index.size);
    let total = 0;
    for (const { term: own, weight, readings } of concepts) {
      // A rare synonym must not outweigh the common word that was typed.
      const ceiling = index.rarity(own);
      let most = 0;
      for (const { term, trust } of readings) {
        const worth = weight * trust * Math.min(ceiling, index.rarity(term));
        const { documents = [], impacts = [] } = index.postings(term) ?? {};
        most = Math.max(most, worth);
        for (let at = 0; at < documents.length; at++) {
          const document = documents[at] ?? 0;
          best[document] = Math.max(best[document] ?? 0, worth * (impacts[at] ?? 0));
        }
      }
      total += readings.length > 0 ? most : weight;
      for (let document = 0; document < sums.length; document++)
        sums[document] = (sums[document] ?? 0) + (best[document] ?? 0);
      best.fill(0);
    }
    return sums.map((sum) => sum / total);
  }

  /** Favours the item that is about what was asked and little else, and that does what was asked. */
  #fit(query: Query, trusts: Map<string, number>, profile: Profile, item: Item): number {
    const explained = (terms: string[]) => {
      let [found, all] = [0, 0];
      for (const [position, term] of terms.entries()) {
        if (position === 0 && terms.length > 1 && actionOfVerb(term)) continue;
        const rarity = this.index.rarity(term);
        found += rarity * (trusts.get(term) ?? 0);
        all += rarity;
      }
      return all > 0 ? found / all : 0;
    };
    const { title, path, subject } = profile;
    let fit = 0.6 + W.title * explained(title) + W.path * explained(path) + W.subject * explained(subject);
    fit += W.order * sharedPairs(query, [title, path]);
    if (item.type === "schema") return fit * (query.action ? 0.45 : 0.6);
    if (query.action) fit *= 1 + W.action * agreement(query.action, profile.action);
    if (item.method === "GET" && query.wantsMany !== undefined)
      fit *= query.wantsMany === profile.isSingle ? 1 - W.number : 1;
    return fit * 0.7;
  }
}

function standingOf(item: Item): number {
  return item.type === "rest" ? (item.deprecated ? 0.8 : 1) * (item.isWebhook ? 0.75 : 1) : 1;
}

/** The share of the query's neighbouring words that are neighbours in the item too. */
function sharedPairs({ concepts }: Query, sequences: string[][]): number {
  let shared = 0;
  for (let at = 1; at < concepts.length; at++) {
    const [first, second] = [concepts[at - 1]?.readings[0]?.term, concepts[at]?.readings[0]?.term];
    if (sequences.some((terms) => terms.some((term, index) => term === first && terms[index + 1] === second))) shared++;
  }
  return shared / Math.max(1, Math.min(3, concepts.length - 1));
}

function nearest(items: Item[], similarity: Similarity): Item[] {
  const close = items.map((item) => ({ item, cosine: similarity(item) })).filter(({ cosine }) => cosine > 0.35);
  return close
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, NEIGHBOURS)
    .map(({ item }) => item);
}

function phrasesByInitials(items: Item[]): Map<string, Map<string, number>> {
  const phrases = new Map<string, Map<string, number>>();
  for (const item of items) {
    const words = (item.type === "rest" && item.summary ? item.summary : item.name)
      .slice(0, 200)
      .toLowerCase()
      .split(/[^a-z]+/);
    for (let start = 0; start < words.length; start++) {
      for (const length of [2, 3]) {
        const run = words.slice(start, start + length);
        const terms = termsOf(run.join(" "));
        if (terms.length < length || actionOfVerb(terms[0])) continue;
        const initials = run.map((word) => word[0]).join("");
        const counts = phrases.get(initials) ?? new Map<string, number>();
        const phrase = run.join(" ").replace(/s$/, "");
        phrases.set(initials, counts.set(phrase, (counts.get(phrase) ?? 0) + 1));
      }
    }
  }
  return phrases;
}
