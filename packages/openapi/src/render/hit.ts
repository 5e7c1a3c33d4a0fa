import type { SearchHit } from "@docent/common/api-routes";
import { serviceOf } from "../model/from-code.ts";
import { shapeOf } from "../model/shape.ts";
import type { Item } from "../model/types.ts";
import { firstSentence, oneLine } from "./prose.ts";

const descriptions = new WeakMap<Item, string>();

export function hitOf(item: Item): SearchHit {
  const { id, name, type, spec } = item;
  const hit: SearchHit = { id, name, type, source: spec.source };
  if (item.type === "rest") {
    hit.method = item.method;
    hit.path = item.path;
  }
  const description = descriptions.get(item) ?? describe(item);
  descriptions.set(item, description);
  if (description) hit.description = description;
  return hit;
}

function describe(item: Item): string {
  if (item.type === "schema") return firstSentence(shapeOf(item.spec, item.node).description, 60);
  const service = serviceOf(item);
  const marks = [
    item.isWebhook && "(webhook)",
    item.deprecated && "(deprecated)",
    service && `(in ${oneLine(service)})`,
  ];
  return [firstSentence(item.summary || item.description, 60), ...marks].filter(Boolean).join(" ");
}
