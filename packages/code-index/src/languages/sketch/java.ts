import type { SyntaxNode } from "../syntax/node.ts";
import type { ClassCode, Code, FunctionCode, Item, Mark, Parameter, TypeName } from "./code.ts";
import { assignment, conditional, keywordMark, primaryConstructor, summaryAbove, unescaped } from "./declared.ts";
import { common, type Sketcher, type SketchRules, template } from "./sketcher.ts";

const MAKES_LIST = /^(?:(?:List|Set|Stream)\.of|Arrays\.asList)$/;

function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node || node.text === "var") return undefined;
  const line = out.line(node);
  if (node.type === "wildcard" || node.type === "annotated_type")
    return typeOf(node.last, out) ?? { name: "Object", line };
  if (node.text === "byte[]") return { name: "bytes", line };
  if (node.type === "array_type") return { name: "list", args: typesOf([node.get("element")], out), line };
  if (node.type !== "generic_type") return { name: node.text, line };
  return { name: node.first?.text ?? "", args: typesOf(node.last?.children, out), line };
}

const typesOf = (nodes: (SyntaxNode | undefined)[] | undefined, out: Sketcher): TypeName[] =>
  nodes?.flatMap((node) => typeOf(node, out) ?? []) ?? [];

function itemsOf(node: SyntaxNode, out: Sketcher): Item[] {
  return (node.get("arguments")?.children ?? []).map((one) =>
    one.type === "element_value_pair"
      ? { name: one.get("key")?.text, value: out.code(one.get("value")) }
      : { value: out.code(one) },
  );
}

function marksOf(node: SyntaxNode, out: Sketcher): Mark[] {
  const annotations = node.find("modifiers")?.children.filter(({ type }) => type.endsWith("annotation")) ?? [];
  return annotations.map((one) => out.call(one, out.code(one.get("name")), itemsOf(one, out)));
}

/** Keywords are no nodes, so they are looked for in the text between the annotations. */
function hasKeyword(node: SyntaxNode, keyword: string): boolean {
  const modifiers = node.find("modifiers");
  const keywords = modifiers?.children.reduce((rest, { text }) => rest.replace(text, " "), modifiers.text);
  return keywords?.split(/\s+/).includes(keyword) ?? false;
}

function parameterOf(node: SyntaxNode, out: Sketcher): Parameter {
  if (node.type === "spread_parameter") return { name: node.last?.text ?? "", rest: "list" };
  return { name: (node.get("name") ?? node).text, type: typeOf(node.get("type"), out), marks: marksOf(node, out) };
}

function parametersOf(node: SyntaxNode, out: Sketcher): Parameter[] {
  const list = node.get("parameters");
  return (list?.type === "identifier" ? [list] : (list?.children ?? [])).map((one) => parameterOf(one, out));
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const name = node.get("name");
  const body = node.get("body");
  const isExpression = node.type === "lambda_expression" && body?.type !== "block";
  return {
    is: "function",
    ...(node.type === "constructor_declaration" ? { isConstructor: true } : { name: name?.text }),
    parameters: parametersOf(node, out),
    returns: typeOf(node.get("type"), out),
    marks: marksOf(node, out),
    doc: name && summaryAbove(node, out),
    body: isExpression ? [{ is: "return", value: out.code(body) }] : out.all(body?.children),
    ...out.span(node, name),
  };
}

function kindOf(node: SyntaxNode): ClassCode["kind"] {
  if (node.type === "enum_declaration") return "enum";
  if (/^(?:interface|annotation)/.test(node.type)) return "interface";
  return hasKeyword(node, "abstract") ? "abstract" : undefined;
}

function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const interfaces = (node.get("interfaces") ?? node.find("extends_interfaces"))?.first?.children ?? [];
  const components = parametersOf(node, out).map((one): Parameter => ({ ...one, isField: true }));
  const members = out.all(node.get("body")?.children);
  return {
    is: "class",
    name: node.get("name")?.text ?? "",
    kind: kindOf(node),
    typeParameters: node.get("type_parameters")?.children.map((one) => one.first?.text ?? ""),
    bases: typesOf([node.get("superclass")?.first, ...interfaces], out),
    marks: marksOf(node, out),
    doc: summaryAbove(node, out),
    members: components.length > 0 ? [primaryConstructor(node, components, [], out), ...members] : members,
    ...out.span(node, node.get("name")),
  };
}

function variablesOf(node: SyntaxNode, out: Sketcher): Code {
  const marks = marksOf(node, out);
  if (hasKeyword(node, "static")) marks.push(keywordMark("static", node, out));
  const type = typeOf(node.get("type"), out);
  const doc = node.type === "field_declaration" ? summaryAbove(node, out) : undefined;
  const parts = (node.type === "resource" ? [node] : node.all("declarator")).map((one) => {
    const value = one.get("value");
    return out.assign(out.code(one.get("name")), value && out.code(value), { type, marks, doc, declares: true });
  });
  return { is: "group", parts };
}

function callOf(node: SyntaxNode, out: Sketcher): Code {
  const object = node.get("object");
  const name = node.get("name");
  const items = itemsOf(node, out);
  if (object?.type === "identifier" && MAKES_LIST.test(`${object.text}.${name?.text}`)) return { is: "list", items };
  return out.call(node, object ? out.member(out.code(object), name) : out.code(name), items);
}

export const java: SketchRules = {
  "identifier type_identifier super": common.name,
  this: common.self,
  "decimal_integer_literal decimal_floating_point_literal": common.number,
  "true false": common.boolean,
  null_literal: common.null,
  string_literal: (node, out) => template(node.children, out, unescaped),
  "parenthesized_expression generic_type class_literal": common.first,
  "cast_expression array_creation_expression": common.last,
  "package_declaration import_declaration modifiers annotation_type_element_declaration": common.nothing,
  "if_statement switch_expression catch_clause": common.branch,
  "array_initializer element_value_array_initializer": common.list,
  return_statement: common.return,
  binary_expression: common.binary,
  ternary_expression: conditional,
  assignment_expression: assignment,
  "field_access scoped_identifier scoped_type_identifier method_reference": (node, out) =>
    out.member(out.code(node.first), node.last),
  array_access: (node, out) => out.element(out.code(node.get("array")), node.get("index")),
  method_invocation: callOf,
  "annotation marker_annotation": (node, out) => out.call(node, out.code(node.get("name")), itemsOf(node, out)),
  explicit_constructor_invocation: (node, out) => out.call(node, out.code(node.get("constructor")), itemsOf(node, out)),
  object_creation_expression(node, out) {
    const made = out.call(node, out.code(node.get("type")), itemsOf(node, out));
    const body = node.find("class_body");
    return body ? { is: "group", parts: [made, ...out.all(body.children)] } : made;
  },
  "method_declaration constructor_declaration lambda_expression": functionOf,
  "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration": classOf,
  "field_declaration constant_declaration local_variable_declaration resource": variablesOf,
  enum_constant: (node, out) => out.assign(out.code(node.get("name")), undefined),
  // An enum's fields would be taken for its values.
  enum_body_declarations: (node, out) => ({ is: "group", parts: out.all(node.findAll("method_declaration")) }),
  enhanced_for_statement: (node, out) => ({
    is: "each",
    names: [node.get("name")?.text ?? ""],
    of: out.code(node.get("value")),
    body: out.all([node.get("body")]),
  }),
};
