import { DocentError } from "@docent/common/errors";
import { isObject } from "@docent/common/json";
import { responsesOf, successSchema } from "../model/messages.ts";
import { elementOf, type Shape, shapeOf } from "../model/shape.ts";
import type { Item, Operation } from "../model/types.ts";
import type { Direction } from "./fields.ts";
import { someOf } from "./prose.ts";
import { groupMedia } from "./request.ts";

/** Follows a dotted trail, such as `body.shipping.address`, from an endpoint or a schema to one of its types. */
export function findPart(item: Item, trail: string): { shape: Shape; direction: Direction } {
  const { spec } = item;
  let choices = item.type === "rest" ? partsOf(item) : childrenOf(shapeOf(spec, item.node));
  let direction: Direction = "both";
  for (let rest = trail; ; ) {
    // A field's name may hold dots itself.
    const fitting = [...choices.keys()].filter((key) => `${rest}.`.startsWith(`${key}.`));
    const [name] = fitting.sort((a, b) => b.length - a.length);
    if (name === undefined) {
      const known = choices.size > 0 ? `There are: ${someOf([...choices.keys()], 40)}.` : "It has no parts there.";
      throw new DocentError("RESOURCE_NOT_FOUND", `${item.name} has no part "${rest}". ${known}`);
    }
    if (item.type === "rest" && rest === trail) {
      direction = item.isWebhook || /^(\d|default|response$)/.test(name) ? "response" : "request";
    }
    const shape = shapeOf(spec, choices.get(name));
    if (name === rest) return { shape, direction };
    rest = rest.slice(name.length + 1);
    choices = childrenOf(shape);
  }
}

function partsOf(operation: Operation): Map<string, unknown> {
  const parts = new Map(operation.parameters.map(({ name, schema }) => [name, schema]));
  for (const [index, { schema }] of groupMedia(operation.body?.content ?? []).entries()) {
    parts.set(`body${index || ""}`, schema);
  }
  const response = successSchema(operation);
  if (response) parts.set("response", response);
  for (const { status, content } of responsesOf(operation)) {
    for (const [index, { schema }] of groupMedia(content).entries())
      parts.set(status + (index ? `-${index}` : ""), schema);
  }
  return parts;
}

/** Arrays, maps and unions add no step to a trail. */
function childrenOf(root: Shape): Map<string, unknown> {
  const children = new Map<string, unknown>();
  const pending = new Set([root]);
  for (const shape of pending) {
    for (const [name, node] of shape.properties) {
      children.set(name, children.has(name) ? { anyOf: [children.get(name), node] } : node);
    }
    const inner = [...shape.unions.flat(), shape.get("additionalProperties")].filter(isObject);
    for (const each of [elementOf(shape), ...inner.map((node) => shapeOf(shape.spec, node))]) pending.add(each);
  }
  return children;
}
