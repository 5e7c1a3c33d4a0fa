import { isTemplate, pathKey, segmentsOf } from "@docent/common/url-paths";
import { preferredMedia } from "../model/messages.ts";
import { elementOf, fieldsOf, type Shape, shapeOf } from "../model/shape.ts";
import { termsOf } from "../model/terms.ts";
import type { Operation } from "../model/types.ts";
import { isIdentifier, isPathIdentifier, resourceOf } from "./resources.ts";

const MAX_FIELDS = 60;

/** An input whose value is the id of something. */
export interface Need {
  name: string;
  required: boolean;
  /** What it may identify, the likeliest first. */
  resources: string[];
  /** For a path parameter: the key of the path before it. */
  collection?: string;
}

export function needsOf(operation: Operation): Need[] {
  const { spec, parameters, body } = operation;
  const segments = segmentsOf(operation.path);
  const subject = resourceOf(segments.findLast((segment) => !isTemplate(segment)) ?? "");
  const needs: Need[] = [];

  function consider(name: string, shape: Shape, required: boolean, description: string, inBody: boolean): void {
    const element = elementOf(shape);
    if (element.values.length > 0 || element.properties.size > 0 || shape.is("readOnly")) return;
    const terms = termsOf(name);
    if (!isIdentifier(terms.at(-1))) {
      const saysId = /\b(g?ids?|identifiers?)\b/i.test(description.slice(0, 80));
      if (saysId) needs.push({ name, required, resources: [resourceOf(name), terms.at(-1) ?? ""] });
    } else if (terms.length > 1) needs.push({ name, required, resources: [resourceOf(name)] });
    // A bare `id` in a body is the thing's own.
    else if (!inBody || !/^\w?id$/i.test(name)) {
      needs.push({ name, required, resources: [subject, ...termsOf(description.slice(0, 200))] });
    }
  }

  function considerFields(shape: Shape, depth: number): void {
    const { required } = elementOf(shape);
    const fields = fieldsOf(shape);
    for (const [name, node] of [...fields].slice(0, MAX_FIELDS)) {
      const field = shapeOf(spec, node);
      const needed = required.has(name) || fields.size === 1;
      consider(name, field, needed, field.description, true);
      if (needed && depth < 2) considerFields(field, depth + 1);
    }
  }

  for (const { name, in: place, required, schema, node } of parameters) {
    const shape = shapeOf(spec, schema);
    const description = spec.refs.text(node.description) || shape.description;
    if (place === "query") consider(name, shape, required, description, false);
    const index = place === "path" ? segments.findIndex((segment) => segment.includes(`{${name}}`)) : -1;
    if (index < 0 || shape.values.length > 0) continue;
    const before = segments[index - 1] ?? "{}";
    const isId = isPathIdentifier(termsOf(name).at(-1));
    const resources = isId ? [resourceOf(name), isTemplate(before) ? "" : resourceOf(before)] : [];
    const collection = isTemplate(before) ? {} : { collection: pathKey(segments.slice(0, index).join("/")) };
    needs.push({ name, required, resources: resources.filter(Boolean), ...collection });
  }
  if (body) considerFields(shapeOf(spec, preferredMedia(body.content)?.schema), 0);
  return needs;
}
