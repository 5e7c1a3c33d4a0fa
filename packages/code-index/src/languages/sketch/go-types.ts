import type { SyntaxNode } from "../syntax/node.ts";
import type { Assign, ClassCode, Mark, TypeName } from "./code.ts";
import { literal, type Sketcher } from "./sketcher.ts";

export function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node) return undefined;
  const line = out.line(node);
  const typesOf = (nodes: (SyntaxNode | undefined)[] = []) => nodes.flatMap((one) => typeOf(one, out) ?? []);
  switch (node.type) {
    case "pointer_type":
    case "parenthesized_type":
    case "type_elem":
      return typeOf(node.first, out);
    case "parameter_list":
      return typeOf(node.first?.get("type"), out);
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      // Bytes are sent as text.
      if (node.text === "[]byte") return { name: "string", line };
      return { name: "list", args: typesOf([node.get("element")]), line };
    case "map_type":
      return { name: "map", args: typesOf([node.get("value")]), line };
    case "generic_type":
      return { name: node.get("type")?.text ?? "", args: typesOf(node.get("type_arguments")?.children), line };
    case "struct_type":
      return { name: "struct", fields: fieldsIn(node, out), line };
    default:
      return { name: /^[\w.]+$/.test(node.text) ? node.text : "any", line };
  }
}

/** Each key of a field's tag is a mark, `json` first. A validator's `required` is one too. */
function marksOf(field: SyntaxNode, out: Sketcher): Mark[] {
  const tag = field.get("tag");
  if (!tag) return [];
  const marks: Mark[] = [];
  for (const [, key = "", value = ""] of tag.text.matchAll(/\b(\w+):"([^"]*)"/g)) {
    const mark = out.call(tag, out.name(tag, key), [{ value: literal(value) }]);
    if (key === "json") marks.unshift(mark);
    else marks.push(mark);
    const isRule = key === "binding" || key === "validate";
    if (isRule && value.split(",").includes("required")) marks.push(out.call(tag, out.name(tag, "required")));
  }
  return marks;
}

/** An embedded type lends its fields, unless a tag gives it a name of its own. */
const isEmbedded = (field: SyntaxNode) => !field.get("name") && !/\bjson:"[^,"]/.test(field.get("tag")?.text ?? "");

function fieldsIn(struct: SyntaxNode, out: Sketcher): Assign[] {
  const declarations = struct.first?.children.filter((field) => !isEmbedded(field)) ?? [];
  return declarations.flatMap((field) => {
    const names = field.get("name") ? field.all("name") : field.all("type");
    return names.map(
      (name): Assign => ({
        is: "assign",
        target: out.name(name, name.text.replace(/^\w+\./, "")),
        type: typeOf(field.get("type"), out),
        // Only exported fields are sent.
        marks:
          /^\p{Ll}/u.test(name.text) && field.get("name")
            ? [out.call(name, out.name(name, "unsent"))]
            : marksOf(field, out),
        doc: out.doc(field),
      }),
    );
  });
}

export function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const [name, type] = [node.get("name"), node.get("type")];
  const parameters = node.get("type_parameters")?.children.flatMap((one) => one.all("name"));
  const code: ClassCode = {
    is: "class",
    name: name?.text ?? "",
    typeParameters: parameters?.map(({ text }) => text),
    bases: [],
    members: [],
    doc: out.doc(node),
    ...out.span(node, name),
  };
  if (type?.type === "interface_type")
    return { ...code, kind: "interface", members: out.all(type.findAll("method_elem")) };
  if (type?.type !== "struct_type") return { ...code, alias: typeOf(type, out) };
  const embedded = type.first?.children.filter(isEmbedded) ?? [];
  const bases = embedded.flatMap((field) => typeOf(field.get("type"), out) ?? []);
  return { ...code, bases, members: fieldsIn(type, out) };
}
