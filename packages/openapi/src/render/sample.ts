import { elementOf, type Shape, shapeOf } from "../model/shape.ts";
import { shapeOfSubtype, subtypesOf } from "../model/subtypes.ts";
import type { Spec } from "../model/types.ts";
import { entriesOf, objectOf } from "../model/values.ts";
import { asDeclared, numberAt } from "./facts.ts";
import { visibleFields } from "./fields.ts";

const MAX_DEPTH = 6;
const MAX_VALUES = 60;
const MAX_TEXT = 100;
const BY_FORMAT = new Map<unknown, string>([
  ["date-time", "2025-01-31T12:00:00Z"],
  ["date", "2025-01-31"],
  ["email", "user@example.com"],
  ["uri", "https://example.com"],
  ["url", "https://example.com"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
]);

/** The example that a parameter or a media type gives beside its schema. */
export function givenExample(spec: Spec, node: unknown): unknown {
  const { example, examples, "x-example": older } = objectOf(node);
  const first = spec.refs.resolve(entriesOf(examples)[0]?.[1]);
  return example ?? first?.dataValue ?? first?.value ?? older;
}

/** The smallest request value that the schema accepts, using the spec's examples where it has them. */
export function sampleOf(root: Shape, rootName: string, rootExample: unknown): unknown {
  let values = 0;

  function sample(shape: Shape, name: string, given: unknown, depth: number): unknown {
    const examples = shape.get("examples");
    const example = given ?? shape.get("example") ?? (Array.isArray(examples) ? examples[0] : undefined);
    const isSpent = depth > MAX_DEPTH || ++values > MAX_VALUES;
    if (shape.isArray) {
      return isSpent ? [] : [sample(elementOf(shape), name, Array.isArray(example) ? example[0] : example, depth + 1)];
    }
    if (shape.variants.length > 0 && !isSpent) {
      const variant = sample(shapeOf(shape.spec, shape.variants[0]), name, example, depth + 1);
      if (shape.properties.size === 0) return variant;
      return { ...object(shape, example, depth), ...objectOf(variant) };
    }
    const subtypes = subtypesOf(shape.named);
    const subtype = subtypes.find(({ property, value }) => objectOf(example)[property] === value) ?? subtypes[0];
    if (subtype && !isSpent) {
      return { ...object(shapeOfSubtype(subtype), example, depth), [subtype.property]: subtype.value };
    }
    if (shape.properties.size > 0) return isSpent ? {} : object(shape, example, depth);
    const known = [example, shape.get("default"), ...shape.values.slice(0, 2)].find((value) => {
      return value !== undefined && value !== null && JSON.stringify(value).length <= MAX_TEXT;
    });
    return asDeclared(shape, known) ?? invent(shape, name);
  }

  function object(shape: Shape, example: unknown, depth: number) {
    const given = new Map(entriesOf(example));
    const fields = visibleFields(shape, "request");
    let chosen = fields.filter(({ name, required }) => required || shape.alternatives[0]?.includes(name));
    if (chosen.length === 0) chosen = fields.filter(({ name }) => given.has(name)).slice(0, 2);
    if (chosen.length === 0 && depth < 2) chosen = fields.filter((field) => !field.shape.is("deprecated")).slice(0, 1);
    const shown = chosen.slice(0, MAX_VALUES);
    return Object.fromEntries(shown.map(({ name, shape }) => [name, sample(shape, name, given.get(name), depth + 1)]));
  }

  return sample(root, rootName, rootExample, 0);
}

function invent(shape: Shape, name: string): unknown {
  const [type] = shape.types;
  if (type === "integer" || type === "number") {
    const low = Math.max(1, numberAt(shape, "minimum") ?? 1, (numberAt(shape, "exclusiveMinimum") ?? 0) + 1);
    return Math.min(low, numberAt(shape, "maximum") ?? low);
  }
  if (type === "boolean") return true;
  if (type === "object" || (!type && !name)) return {};
  const placeholder = name.replace(/(?<=[a-z])(?=[A-Z])|[^\p{L}\p{N}]+/gu, "_").toUpperCase();
  return BY_FORMAT.get(shape.get("format")) ?? (placeholder || "TEXT");
}
