import type { SyntaxNode } from "../syntax/node.ts";
import type { ClassCode, Code, FunctionCode, Item, Mark, Parameter, TypeName } from "./code.ts";
import { common, type Sketcher, type SketchRules, template } from "./sketcher.ts";

function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node) return undefined;
  const line = out.line(node);
  const typesOf = (nodes: (SyntaxNode | undefined)[]) => nodes.flatMap((one) => typeOf(one, out) ?? []);
  if (node.type === "type") return typeOf(node.first, out);
  if (node.type === "binary_operator")
    return { name: "union", args: typesOf([node.get("left"), node.get("right")]), line };
  if (node.type === "union_type") return { name: "union", args: typesOf(node.children), line };
  if (node.type !== "subscript" && node.type !== "generic_type") {
    const name = node.text.replace(/^["']|["']$/g, "");
    return { name: /^[\w.]+$/.test(name) ? name : "unknown", line };
  }
  const name = node.first?.text ?? "";
  const given = node.type === "subscript" ? node.all("subscript") : (node.last?.children ?? []);
  if (name.endsWith("Literal")) {
    return {
      name: "union",
      args: given.map((one) => ({ name: "string", literal: one.text.replace(/^["']|["']$/g, ""), line })),
      line,
    };
  }
  const [first] = typesOf(given.slice(0, 1));
  if (!name.endsWith("Annotated") || !first) return { name, args: typesOf(given), line };
  return { ...first, extras: given.slice(1).map((one) => out.code(one.type === "type" ? one.first : one)) };
}

function itemOf(node: SyntaxNode, out: Sketcher): Item {
  if (node.type === "list_splat" || node.type === "dictionary_splat")
    return { value: out.code(node.first), isSpread: true };
  if (node.type === "keyword_argument") return { name: node.get("name")?.text, value: out.code(node.get("value")) };
  if (node.type !== "pair") return { value: out.code(node) };
  const key = out.code(node.get("key"));
  return { name: key.is === "literal" ? key.text : node.get("key")?.text, value: out.code(node.get("value")) };
}

const itemsOf = (node: SyntaxNode | undefined, out: Sketcher) =>
  node?.children.map((child) => itemOf(child, out)) ?? [];

function marksOf({ parent }: SyntaxNode, out: Sketcher): Mark[] {
  const decorators = parent?.type === "decorated_definition" ? parent.findAll("decorator") : [];
  return decorators.map((one) => out.mark(one, out.code(one.first)));
}

function docOf(node: SyntaxNode): string | undefined {
  const first = node.get("body")?.first;
  const string = first?.type === "expression_statement" ? first.first : first;
  const text = string?.type === "string" ? string.find("string_content")?.text : undefined;
  return text?.replace(/^[ \t]+/gm, "").trim();
}

function parameterOf(node: SyntaxNode, out: Sketcher): Parameter {
  const written = (node.get("name") ?? (node.type === "typed_parameter" ? node.first : node))?.text ?? "";
  const value = node.get("value");
  const parameter: Parameter = {
    name: written.replace(/^\*+/, ""),
    type: typeOf(node.get("type"), out),
    fallback: value && out.code(value),
  };
  if (written.startsWith("*")) parameter.rest = written.startsWith("**") ? "table" : "list";
  return parameter;
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const [name, body] = [node.get("name"), node.get("body")];
  const all = (node.get("parameters")?.children ?? [])
    .map((one) => parameterOf(one, out))
    .filter((one) => /\w/.test(one.name));
  const self = ["self", "cls"].find((one) => one === all[0]?.name);
  const marks = marksOf(node, out);
  const isGetter = marks.some(({ callee }) => "name" in callee && callee.name?.endsWith("property"));
  return {
    is: "function",
    name: name?.text,
    self,
    parameters: self ? all.slice(1) : all,
    returns: typeOf(node.get("return_type"), out),
    marks,
    doc: docOf(node),
    body:
      node.type === "lambda"
        ? [{ is: "return", value: out.code(body) }]
        : out.all(body?.children).filter(({ is }) => is !== "literal"),
    ...(name?.text === "__init__" && { isConstructor: true }),
    ...(isGetter && { isGetter }),
    ...out.span(node, name),
  };
}

function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const written = node.get("superclasses")?.children.filter(({ type }) => type !== "keyword_argument") ?? [];
  const bases = written.flatMap((base) => typeOf(base, out) ?? []);
  const generic = bases.find(({ name }) => name.endsWith("Generic"))?.args?.map(({ name }) => name);
  return {
    is: "class",
    name: node.get("name")?.text ?? "",
    ...(bases.some(({ name }) => name.endsWith("Enum")) && { kind: "enum" }),
    typeParameters: generic ?? node.get("type_parameters")?.children.map((one) => one.text.replace(/\W.*/s, "")),
    bases,
    marks: marksOf(node, out),
    doc: docOf(node),
    members: out.all(node.get("body")?.children),
    ...out.span(node, node.get("name")),
  };
}

function assignmentOf(node: SyntaxNode, out: Sketcher): Code {
  const right = node.get("right");
  // `UserId = Annotated[int, Path()]` is an alias, and the only value that is also needed as a type.
  const isAlias = right?.type === "subscript" && /^(?:typing\.)?Annotated\[/.test(right.text);
  const left = node.get("left");
  if (isAlias && left)
    return { is: "class", name: left.text, bases: [], members: [], alias: typeOf(right, out), ...out.span(node) };
  return out.assign(out.code(left), right && out.code(right), { type: typeOf(node.get("type"), out) });
}

export const python: SketchRules = {
  identifier: common.name,
  "integer float": common.number,
  "true false": common.boolean,
  none: common.null,
  string: (node, out) =>
    template(node.children, out, (part) => {
      if (part.type === "interpolation") return undefined;
      if (part.type !== "string_content") return "";
      return /^r?f/i.test(node.text) ? part.text.replace(/([{}])\1/g, "$1") : part.text;
    }),
  concatenated_string: (node, out) => template(node.children, out, () => undefined),
  "interpolation parenthesized_expression await": common.first,
  "import_statement import_from_statement decorator": common.nothing,
  "if_statement except_clause match_statement": common.branch,
  return_statement: common.return,
  boolean_operator: common.binary,
  binary_operator(node, out) {
    if (node.get("operator")?.text !== "%") return common.binary(node, out);
    return out.call(node, out.member(out.code(node.get("left")), node, "%"), [{ value: out.code(node.get("right")) }]);
  },
  conditional_expression: (node, out) => ({ is: "either", options: [out.code(node.first), out.code(node.last)] }),
  attribute: (node, out) => out.member(out.code(node.get("object")), node.get("attribute")),
  subscript: (node, out) => out.element(out.code(node.get("value")), node.get("subscript")),
  call: (node, out) =>
    node.text === "super()"
      ? out.name(node, "super")
      : out.call(node, out.code(node.get("function")), itemsOf(node.get("arguments"), out)),
  "list tuple set expression_list": (node, out) => ({ is: "list", items: itemsOf(node, out) }),
  dictionary: (node, out) => ({ is: "table", items: itemsOf(node, out) }),
  "function_definition lambda": functionOf,
  class_definition: classOf,
  assignment: assignmentOf,
  augmented_assignment(node, out) {
    const target = out.code(node.get("left"));
    return out.assign(target, { is: "join", parts: [target, out.code(node.get("right"))] });
  },
  as_pattern: (node, out) => out.assign(out.code(node.last?.first), out.code(node.first)),
  for_statement(node, out) {
    const names = node.get("left")?.text.match(/\w+/g) ?? [];
    return { is: "each", names, of: out.code(node.get("right")), body: out.all(node.get("body")?.children) };
  },
};
