import type { Item } from "../model/types.ts";
import { actionOfVerb, agreement } from "./actions.ts";
import { fieldNamesOf, type Profile, profileOf } from "./profile.ts";
import type { Query } from "./query.ts";
import type { TextIndex } from "./text-index.ts";
import { WEIGHTS } from "./weights.ts";

const { fit, purpose } = WEIGHTS;

/** A factor that favours the item which is about what was asked and little else, and does what was asked. */
export function fitFor(query: Query, index: TextIndex): (item: Item) => number {
  const trusts = new Map<string, number>();
  for (const { readings } of query.concepts) {
    for (const { term, trust } of readings) trusts.set(term, Math.max(trust, trusts.get(term) ?? 0));
  }

  /** `remove` in the query accounts for `delete` in a summary. */
  function verbTrust(term: string): number {
    const offered = actionOfVerb(term);
    return query.action && offered ? WEIGHTS.trust.sameAction * Math.max(0, agreement(query.action, offered)) : 0;
  }

  /** The share of these terms that the query accounts for, by rarity. */
  function explained(terms: string[]): number {
    let found = 0;
    let all = 0;
    for (const term of terms) {
      const rarity = index.rarity(term);
      found += rarity * Math.max(trusts.get(term) ?? 0, verbTrust(term));
      all += rarity;
    }
    return all > 0 ? found / all : 0;
  }

  return (item) => {
    const profile = profileOf(item);
    const { title, path, heads, forms } = profile;
    const isOtherForm = forms.some(([term, form]) => trusts.get(term) === 1 && !query.forms.has(form));
    const about =
      fit.base +
      fit.title * explained(title) +
      fit.path * explained(path) +
      fit.head * (query.head?.readings.find(({ term }) => heads.includes(term))?.trust ?? 0) +
      fit.field * sharedFields(query, item) -
      (isOtherForm ? fit.otherForm : 0);
    return about * purposeFit(query, item, profile) * fit.scale;
  };
}

function purposeFit({ action, wantsMany }: Query, item: Item, profile: Profile): number {
  if (item.type === "schema") return action ? purpose.schemaForAction : purpose.schema;
  const isOtherNumber = (item.method === "GET" || profile.action === "read") && wantsMany === profile.isSingle;
  const number = isOtherNumber ? purpose.otherNumber : 1;
  if (!action) return profile.action === "delete" ? number * purpose.unaskedDelete : number;
  return item.isWebhook ? purpose.webhookForAction : number * (1 + purpose.action * agreement(action, profile.action));
}

function sharedFields({ identifiers }: Query, item: Item): number {
  if (identifiers.length === 0) return 0;
  const fields = fieldNamesOf(item);
  return Math.min(3, identifiers.filter((identifier) => fields.includes(identifier)).length);
}
