import { isTemplate, segmentsOf } from "@docent/common/url-paths";
import { successSchema } from "../model/messages.ts";
import { elementOf, fieldsOf, type Shape, shapeOf } from "../model/shape.ts";
import { termsOf } from "../model/terms.ts";
import type { Operation } from "../model/types.ts";
import { isIdentifier, resourceOf } from "./resources.ts";

const MAX_WRAPPERS = 3;
const MAX_WRAPPER_FIELDS = 16;
const ENVELOPE = /^(data|items?|results?|values?|content|records|nodes?|edges|_embedded)$/i;

/** The kinds of thing whose ids an operation's response is about, looking through envelopes and pages. */
export function yieldsOf(operation: Operation): Set<string> {
  const found = new Set<string>();
  const seen = new Set<Shape>();

  function visit(outer: Shape, labels: string[], depth: number): void {
    const shape = elementOf(outer);
    const fields = fieldsOf(shape);
    if (fields.size === 0 || seen.has(shape)) return;
    seen.add(shape);
    const own = shape.named ? [resourceOf(shape.named.name), ...labels] : labels;
    if (fields.has("id") || [...fields.keys()].some((name) => identifies(name, own))) {
      for (const label of own) if (label) found.add(label);
      return;
    }
    if (fields.size > MAX_WRAPPER_FIELDS) return;
    for (const [name, node] of fields) {
      // A reply such as `{jobId}` has nothing else to be about.
      if (operation.method === "POST" && /id$/i.test(name) && isIdentifier(termsOf(name).at(-1))) {
        found.add(resourceOf(name));
      } else if (depth < MAX_WRAPPERS) {
        visit(shapeOf(operation.spec, node), ENVELOPE.test(name) ? labels : [resourceOf(name)], depth + 1);
      }
    }
  }

  const last = segmentsOf(operation.path).findLast((segment) => !isTemplate(segment));
  visit(shapeOf(operation.spec, successSchema(operation)), last ? [resourceOf(last)] : [], 0);
  return found;
}

function identifies(field: string, resources: string[]): boolean {
  if (!/id$/i.test(field)) return false;
  const terms = termsOf(field);
  return isIdentifier(terms.at(-1)) && (terms.length === 1 || resources.includes(resourceOf(field)));
}
