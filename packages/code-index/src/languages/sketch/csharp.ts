import type { SyntaxNode } from "../syntax/node.ts";
import type { Assign, ClassCode, Code, FunctionCode, Item, Mark, Parameter, TypeName } from "./code.ts";
import { assignment, conditional, keywordMark, primaryConstructor, summaryAbove, unescaped } from "./declared.ts";
import { common, literal, type Sketcher, type SketchRules, template } from "./sketcher.ts";

function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node || node.type === "implicit_type") return undefined;
  const line = out.line(node);
  if (node.type === "primary_constructor_base_type") return typeOf(node.first, out);
  if (node.text === "byte[]") return { name: "bytes", line };
  if (node.type === "array_type") return { name: "list", args: typesOf([node.first], out), line };
  if (node.type === "nullable_type") return { name: "", line, ...typeOf(node.first, out), isOptional: true };
  const args = (node.type === "qualified_name" ? node.last : node)?.find("type_argument_list");
  return { name: node.before(args), args: args && typesOf(args.children, out), line };
}

const typesOf = (nodes: (SyntaxNode | undefined)[], out: Sketcher): TypeName[] =>
  nodes.flatMap((node) => typeOf(node, out) ?? []);

/** `name: value`, and `Name = value` in an attribute or an initialiser. */
function itemOf(node: SyntaxNode, out: Sketcher): Item {
  const isArgument = node.type.endsWith("argument");
  const value = isArgument ? node.last : node;
  if (value?.type === "assignment_expression")
    return { name: value.get("left")?.text, value: out.code(value.get("right")) };
  return { name: isArgument && node.children.length > 1 ? node.first?.text : undefined, value: out.code(value) };
}

const itemsOf = (list: SyntaxNode | undefined, out: Sketcher) => list?.children.map((one) => itemOf(one, out)) ?? [];

function callOf(node: SyntaxNode, callee: SyntaxNode | undefined, args: Item[], out: Sketcher): Mark {
  const generic = (callee?.get("name") ?? callee)?.find("type_argument_list");
  return { ...out.call(node, out.code(callee), args), typeArguments: generic && typesOf(generic.children, out) };
}

function marksOf(node: SyntaxNode, out: Sketcher): Mark[] {
  const attributes = node.findAll("attribute_list").flatMap((list) => list.findAll("attribute"));
  return attributes.map((one) => callOf(one, one.get("name"), itemsOf(one.find("attribute_argument_list"), out), out));
}

const keywordsOf = (node: SyntaxNode) => node.findAll("modifier").map(({ text }) => text);

function parametersOf(list: SyntaxNode | undefined, out: Sketcher): Parameter[] {
  if (list?.type === "implicit_parameter") return [{ name: list.text }];
  const parameters = (list?.findAll("parameter") ?? []).map((node): Parameter => {
    const fallback = node.after(node.get("name"));
    return {
      name: node.get("name")?.text ?? "",
      type: typeOf(node.get("type"), out),
      fallback: fallback && out.code(fallback),
      marks: marksOf(node, out),
      ...(keywordsOf(node).includes("this") && { isReceiver: true }),
    };
  });
  // The parts of a `params` parameter lie in the list itself.
  const rest = list?.get("name");
  return rest ? [...parameters, { name: rest.text, rest: "list" }] : parameters;
}

function bodyOf(body: SyntaxNode | undefined, out: Sketcher): Code[] {
  return !body || body.type === "block" ? out.all(body?.children) : [{ is: "return", value: out.code(body) }];
}

function baseCallIn(node: SyntaxNode | undefined, out: Sketcher): Code[] {
  const args = node?.find("argument_list");
  if (!node || !args || /^:\s*this\b/.test(node.text)) return [];
  return [out.call(node, out.name(node, "super"), itemsOf(args, out))];
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const name = node.get("name");
  return {
    is: "function",
    ...(node.type === "constructor_declaration" ? { isConstructor: true } : { name: name?.text }),
    parameters: parametersOf(node.get("parameters"), out),
    returns: typeOf(node.get("returns") ?? node.get("type"), out),
    marks: marksOf(node, out),
    keywords: keywordsOf(node),
    doc: name && summaryAbove(node, out),
    body: [...baseCallIn(node.find("constructor_initializer"), out), ...bodyOf(node.get("body"), out)],
    ...out.span(node, name),
  };
}

function kindOf(node: SyntaxNode): ClassCode["kind"] {
  if (node.type === "enum_declaration") return "enum";
  if (node.type === "interface_declaration") return "interface";
  return keywordsOf(node).includes("abstract") ? "abstract" : undefined;
}

function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const bases = node.find("base_list");
  const members = out.all(node.get("body")?.children);
  const head = node.find("parameter_list");
  if (head) {
    const parameters = parametersOf(head, out).map((one): Parameter => ({ ...one, isField: true }));
    members.unshift(primaryConstructor(head, parameters, baseCallIn(bases, out), out));
  }
  return {
    is: "class",
    name: node.get("name")?.text ?? "",
    kind: kindOf(node),
    typeParameters: node.find("type_parameter_list")?.children.map((one) => one.get("name")?.text ?? ""),
    bases: typesOf(bases?.children.filter(({ type }) => type !== "argument_list") ?? [], out),
    marks: marksOf(node, out),
    keywords: keywordsOf(node),
    doc: summaryAbove(node, out),
    members,
    ...out.span(node, node.get("name")),
  };
}

function aboutMember(node: SyntaxNode, out: Sketcher): Partial<Assign> {
  const keywords = keywordsOf(node).map((one) => (one === "const" ? "static" : one));
  if (!keywords.includes("public")) keywords.push("unsent");
  const marks = [...marksOf(node, out), ...keywords.map((one) => keywordMark(one, node, out))];
  return { marks, doc: summaryAbove(node, out) };
}

function variablesOf(node: SyntaxNode, out: Sketcher): Code {
  const about = node.parent?.type === "field_declaration" ? aboutMember(node.parent, out) : {};
  const type = typeOf(node.get("type"), out);
  const parts = node.findAll("variable_declarator").map((one) => {
    const value = one.after(one.first);
    return out.assign(out.code(one.get("name")), value && out.code(value), { ...about, type, declares: true });
  });
  return { is: "group", parts };
}

/** A getter that only returns something counts as the property's value. */
function propertyOf(node: SyntaxNode, out: Sketcher): Code {
  const getter = node.get("accessors")?.children.find((one) => one.get("name")?.text === "get");
  const [only, another] = bodyOf(node.get("value") ?? getter?.get("body"), out);
  const value = only?.is === "return" && !another ? only.value : undefined;
  const type = typeOf(node.get("type"), out);
  return out.assign(out.code(node.get("name")), value, { ...aboutMember(node, out), type, declares: true });
}

/** `new(…)` makes the type of the variable or property that it is the first value of. */
function creationOf(node: SyntaxNode, out: Sketcher): Code {
  const holder = node.parent?.type === "variable_declarator" ? node.parent.parent : node.parent;
  const isDeclared = /^(?:variable|property)_declaration$/.test(holder?.type ?? "");
  const type = node.get("type") ?? (isDeclared ? holder?.get("type") : undefined);
  const args = [...itemsOf(node.find("argument_list"), out), ...itemsOf(node.find("initializer_expression"), out)];
  return type ? callOf(node, type, args, out) : out.call(node, out.name(node, "new"), args);
}

/** The names and values of `new { a = 1, b }` are all children of one node. */
function anonymousObjectOf(node: SyntaxNode, out: Sketcher): Code {
  const items = node.children.flatMap((one, at): Item[] => {
    const before = node.children[at - 1];
    const isAssigned = (name: SyntaxNode) => /^\s*=/.test(node.source.slice(name.end, name.end + 40));
    if (isAssigned(one)) return [];
    return [{ name: before && isAssigned(before) ? before.text : one.text, value: out.code(one) }];
  });
  return { is: "table", items };
}

function textOfPart(part: SyntaxNode): string | undefined {
  if (part.type === "interpolation") return undefined;
  if (part.type === "string_content") return part.text.replace(/([{}])\1/g, "$1");
  return /_content$|^escape_sequence$/.test(part.type) ? unescaped(part) : "";
}

export const csharp: SketchRules = {
  "identifier predefined_type": common.name,
  this: common.self,
  base: (node, out) => out.name(node, "super"),
  "integer_literal real_literal": common.number,
  boolean_literal: common.boolean,
  null_literal: common.null,
  "string_literal raw_string_literal interpolated_string_expression": (node, out) =>
    template(node.children, out, textOfPart),
  "verbatim_string_literal character_literal": (node) => literal(node.text.replace(/^@?["']|["']$/g, "")),
  interpolation: (node, out) => out.code(node.children.find(({ type }) => type !== "interpolation_brace")),
  "parenthesized_expression await_expression postfix_unary_expression arrow_expression_clause": common.first,
  "generic_name nullable_type typeof_expression as_expression argument expression_element collection_element":
    common.first,
  "cast_expression array_creation_expression implicit_array_creation_expression": common.last,
  "using_directive file_scoped_namespace_declaration attribute_list modifier": common.nothing,
  namespace_declaration: (node, out) => out.code(node.get("body")),
  "if_statement switch_statement catch_clause": common.branch,
  "initializer_expression collection_expression element_binding_expression": common.list,
  return_statement: common.return,
  binary_expression: common.binary,
  conditional_expression: conditional,
  switch_expression: (node, out) => ({
    is: "either",
    options: node.findAll("switch_expression_arm").map((arm) => out.code(arm.last)),
  }),
  assignment_expression: assignment,
  "member_access_expression qualified_name conditional_access_expression"(node, out) {
    if (/^[sS]tring\.Empty$/.test(node.text)) return literal("");
    const name = node.get("name") ?? node.last?.get("name");
    return out.member(out.code(node.first), name?.type === "generic_name" ? name.first : name);
  },
  element_access_expression: (node, out) => out.element(out.code(node.first), node.get("subscript")?.first),
  invocation_expression(node, out) {
    const args = node.get("arguments");
    if (node.first?.text === "nameof") return literal(args?.first?.text.split(".").at(-1) ?? "");
    return callOf(node, node.get("function"), itemsOf(args, out), out);
  },
  "object_creation_expression implicit_object_creation_expression": creationOf,
  anonymous_object_creation_expression: anonymousObjectOf,
  "method_declaration constructor_declaration local_function_statement lambda_expression": functionOf,
  "class_declaration interface_declaration enum_declaration record_declaration struct_declaration": classOf,
  variable_declaration: variablesOf,
  property_declaration: propertyOf,
  enum_member_declaration: (node, out) => out.assign(out.code(node.get("name")), undefined),
  foreach_statement: (node, out) => ({
    is: "each",
    names: node.get("left")?.text.match(/\w+/g) ?? [],
    of: out.code(node.get("right")),
    body: out.all([node.get("body")]),
  }),
};
