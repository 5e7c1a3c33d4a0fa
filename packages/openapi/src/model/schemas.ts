import { isObject } from "@docent/common/json";
import { percentDecoded, splitRef } from "../loading/references.ts";
import { dynamicAnchorsIn } from "./dynamic-refs.ts";
import { idFor } from "./ids.ts";
import { responsesOf } from "./messages.ts";
import type { NamedSchema, Operation, Spec } from "./types.ts";
import { entriesOf, listOf } from "./values.ts";

const USUAL_REF = /^#\/(components\/\w+|definitions|parameters|responses)\/[^/]+$/;
const STRUCTURE = ["properties", "allOf", "oneOf", "anyOf", "additionalProperties", "items", "prefixItems", "enum"];
const KEYWORDS =
  /^(schema|items|content|responses|requestBody|properties|additionalProperties|(all|one|any)Of|\d+)$|\//;

/** Names the spec's components, and whatever else a schema refers to, so that every cycle ends in a name. */
export function nameSchemas(spec: Spec, ids: Set<string>): void {
  const { refs, root, names, schemas } = spec;
  const taken = new Set<string>();
  function add(wanted: string, node: unknown): NamedSchema {
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`;
    taken.add(name);
    const schema: NamedSchema = { type: "schema", spec, id: idFor(`${spec.key} schema ${name}`, ids), name, node };
    schemas.push(schema);
    if (isObject(node) && !names.has(node)) names.set(node, schema);
    return schema;
  }

  for (const section of [refs.resolve(root.components)?.schemas, root.definitions]) {
    for (const [name, node] of entriesOf(refs.resolve(section))) {
      add(name, node);
      if (!isObject(node) && typeof node !== "boolean") spec.warnings.push(`schema ${name} is not an object`);
    }
  }
  // A component that only points at a file lends that file its name.
  for (const schema of schemas) {
    const target = isObject(schema.node) && typeof schema.node.$ref === "string" && refs.target(schema.node.$ref);
    if (isObject(target) && !names.has(target)) names.set(target, schema);
  }
  if ([...refs.written.keys()].every((ref) => USUAL_REF.test(ref))) return;

  const pending = new Set([...schemas.map(({ node }) => node), ...spec.operations.flatMap(schemasOf)]);
  for (const node of pending) {
    for (const child of subschemas(node)) pending.add(child);
    if (!isObject(node) || typeof node.$ref !== "string") continue;
    const target = refs.target(node.$ref);
    pending.add(target);
    if (!isObject(target) || names.has(target) || "$ref" in target) continue;
    if (STRUCTURE.some((key) => key in target) || !node.$ref.includes("/properties/")) add(nameOf(node.$ref), target);
  }
}

function nameOf(ref: string): string {
  const { url, segments } = splitRef(ref);
  const file = percentDecoded(/([^/?]+?)(\.schema)?(\.\w+)?(\?.*)?$/.exec(url)?.[1] ?? "");
  return segments.findLast((segment) => !KEYWORDS.test(segment)) ?? (file || "Schema");
}

/** The schemas that an operation names directly. */
export function schemasOf(operation: Operation): unknown[] {
  const content = [...(operation.body?.content ?? []), ...responsesOf(operation).flatMap((reply) => reply.content)];
  return [...operation.parameters, ...content].map(({ schema }) => schema);
}

function subschemas(node: unknown): unknown[] {
  if (!isObject(node)) return [];
  const { properties, patternProperties, items, prefixItems, additionalProperties, allOf, oneOf, anyOf } = node;
  return [
    ...[properties, patternProperties].flatMap((map) => (isObject(map) ? Object.values(map) : [])),
    ...[items, prefixItems, additionalProperties, allOf, oneOf, anyOf, node.not, node.then, node.else].flatMap(listOf),
    ...dynamicAnchorsIn(node),
  ];
}

/** The named schemas that stand in these nodes, without looking into them. */
export function namedIn(spec: Spec, nodes: unknown[], self?: NamedSchema): Set<NamedSchema> {
  const found = new Set<NamedSchema>();
  const pending = new Set(nodes);
  for (const node of pending) {
    const named = spec.names.get(node);
    if (named && named !== self) found.add(named);
    else if (isObject(node)) {
      if (typeof node.$ref === "string") pending.add(spec.refs.target(node.$ref));
      for (const child of subschemas(node)) pending.add(child);
    }
  }
  return found;
}
