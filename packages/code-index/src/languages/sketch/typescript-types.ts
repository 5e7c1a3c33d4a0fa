import type { SyntaxNode } from "../syntax/node.ts";
import type { Assign, TypeName } from "./code.ts";
import type { Sketcher } from "./sketcher.ts";

export function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node) return undefined;
  const line = out.line(node);
  const typesOf = (nodes: SyntaxNode[] = []) => nodes.flatMap((one) => typeOf(one, out) ?? []);
  switch (node.type) {
    case "type_annotation":
    case "parenthesized_type":
    case "readonly_type":
      return typeOf(node.first, out);
    case "array_type":
      return { name: "list", args: typesOf(node.children), line };
    case "union_type":
      return { name: "union", args: typesOf(node.children), line };
    case "generic_type":
      return { name: node.first?.text ?? "", args: typesOf(node.last?.children), line };
    case "object_type":
      return { name: "object", fields: fieldsIn(node, out), line };
    case "literal_type":
      return node.first?.type === "string"
        ? { name: "string", literal: node.text.slice(1, -1), line }
        : { name: node.text, line };
    default:
      return { name: /^[\w$.]+$/.test(node.text) ? node.text : "unknown", line };
  }
}

/** The properties of an interface, or of a type that is written in its place. */
export function fieldsIn(body: SyntaxNode | undefined, out: Sketcher): Assign[] {
  return (body?.findAll("property_signature") ?? []).flatMap((property): Assign[] => {
    const name = property.get("name");
    const type = typeOf(property.get("type"), out);
    if (!name || !type) return [];
    const isOptional = property.source[name.end] === "?";
    const target = out.name(name, name.text.replace(/^["']|["']$/g, ""));
    return [{ is: "assign", target, type: isOptional ? { ...type, isOptional } : type, doc: out.doc(property) }];
  });
}
