import { isObject, type JsonObject } from "@docent/common/json";
import { isBareRef } from "../loading/references.ts";
import { bindDynamicRefs } from "./dynamic-refs.ts";
import type { NamedSchema, Spec } from "./types.ts";
import { entriesOf, isTrue, listOf, objectOf, stringsOf } from "./values.ts";

const MAX_PARTS = 200;
const NOTHING: JsonObject = {};
const NO_VARIANTS: unknown[] = [];

/** A schema with its `$ref`s and `allOf`s merged, one level deep. */
export class Shape {
  readonly spec: Spec;
  /** The component that this schema is, give or take a description. */
  readonly named: NamedSchema | undefined;
  /** The branches of each `oneOf` or `anyOf` in it, without `null`. */
  readonly unions: unknown[][] = [];
  /** Sets of fields of which one must be given. */
  readonly alternatives: string[][] = [];
  nullable = false;
  /** A reference that could not be followed, and why. */
  gap: string | undefined;
  /** What the schema is made of, then the schema itself. A later part overrides an earlier one. */
  #parts: JsonObject[] = [];
  #properties: Map<string, unknown> | undefined;

  constructor(spec: Spec, node: JsonObject) {
    this.spec = spec;
    this.named = this.#collect(node, []);
    this.#parts = bindDynamicRefs(this.#parts);
  }

  /** A keyword's value, the outermost winning. */
  get(keyword: string): unknown {
    for (let index = this.#parts.length - 1; index >= 0; index--) {
      const value = this.#parts[index]?.[keyword];
      if (value !== undefined) return value;
    }
    return undefined;
  }

  is(keyword: string): boolean {
    return isTrue(this.get(keyword));
  }

  get description(): string {
    return this.spec.refs.text(this.get("description"));
  }

  get types(): string[] {
    const type = this.get("type");
    const declared =
      typeof type === "string" && type !== "null" ? [type] : stringsOf(type).filter((each) => each !== "null");
    if (declared.length > 0) return declared;
    if (this.get("items") ?? this.get("prefixItems")) return ["array"];
    return this.get("properties") || this.get("additionalProperties") ? ["object"] : [];
  }

  get variants(): unknown[] {
    return this.unions[0] ?? NO_VARIANTS;
  }

  get isArray(): boolean {
    return this.types.includes("array");
  }

  get values(): unknown[] {
    const constant = this.get("const");
    return constant === undefined ? listOf(this.get("enum") ?? this.get("x-extensible-enum")) : [constant];
  }

  get properties(): Map<string, unknown> {
    if (this.#properties) return this.#properties;
    const merged = new Map<string, unknown>();
    for (const part of this.#parts) {
      const own = isBareRef(part.properties) ? this.spec.refs.resolve(part.properties) : part.properties;
      if (!isObject(own)) continue;
      for (const name in own) {
        const node = own[name];
        merged.set(name, merged.has(name) ? { allOf: [merged.get(name), node], [OVERRIDE]: true } : node);
      }
    }
    for (const branch of this.#parts.flatMap(conditionalParts)) {
      const { properties } = objectOf(this.spec.refs.resolve(branch));
      for (const [name, node] of entriesOf(properties)) if (node !== false && !merged.has(name)) merged.set(name, node);
    }
    this.#properties = merged;
    return merged;
  }

  get required(): Set<string> {
    return new Set(this.#parts.flatMap(({ required }) => (Array.isArray(required) ? stringsOf(required) : [])));
  }

  #collect(node: unknown, seen: JsonObject[]): NamedSchema | undefined {
    if (!isObject(node) || seen.includes(node) || seen.length >= MAX_PARTS) return undefined;
    seen.push(node);
    if (saysNull(node)) this.nullable = true;
    if (typeof node.$dynamicRef === "string") this.gap ??= `$dynamicRef ${node.$dynamicRef} depends on its user`;
    if (!node.$ref && !node.allOf && !node.oneOf && !node.anyOf) {
      this.#parts.push(node);
      return this.spec.names.get(node);
    }
    const bases = [...listOf(node.allOf)];
    if (typeof node.$ref === "string") {
      this.gap ??= this.spec.refs.explain(node);
      bases.unshift(this.spec.refs.target(node.$ref));
    }
    for (const union of [node.oneOf, node.anyOf]) {
      const branches = this.#branches(listOf(union));
      // A base may list its subtypes; one of those is already the choice.
      const isChosen = branches.some(
        (branch) =>
          isBareRef(branch) &&
          seen.some((part) => part !== node && part.allOf && part === this.spec.refs.target(branch.$ref)),
      );
      if (branches.length === 1) bases.push(branches[0]);
      else if (branches.length > 1 && !isChosen) this.unions.push(branches);
    }

    const names = bases.map((base) => this.#collect(base, seen));
    this.#parts.push(node);
    const own = this.spec.names.get(node);
    if (own || node.properties) return own;
    const substantial = names.filter((name, index) => name || addsStructure(bases[index]));
    return substantial.length === 1 || node[OVERRIDE] ? substantial.at(-1) : undefined;
  }

  #branches(all: unknown[]): unknown[] {
    return all.filter((branch) => {
      if (!isObject(branch)) return false;
      const isNull = branch.type === "null" || (branch.type === null && !addsStructure(branch));
      if (isNull) this.nullable = true;
      const isRule = Array.isArray(branch.required) && !addsStructure(branch);
      if (isRule) this.alternatives.push(stringsOf(branch.required));
      return !isNull && !isRule;
    });
  }
}

/** Marks a property that a subtype declares again. */
const OVERRIDE = "x-docent-override";

/** What applies only under a condition. Its fields may be given, so they show as optional. */
function conditionalParts(node: JsonObject): unknown[] {
  if (!node.if && !node.dependentSchemas) return NO_VARIANTS;
  return [node.then, node.else, ...Object.values(objectOf(node.dependentSchemas))];
}

function saysNull(node: JsonObject): boolean {
  const { type } = node;
  const isListed = Array.isArray(type) ? type.includes("null") || type.includes(null) : type === "null";
  return isListed || isTrue(node.nullable) || isTrue(node["x-nullable"]);
}

function addsStructure(node: unknown): boolean {
  return isObject(node) && ["$ref", "properties", "allOf", "oneOf", "anyOf", "items"].some((key) => key in node);
}

export function shapeOf(spec: Spec, schema: unknown): Shape {
  // A bare reference shares the shape of its target.
  const target = isBareRef(schema) && !spec.names.has(schema) ? spec.refs.target(schema.$ref) : undefined;
  const node = [target, schema].find(isObject) ?? NOTHING;
  let shape = spec.shapes.get(node);
  if (!shape) {
    shape = new Shape(spec, node);
    spec.shapes.set(node, shape);
  }
  return shape;
}

/** The shape of an array's items, or of the schema itself. */
export function elementOf(shape: Shape): Shape {
  return shape.isArray ? shapeOf(shape.spec, shape.get("items")) : shape;
}

/** The fields of a schema, of its items, and of each of its variants. */
export function fieldsOf(outer: Shape): Map<string, unknown> {
  const shape = elementOf(outer);
  if (shape.variants.length === 0) return shape.properties;
  const branches = shape.unions.flat().map((variant) => elementOf(shapeOf(shape.spec, variant)));
  const fields = new Map(shape.properties);
  for (const branch of branches)
    for (const [name, node] of branch.properties) if (!fields.has(name)) fields.set(name, node);
  return fields;
}
