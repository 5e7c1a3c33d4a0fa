import { isObject, type JsonObject } from "@docent/common/json";
import { entriesOf } from "./values.ts";

/** The schemas by which one gives a meaning to `$dynamicRef`s: itself and its `$defs`, where they have an anchor. */
export function dynamicAnchorsIn(node: JsonObject): JsonObject[] {
  if (!node.$defs && !node.$dynamicAnchor) return [];
  const candidates = [node, ...entriesOf(node.$defs).map(([, definition]) => definition)];
  return candidates.filter(isObject).filter((each) => typeof each.$dynamicAnchor === "string");
}

/** The parts of a schema, innermost first, with each `$dynamicRef` replaced by the outermost anchor of its name. */
export function bindDynamicRefs(parts: JsonObject[]): JsonObject[] {
  const anchors = parts.flatMap(dynamicAnchorsIn);
  if (anchors.length === 0) return parts;
  const byRef = new Map<unknown, JsonObject>(anchors.map((anchor) => [`#${anchor.$dynamicAnchor}`, anchor]));

  function bind(node: unknown): unknown {
    if (Array.isArray(node)) return node.map(bind);
    if (!isObject(node)) return node;
    const { $dynamicRef, ...beside } = node;
    const anchor = byRef.get($dynamicRef);
    return anchor ? { ...beside, allOf: [anchor] } : bindChildren(node);
  }

  function bindChildren(node: JsonObject): JsonObject {
    return Object.fromEntries(Object.entries(node).map(([key, child]) => [key, bind(child)]));
  }

  return parts.map(bindChildren);
}
