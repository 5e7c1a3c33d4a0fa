import { isObject } from "@docent/common/json";
import { isTemplate, isVersion, segmentsOf } from "@docent/common/url-paths";
import { preferredMedia, successSchema } from "../model/messages.ts";
import { elementOf, fieldsOf, type Shape, shapeOf } from "../model/shape.ts";
import type { Item, NamedSchema, Operation, Spec } from "../model/types.ts";
import { firstSentence } from "../render/prose.ts";
import type { AddText } from "./text-index.ts";
import { WEIGHTS } from "./weights.ts";

const MAX_DESCRIPTION = 600;
const MAX_FIELDS = 300;
const MAX_VALUES = 12;
/** A type this narrow is often an envelope, so the fields of its fields count too. */
const ENVELOPE_FIELDS = 3;
/** Addresses and tags would make words such as `https` and `href` match everything. */
const MARKUP = /\]\([^)\s]*\)?|<[^<>]*>|https?:\S+/g;

const wordsOnly = (markup: string, length: number) => markup.slice(0, length).replace(MARKUP, " ");

/** The segments of a path that name things. */
export function nounsOf(path: string): string[] {
  return segmentsOf(path)
    .map((segment) => (isTemplate(segment) ? segment.replace(/\{[^{}]*\}/g, " ").trim() : segment))
    .filter((segment) => segment && !isVersion(segment));
}

export const titleOf = ({ summary, description }: Operation) => firstSentence(summary || description, 120);

/** Gives the index each piece of an item's text, with its weight and its usual length in words. */
export function addPassages(item: Item, add: AddText): void {
  if (item.type === "rest") addOperation(item, add);
  else addSchema(item, add);
}

function addOperation(operation: Operation, add: AddText): void {
  const { spec, path, parameters, body, isWebhook } = operation;
  const parts = WEIGHTS.operation;
  const nouns = nounsOf(path);
  add((operation.summary || titleOf(operation)).slice(0, MAX_DESCRIPTION), parts.summary);
  if (operation.hasOperationId) add(operation.name, parts.name);
  add(nouns.at(-1) ?? "", parts.subject);
  add(`${nouns.join(" ")} ${/[?#].*/.exec(path)?.[0] ?? ""}`, parts.path);
  add(`${operation.tags.join(" ")}${isWebhook ? " webhook event" : ""}`, parts.tags);
  add(wordsOnly(operation.description, MAX_DESCRIPTION), parts.description);
  add(parameters.map(({ name, schema }) => name + valuesIn(spec, schema)).join(" "), parts.parameters);
  if (body) {
    const request = elementOf(shapeOf(spec, preferredMedia(body.content)?.schema));
    add(fieldWords(request, true), parts.bodyFields);
    add(request.named?.name ?? "", parts.typeName);
  }
  const response = elementOf(shapeOf(spec, successSchema(operation)));
  add(response.named?.name ?? "", parts.typeName);
  add(fieldWords(response, false), parts.responseFields);
}

function addSchema({ spec, name, node }: NamedSchema, add: AddText): void {
  const parts = WEIGHTS.schema;
  const shape = shapeOf(spec, node);
  add(name, parts.name);
  add(spec.refs.text(shape.get("title")), parts.title);
  add(wordsOnly(shape.description, 300), parts.description);
  add([...fieldsOf(shape).keys()].slice(0, MAX_FIELDS).join(" ") + valuesIn(spec, node), parts.fields);
}

export function inputsOf({ spec, parameters, body }: Operation): string[] {
  const fields = fieldWords(shapeOf(spec, body && preferredMedia(body.content)?.schema), true);
  return [...parameters.map(({ name }) => name), ...fields.split(" ")];
}

/** The members of an enum or an unnamed object, each after a space. It runs for every field, so it makes no `Shape`. */
function valuesIn(spec: Spec, schema: unknown): string {
  let node = schema;
  for (let step = 0; step < 3 && isObject(node); step++) {
    if (isObject(node.properties) && step === 0)
      return ` ${Object.keys(node.properties).slice(0, MAX_VALUES).join(" ")}`;
    if (Array.isArray(node.enum)) {
      const values = node.enum.slice(0, MAX_VALUES).filter((value) => typeof value === "string");
      return ` ${values.join(" ")}`;
    }
    node = typeof node.$ref === "string" ? spec.refs.target(node.$ref) : node.items;
  }
  return "";
}

function fieldWords(shape: Shape, withValues: boolean): string {
  const { spec } = shape;
  const fields = fieldsOf(shape);
  const words = [...fields.keys()].slice(0, MAX_FIELDS);
  if (!withValues && fields.size > ENVELOPE_FIELDS) return words.join(" ");
  for (const node of fields.values()) {
    if (words.length > MAX_FIELDS * 2) break;
    if (withValues) words.push(valuesIn(spec, node));
    if (fields.size <= ENVELOPE_FIELDS)
      words.push([...fieldsOf(shapeOf(spec, node)).keys()].slice(0, MAX_FIELDS / 4).join(" "));
  }
  return words.join(" ");
}
