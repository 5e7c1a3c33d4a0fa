import { preferredMedia, successSchema } from "../model/messages.ts";
import { isTemplate, isVersion, segmentsOf } from "../model/paths.ts";
import { elementOf, fieldsOf, type Shape, shapeOf } from "../model/shape.ts";
import type { Item, NamedSchema, Operation } from "../model/types.ts";
import { stringsOf } from "../model/values.ts";
import { firstSentence } from "../render/prose.ts";
import type { Passage } from "./text-index.ts";

const MAX_DESCRIPTION = 600;
const MAX_FIELDS = 300;
const ENVELOPE_FIELDS = 4;

/** Addresses and tags would make words such as `https` and `href` match everything. */
const wordsOnly = (markup: string, length: number) =>
  markup.slice(0, length).replace(/\]\([^)\s]*\)?|<[^<>]*>|https?:\S+/g, " ");

/** The segments of a path that name things. */
export const nounsOf = (path: string) =>
  segmentsOf(path)
    .map((segment) => (isTemplate(segment) ? segment.replace(/\{[^{}]*\}/g, " ").trim() : segment))
    .filter((segment) => segment && !isVersion(segment));

export const titleOf = ({ summary, description }: Operation) => firstSentence(summary || description, 120);

export function passagesOf(item: Item): Passage[] {
  return item.type === "rest" ? operationPassages(item) : schemaPassages(item);
}

function operationPassages(operation: Operation): Passage[] {
  const { spec, path, parameters, body } = operation;
  const nouns = nounsOf(path);
  const inputs = parameters.map(({ name, schema }) => `${name} ${valuesOf(shapeOf(spec, schema))}`);
  const request = shapeOf(spec, body && preferredMedia(body.content)?.schema);
  const response = shapeOf(spec, successSchema(operation));
  const title = operation.summary || titleOf(operation);
  return [
    { text: title.slice(0, MAX_DESCRIPTION), weight: 2.5, usualLength: 8 },
    { text: operation.hasOperationId ? operation.name : "", weight: 1.5, usualLength: 6 },
    { text: nouns.at(-1) ?? "", weight: 1, usualLength: 3 },
    { text: `${nouns.join(" ")} ${/[?#].*/.exec(path)?.[0] ?? ""}`, weight: 1.5, usualLength: 5 },
    { text: `${operation.tags.join(" ")}${operation.isWebhook ? " webhook event" : ""}`, weight: 0.7, usualLength: 3 },
    { text: wordsOnly(operation.description, MAX_DESCRIPTION), weight: 0.7, usualLength: 30 },
    { text: inputs.join(" "), weight: 0.5, usualLength: 20 },
    { text: fieldWords(request, true), weight: 0.6, usualLength: 30 },
    {
      text: [request, response].map((shape) => elementOf(shape).named?.name ?? "").join(" "),
      weight: 0.4,
      usualLength: 4,
    },
    { text: fieldWords(response, false), weight: 0.15, usualLength: 20 },
  ];
}

export function inputsOf({ spec, parameters, body }: Operation): string[] {
  const fields = fieldsOf(shapeOf(spec, body && preferredMedia(body.content)?.schema));
  const inner = fields.size <= ENVELOPE_FIELDS ? [...fields.values()].map((node) => fieldsOf(shapeOf(spec, node))) : [];
  return [...parameters.map(({ name }) => name), ...[fields, ...inner].flatMap((each) => [...each.keys()])];
}

function schemaPassages({ spec, name, node }: NamedSchema): Passage[] {
  const shape = shapeOf(spec, node);
  return [
    { text: name, weight: 4, usualLength: 3 },
    { text: spec.refs.text(shape.get("title")), weight: 1, usualLength: 4 },
    { text: wordsOnly(shape.description, 300), weight: 0.7, usualLength: 20 },
    { text: `${fieldWords(shape, false)} ${valuesOf(shape)}`, weight: 0.7, usualLength: 30 },
  ];
}

const valuesOf = (shape: Shape) => stringsOf(elementOf(shape).values.slice(0, 12)).join(" ");

/** The names of a type's fields. A narrow type is often an envelope, so those of its fields count too. */
function fieldWords(shape: Shape, withValues: boolean): string {
  const fields = fieldsOf(shape);
  const words: string[] = [];
  for (const [name, node] of fields) {
    if (words.push(name) > MAX_FIELDS) break;
    if (fields.size <= ENVELOPE_FIELDS)
      words.push(...[...fieldsOf(shapeOf(shape.spec, node)).keys()].slice(0, MAX_FIELDS / 4));
    if (withValues) words.push(valuesOf(shapeOf(shape.spec, node)));
  }
  return words.join(" ");
}
