import type { SyntaxNode } from "../syntax/node.ts";
import type { ClassCode, Code, FunctionCode, Item, Mark, Parameter, TypeName } from "./code.ts";
import { common, literal, type Sketcher, type SketchRules, template } from "./sketcher.ts";

const partsOfName = (node: SyntaxNode) => node.text.split("\\").filter(Boolean);

function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node) return undefined;
  const line = out.line(node);
  if (node.type === "union_type")
    return { name: "union", args: node.children.flatMap((one) => typeOf(one, out) ?? []), line };
  if (node.type !== "optional_type") return { name: partsOfName(node).join("."), line };
  const inner = typeOf(node.first, out);
  return inner && { ...inner, isOptional: true };
}

/** `A\B\C` is a chain of members. */
function nameOf(node: SyntaxNode, out: Sketcher): Code {
  if (/^(?:self|static)$/.test(node.text)) return out.name(node, "this");
  if (node.text === "parent") return out.name(node, "super");
  const [head, ...rest] = partsOfName(node);
  return rest.reduce<Code>((of, part) => out.member(of, node, part), out.name(node, head));
}

function memberOf(node: SyntaxNode, out: Sketcher): Code {
  const [of, name] = [out.code(node.first), node.get("name") ?? node.last];
  if (node.type === "scoped_property_access_expression") return out.member(of, name?.first);
  if (node.type === "class_constant_access_expression" && name?.text === "class") return of;
  return out.member(of, name?.type === "name" ? name : undefined);
}

function itemOf(node: SyntaxNode, out: Sketcher): Item {
  const { first, last } = node;
  if (last?.type === "variadic_unpacking") return { value: out.code(last.first), isSpread: true };
  const value = out.code(last);
  if (!first || first === last) return { value };
  if (node.type === "argument") return { name: node.get("name")?.text, value };
  const key = out.code(first);
  return key.is === "literal" ? { name: key.text, value } : { name: first.text, key, value };
}

const itemsOf = (node: SyntaxNode | undefined, out: Sketcher) =>
  node?.children.map((child) => itemOf(child, out)) ?? [];

function marksOf(node: SyntaxNode, out: Sketcher): Mark[] {
  const attributes = node.get("attributes")?.children.flatMap(({ children }) => children) ?? [];
  return attributes.map((one) => out.call(one, out.code(one.first), itemsOf(one.get("parameters"), out)));
}

function parameterOf(node: SyntaxNode, out: Sketcher): Parameter {
  const value = node.get("default_value");
  return {
    name: node.get("name")?.text.replace(/^&?\$/, "") ?? "",
    type: typeOf(node.get("type"), out),
    fallback: value && out.code(value),
    marks: marksOf(node, out),
    ...(node.type === "variadic_parameter" && { rest: "list" }),
    ...(node.type === "property_promotion_parameter" && { isField: true }),
  };
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const [name, body] = [node.get("name"), node.get("body")];
  return {
    is: "function",
    name: name?.text,
    parameters: node.get("parameters")?.children.map((one) => parameterOf(one, out)) ?? [],
    returns: typeOf(node.get("return_type"), out),
    marks: marksOf(node, out),
    doc: name && out.doc(node),
    body: node.type === "arrow_function" ? [{ is: "return", value: out.code(body) }] : out.all(body?.children),
    ...(name?.text === "__construct" && { isConstructor: true }),
    ...out.span(node, name),
  };
}

function kindOf(node: SyntaxNode): ClassCode["kind"] {
  if (node.type === "enum_declaration") return "enum";
  if (node.type === "interface_declaration") return "interface";
  return node.type === "trait_declaration" || node.find("abstract_modifier") ? "abstract" : undefined;
}

/** A trait's methods come before those of a base. */
function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const [name, body] = [node.get("name"), node.get("body")];
  const lists = [...(body?.findAll("use_declaration") ?? []), node.find("base_clause")];
  const bases = lists.flatMap((list) => list?.children ?? []).filter(({ type }) => type.endsWith("name"));
  return {
    is: "class",
    name: name?.text ?? "anonymous",
    kind: kindOf(node),
    bases: bases.flatMap((base) => typeOf(base, out) ?? []),
    marks: marksOf(node, out),
    doc: out.doc(node),
    members: out.all(body?.children),
    ...out.span(node, name),
  };
}

function propertiesOf(node: SyntaxNode, out: Sketcher): Code {
  const more = { type: typeOf(node.get("type"), out), marks: marksOf(node, out), doc: out.doc(node) };
  const parts = node.findAll("property_element").map((one) => {
    const value = one.get("default_value");
    return out.assign(out.code(one.get("name")), value && out.code(value), more);
  });
  return { is: "group", parts };
}

function assignmentOf(node: SyntaxNode, out: Sketcher): Code {
  const [left, value] = [node.get("left"), out.code(node.get("right"))];
  const isPush = left?.type === "subscript_expression" && left.children.length === 1;
  if (isPush) return out.call(node, out.member(out.code(left.first), node, "push"), [{ value }]);
  return out.assign(out.code(left), value);
}

/** With a key, the loop is over the collection's entries. */
function loopOf(node: SyntaxNode, out: Sketcher): Code {
  const [collection, target] = node.children;
  const of = out.code(collection);
  return {
    is: "each",
    names: target?.text.match(/\w+/g) ?? [],
    of: target?.type === "pair" ? out.call(node, out.member(of, node, "entries")) : of,
    body: out.all(node.children.slice(2)),
  };
}

function textIn({ type, text }: SyntaxNode): string | undefined {
  if (type === "escape_sequence") return text.replace(/^\\(?=\W)/, "");
  return type === "string_content" ? text : undefined;
}

export const php: SketchRules = {
  "name qualified_name relative_scope": nameOf,
  variable_name: (node, out) => out.name(node, node.text.slice(1)),
  "integer float": common.number,
  boolean: common.boolean,
  null: common.null,
  "string encapsed_string": (node, out) => template(node.children, out, textIn),
  "heredoc nowdoc": (node) => literal(node.get("value")?.text.trim() ?? ""),
  "parenthesized_expression cast_expression clone_expression": common.last,
  "namespace_use_declaration namespace_name use_declaration declare_statement": common.nothing,
  "if_statement switch_statement catch_clause": common.branch,
  return_statement: common.return,
  binary_expression: common.binary,
  conditional_expression: (node, out) => ({
    is: "either",
    options: [out.code(node.get("body") ?? node.first), out.code(node.last)],
  }),
  "member_access_expression nullsafe_member_access_expression scoped_property_access_expression class_constant_access_expression":
    memberOf,
  subscript_expression: (node, out) => out.element(out.code(node.first), node.children[1]),
  "member_call_expression nullsafe_member_call_expression scoped_call_expression": (node, out) =>
    out.call(node, memberOf(node, out), itemsOf(node.get("arguments"), out)),
  "function_call_expression object_creation_expression": (node, out) =>
    out.call(node, out.code(node.first), itemsOf(node.find("arguments"), out)),
  "require_expression require_once_expression include_expression include_once_expression": (node, out) =>
    out.call(node, out.name(node, "include"), [{ value: out.code(node.first) }]),
  array_creation_expression(node, out) {
    const items = itemsOf(node, out);
    return { is: items.some(({ name }) => name !== undefined) ? "table" : "list", items };
  },
  "function_definition method_declaration anonymous_function arrow_function": functionOf,
  "class_declaration anonymous_class interface_declaration trait_declaration enum_declaration": classOf,
  property_declaration: propertiesOf,
  "const_element enum_case": (node, out) => {
    const [name, value] = node.children.filter(({ field }) => field !== "attributes");
    return out.assign(out.code(name), value && out.code(value));
  },
  assignment_expression: assignmentOf,
  augmented_assignment_expression(node, out) {
    const [target, value] = [out.code(node.get("left")), out.code(node.get("right"))];
    if (node.get("operator")?.text === "??=") return out.assign(target, value);
    return out.assign(target, { is: "join", parts: [target, value] });
  },
  foreach_statement: loopOf,
};
