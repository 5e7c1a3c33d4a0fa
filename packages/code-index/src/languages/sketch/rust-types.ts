import type { SyntaxNode } from "../syntax/node.ts";
import type { ClassCode, Code, Item, TypeName } from "./code.ts";
import { hasSetting, sentName } from "./rust-serde.ts";
import { attributesOf } from "./rust-tokens.ts";
import { literal, type Sketcher } from "./sketcher.ts";

/** The type that `Self` means at a node. */
export function selfTypeAt(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node) return undefined;
  const type = node.type === "impl_item" ? node.get("type") : selfTypeAt(node.parent);
  return type?.type === "generic_type" ? type.get("type") : type;
}

export function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node || node.type === "lifetime") return undefined;
  const line = out.line(node);
  const typesOf = (nodes: (SyntaxNode | undefined)[] = []) => nodes.flatMap((one) => typeOf(one, out) ?? []);
  switch (node.type) {
    case "reference_type":
      return typeOf(node.get("type"), out);
    case "array_type":
      return { name: "list", args: typesOf([node.get("element")]), line };
    case "tuple_type":
      return { name: "tuple", args: typesOf(node.children), line };
    case "unit_type":
      return { name: "void", line };
    case "generic_type":
    case "generic_type_with_turbofish": {
      const name = typeOf(node.get("type"), out)?.name ?? "unknown";
      return { name, args: typesOf(node.get("type_arguments")?.children), line };
    }
    default: {
      const written = (node.text === "Self" && selfTypeAt(node)) || node;
      const name = written.text.replaceAll("::", ".");
      return { name: /^[\w.]+$/.test(name) ? name : "unknown", line: out.line(written) };
    }
  }
}

/** An item's comment stands above its attributes, or among them. */
export const docOf = (node: SyntaxNode, out: Sketcher): string | undefined =>
  [...attributesOf(node), node].map((one) => out.doc(one)).find(Boolean);

const isFlattened = (field: SyntaxNode) => hasSetting(field, "flatten");

/** Its marks say what serde's settings do, in the words that other languages have for it. */
function fieldOf(node: SyntaxNode, holder: SyntaxNode, out: Sketcher): Code {
  const markOf = (name: string, args: Item[] = []) => out.call(node, out.name(node, name), args);
  const marks = [markOf("json", [{ value: literal(sentName(node, holder)) }])];
  if (hasSetting(node, "skip")) marks.push(markOf("unsent"));
  if (hasSetting(node, "default") || hasSetting(holder, "default")) marks.push(markOf("IsOptional"));
  const more = { type: typeOf(node.get("type"), out), marks, doc: docOf(node, out) };
  return out.assign(out.name(node.get("name") ?? node), undefined, more);
}

/** A flattened field is sent as a base's fields are, and a struct of one unnamed field as that field. */
export function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const [name, body] = [node.get("name"), node.get("body")];
  const fields = body?.findAll("field_declaration") ?? [];
  const code: ClassCode = {
    is: "class",
    name: name?.text ?? "",
    typeParameters: node.get("type_parameters")?.children.flatMap((one) => one.find("type_identifier")?.text ?? []),
    bases: fields.filter(isFlattened).flatMap((field) => typeOf(field.get("type"), out) ?? []),
    members: fields.filter((field) => !isFlattened(field)).map((field) => fieldOf(field, node, out)),
    doc: docOf(node, out),
    ...out.span(node, name),
  };
  const unknown = { name: "unknown", line: code.line };
  if (node.type === "type_item") return { ...code, alias: typeOf(node.get("type"), out) };
  if (body?.type === "ordered_field_declaration_list") {
    const [only, another] = body.all("type");
    return { ...code, alias: another ? unknown : typeOf(only, out) };
  }
  if (node.type !== "enum_item") return code;
  const variants = body?.findAll("enum_variant") ?? [];
  // How a variant with data is sent depends on the enum's tagging.
  if (variants.some((one) => one.get("body"))) return { ...code, alias: unknown };
  const members = variants.map((one) => out.assign(out.name(one.get("name") ?? one), literal(sentName(one, node))));
  return { ...code, kind: "enum", members };
}
