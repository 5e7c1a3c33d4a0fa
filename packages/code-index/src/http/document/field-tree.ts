import type { Assign, TypeName } from "../../languages/sketch/code.ts";
import type { Field } from "./fields.ts";

/** A field that is named by its way from the top, such as `user.tags.*`, in which `*` stands for a list's items. */
export interface NestedField {
  way: string[];
  type?: string;
  isRequired?: boolean;
}

function childrenOf(fields: NestedField[]): Assign[] {
  const names = new Set(fields.flatMap(({ way }) => way.slice(0, 1)));
  return [...names].map((name) => {
    const inside = fields.filter(({ way }) => way[0] === name).map((one) => ({ ...one, way: one.way.slice(1) }));
    return { is: "assign", target: { is: "name", name, line: 0 }, type: typeOf(inside) };
  });
}

function typeOf(fields: NestedField[]): TypeName {
  const own = fields.filter(({ way }) => way.length === 0);
  const isOptional = own.some(({ isRequired }) => isRequired) ? undefined : true;
  const children = childrenOf(fields);
  const item = children.find(({ target }) => target.name === "*")?.type;
  if (item) return { name: "list", args: [item], isOptional, line: 0 };
  if (children.length > 0) return { name: "object", fields: children, isOptional, line: 0 };
  return { name: own.find(({ type }) => type)?.type ?? "mixed", isOptional, line: 0 };
}

/** The fields at the top, each with a type that holds those below it. */
export function fieldTree(fields: NestedField[], path: string): Field[] {
  return childrenOf(fields).map(({ target, type }) => ({
    name: target.name,
    type: type && type.name !== "mixed" ? { type, path } : undefined,
    isRequired: !type?.isOptional,
  }));
}
