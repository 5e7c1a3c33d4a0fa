import { type Shape, shapeOf } from "../model/shape.ts";
import { isTrue, objectOf } from "../model/values.ts";

export type Direction = "request" | "response" | "both";

export interface Field {
  name: string;
  shape: Shape;
  required: boolean;
  /** A parameter has these outside its schema. */
  description?: string;
  remarks?: string[];
}

/** A request leaves out what is read-only, and a response what is write-only. */
export function visibleFields(parent: Shape, direction: Direction): Field[] {
  const hidden = { request: "readOnly", response: "writeOnly", both: "" }[direction];
  const { required, spec } = parent;
  return [...parent.properties].flatMap(([name, node]) => {
    const shape = shapeOf(spec, node);
    if (node === false || (hidden && shape.is(hidden))) return [];
    return [{ name, shape, required: required.has(name) || isTrue(objectOf(node).required) }];
  });
}
