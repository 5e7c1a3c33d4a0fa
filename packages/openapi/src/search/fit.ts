import type { Item } from "../model/types.ts";
import { actionOfVerb, agreement } from "./actions.ts";
import { fieldNamesOf, type Profile, profileOf } from "./profile.ts";
import type { Query } from "./query.ts";
import type { TextIndex } from "./text-index.ts";

const WEIGHTS = {
  base: 0.5,
  title: 0.5,
  path: 0.65,
  subject: 0.3,
  head: 0.1,
  order: 0.1,
  form: 0.12,
  field: 0.7,
  action: 0.35,
  number: 0.15,
};
/** Brings the fit of a perfect match to about 1.4. */
const SCALE = 0.6;

/** A factor that favours the item which is about what was asked and little else, and does what was asked. */
export function fitFor(query: Query, index: TextIndex): (item: Item) => number {
  const trusts = new Map<string, number>();
  for (const { readings } of query.concepts) {
    for (const { term, trust } of readings) trusts.set(term, Math.max(trust, trusts.get(term) ?? 0));
  }

  /** The share of these terms that the query accounts for, by rarity. */
  function explained(terms: string[]): number {
    let found = 0;
    let all = 0;
    for (let at = terms.length > 1 && actionOfVerb(terms[0]) ? 1 : 0; at < terms.length; at++) {
      const term = terms[at] ?? "";
      const rarity = index.rarity(term);
      found += rarity * (trusts.get(term) ?? 0);
      all += rarity;
    }
    return all > 0 ? found / all : 0;
  }

  return (item) => {
    const profile = profileOf(item);
    const { title, path, subject, heads, forms } = profile;
    const isOtherForm = forms.some(([term, form]) => trusts.get(term) === 1 && !query.forms.has(form));
    const about =
      WEIGHTS.base +
      WEIGHTS.title * explained(title) +
      WEIGHTS.path * explained(path) +
      WEIGHTS.subject * explained(subject) +
      WEIGHTS.head * (query.head?.readings.find(({ term }) => heads.includes(term))?.trust ?? 0) +
      WEIGHTS.order * sharedPairs(query, [title, path]) +
      WEIGHTS.field * sharedFields(query, item) -
      (isOtherForm ? WEIGHTS.form : 0);
    return about * purposeFit(query, item, profile) * SCALE;
  };
}

function purposeFit({ action, wantsMany }: Query, item: Item, profile: Profile): number {
  if (item.type === "schema") return action ? 0.6 : 0.85;
  const isOtherNumber = (item.method === "GET" || profile.action === "read") && wantsMany === profile.isSingle;
  const number = isOtherNumber ? 1 - WEIGHTS.number : 1;
  // A bare noun asks least of all for its deletion, and nobody calls a webhook to get something done.
  if (!action) return profile.action === "delete" ? number * 0.9 : number;
  return item.isWebhook ? 0.7 : number * (1 + WEIGHTS.action * agreement(action, profile.action));
}

/** The share of the query's neighbouring words that are neighbours in the item too. */
function sharedPairs({ concepts }: Query, sequences: string[][]): number {
  let shared = 0;
  for (let at = 1; at < concepts.length; at++) {
    const first = concepts[at - 1]?.readings[0]?.term;
    const second = concepts[at]?.readings[0]?.term;
    if (sequences.some((terms) => terms.some((term, index) => term === first && terms[index + 1] === second))) shared++;
  }
  return shared / Math.max(1, Math.min(3, concepts.length - 1));
}

function sharedFields({ identifiers }: Query, item: Item): number {
  if (identifiers.length === 0) return 0;
  const fields = fieldNamesOf(item);
  return Math.min(3, identifiers.filter((identifier) => fields.includes(identifier)).length);
}
