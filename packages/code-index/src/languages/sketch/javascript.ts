import type { SyntaxNode } from "../syntax/node.ts";
import type { ClassCode, Code, FunctionCode, Item, Mark, Parameter } from "./code.ts";
import { common, literal, NOTHING, type Sketcher, type SketchRules, template } from "./sketcher.ts";
import { fieldsIn, typeOf } from "./typescript-types.ts";

const text = (node: SyntaxNode, out: Sketcher) =>
  template(node.children, out, (part) => {
    if (part.type === "template_substitution") return undefined;
    return part.type === "escape_sequence" ? part.text.slice(1) : part.text;
  });

const keyOf = (node: SyntaxNode | undefined) => node?.text.replace(/^["'`]|["'`]$/g, "");

function itemOf(node: SyntaxNode, out: Sketcher): Item {
  if (node.type === "spread_element") return { value: out.code(node.first), isSpread: true };
  if (node.type === "pair") return { name: keyOf(node.get("key")), value: out.code(node.get("value")) };
  if (node.type === "shorthand_property_identifier") return { name: node.text, value: out.name(node) };
  return { name: node.type === "method_definition" ? keyOf(node.get("name")) : undefined, value: out.code(node) };
}

const itemsOf = (node: SyntaxNode | undefined, out: Sketcher) =>
  node?.children.map((child) => itemOf(child, out)) ?? [];

/** A decorator stands in what it decorates, in the export around that, or before it in a class's body. */
function marksOf(node: SyntaxNode, out: Sketcher): Mark[] {
  const siblings = node.parent?.children ?? [];
  const before = siblings.slice(0, siblings.indexOf(node));
  const leading = before.slice(before.findLastIndex(({ type }) => type !== "decorator") + 1);
  return [...leading, ...node.findAll("decorator")].map((one) => out.mark(one, out.code(one.first)));
}

/** One assignment for each name in a pattern such as `{ a, b: [c] }`. */
function bindings(pattern: SyntaxNode | undefined, value: Code, out: Sketcher): Code[] {
  switch (pattern?.type) {
    case "identifier":
      return [out.assign(out.name(pattern), value, { declares: true })];
    case "shorthand_property_identifier_pattern":
      return [out.assign(out.name(pattern), out.member(value, pattern), { declares: true })];
    case "pair_pattern":
      return bindings(pattern.get("value"), out.member(value, pattern.get("key"), keyOf(pattern.get("key"))), out);
    case "object_assignment_pattern":
    case "assignment_pattern": {
      const [binding] = bindings(pattern.get("left"), value, out);
      if (binding?.is !== "assign" || !binding.value) return [];
      return [{ ...binding, value: { is: "either", options: [binding.value, out.code(pattern.get("right"))] } }];
    }
    case "rest_pattern":
      return bindings(pattern.first, value, out);
    case "object_pattern":
      return pattern.children.flatMap((child) => bindings(child, value, out));
    case "array_pattern":
      return pattern.children.flatMap((child, at) => bindings(child, out.member(value, child, String(at)), out));
    default:
      return [];
  }
}

/** A pattern is given a name that no code can have, and is taken apart from there. */
function unpacked(pattern: SyntaxNode, out: Sketcher): { name: string; parts: Code[] } {
  const name = `#${pattern.start}`;
  return { name, parts: bindings(pattern, out.name(pattern, name), out) };
}

function parameterOf(node: SyntaxNode, body: Code[], out: Sketcher): Parameter {
  const isPlain = node.type === "assignment_pattern";
  const pattern = node.get(isPlain ? "left" : "pattern") ?? node;
  const fallback = node.get(isPlain ? "right" : "value");
  const type = typeOf(node.get("type"), out);
  const parameter: Parameter = {
    name: pattern.text.replace("...", ""),
    type: type && node.type === "optional_parameter" ? { ...type, isOptional: true } : type,
    fallback: fallback && out.code(fallback),
    marks: marksOf(node, out),
  };
  if (pattern.type === "rest_pattern") parameter.rest = "list";
  if (/\b(?:private|public|protected|readonly)\b/.test(node.before(pattern))) parameter.isField = true;
  if (pattern.type !== "object_pattern" && pattern.type !== "array_pattern") return parameter;
  const { name, parts } = unpacked(pattern, out);
  body.push(...parts);
  return { ...parameter, name };
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const [name, block, single] = [node.get("name"), node.get("body"), node.get("parameter")];
  const body: Code[] = [];
  const parameters = (single ? [single] : (node.get("parameters")?.children ?? [])).map((one) =>
    parameterOf(one, body, out),
  );
  if (block?.type === "statement_block") body.push(...out.all(block.children));
  else if (block) body.push({ is: "return", value: out.code(block) });
  const marks = marksOf(node, out);
  return {
    is: "function",
    name: keyOf(name),
    parameters,
    returns: typeOf(node.get("return_type"), out),
    marks,
    doc: out.doc(node),
    body,
    ...(name?.text === "constructor" && { isConstructor: true }),
    ...(/\bget\s+$/.test(node.before(name)) && { isGetter: true }),
    ...out.span(node, name),
  };
}

function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const heritage = node.find("class_heritage") ?? node.find("extends_type_clause");
  const clause = heritage?.find("extends_clause") ?? heritage;
  const written = node.type === "interface_declaration" ? (clause?.children ?? []) : [clause?.first];
  const args = clause?.get("type_arguments")?.children.flatMap((one) => typeOf(one, out) ?? []);
  const made = clause?.first?.type === "call_expression" ? out.code(clause.first) : undefined;
  const more = { ...(args && { args }), ...(made?.is === "call" && { madeBy: made }) };
  const body = node.get("body");
  return {
    is: "class",
    name: node.get("name")?.text ?? "default",
    typeParameters: node.get("type_parameters")?.children.map((one) => one.first?.text ?? ""),
    bases: written.flatMap((base) => typeOf(base, out) ?? []).map((base) => ({ ...base, ...more })),
    marks: marksOf(node, out),
    doc: out.doc(node),
    members: node.type === "interface_declaration" ? fieldsIn(body, out) : out.all(body?.children),
    ...out.span(node, node.get("name")),
  };
}

function callOf(node: SyntaxNode, out: Sketcher): Code {
  const list = node.get("arguments");
  const args = list?.type === "arguments" ? itemsOf(list, out) : out.all([list]).map((value) => ({ value }));
  const typeArguments = node.get("type_arguments")?.children.flatMap((one) => typeOf(one, out) ?? []);
  return { ...out.call(node, out.code(node.get("function") ?? node.get("constructor")), args), typeArguments };
}

function declaratorOf(node: SyntaxNode, out: Sketcher): Code {
  const [name, given] = [node.get("name") ?? node.get("property"), node.get("value")];
  if (!name) return NOTHING;
  const value = given && out.code(given);
  if (name.type === "object_pattern" || name.type === "array_pattern") {
    const whole = unpacked(name, out);
    return { is: "group", parts: [out.assign(out.name(name, whole.name), value, { declares: true }), ...whole.parts] };
  }
  const doc = out.doc(node.type === "variable_declarator" ? (node.parent ?? node) : node);
  const type = typeOf(node.get("type"), out);
  const isOptional = node.source[name.end] === "?";
  const named = value?.is === "function" ? { ...value, name: name.text, doc, line: out.line(name) } : value;
  const more = { type: type && isOptional ? { ...type, isOptional } : type, marks: marksOf(node, out), doc };
  return out.assign(out.name(name), named, { ...more, declares: true });
}

/** `module.exports` and `export default` both set the name `default`, and `exports.a` sets `a`. */
function assignmentOf(node: SyntaxNode, out: Sketcher): Code {
  const left = node.get("left");
  const [, exported = left?.text === "module.exports" ? "default" : undefined] =
    /^(?:module\.)?exports\.(\w+)$/.exec(left?.text ?? "") ?? [];
  const target = exported && left ? out.name(left, exported) : out.code(left);
  const value = out.code(node.get("right"));
  return out.assign(
    target,
    value.is === "function" && exported ? { ...value, name: exported, doc: out.doc(node) } : value,
  );
}

export const javascript: SketchRules = {
  "identifier shorthand_property_identifier": common.name,
  "this super": (node, out) => out.name(node),
  number: common.number,
  "true false": common.boolean,
  "null undefined": common.null,
  regex: (node) => literal(node.get("pattern")?.text ?? "", "pattern"),
  "string template_string": text,
  "template_substitution parenthesized_expression await_expression as_expression satisfies_expression non_null_expression":
    common.first,
  "decorator import_statement type_annotation ambient_declaration": common.nothing,
  "if_statement switch_statement catch_clause": common.branch,
  return_statement: common.return,
  binary_expression: common.binary,
  ternary_expression: (node, out) => ({
    is: "either",
    options: [out.code(node.get("consequence")), out.code(node.get("alternative"))],
  }),
  member_expression: (node, out) => out.member(out.code(node.get("object")), node.get("property")),
  subscript_expression: (node, out) => out.element(out.code(node.get("object")), node.get("index")),
  import: (node, out) => out.name(node, "require"),
  "call_expression new_expression": callOf,
  array: (node, out) => ({ is: "list", items: itemsOf(node, out) }),
  object: (node, out) => ({ is: "table", items: itemsOf(node, out) }),
  "function_declaration generator_function_declaration function_expression arrow_function method_definition":
    functionOf,
  "class_declaration abstract_class_declaration class interface_declaration": classOf,
  "variable_declarator public_field_definition field_definition": declaratorOf,
  assignment_expression: assignmentOf,
  augmented_assignment_expression(node, out) {
    const target = out.code(node.get("left"));
    return out.assign(target, { is: "join", parts: [target, out.code(node.get("right"))] });
  },
  for_in_statement(node, out) {
    const left = node.get("left");
    const { name, parts } =
      left && left.type !== "identifier" ? unpacked(left, out) : { name: left?.text ?? "", parts: [] };
    return {
      is: "each",
      names: [name],
      of: out.code(node.get("right")),
      body: [...parts, ...out.all([node.get("body")])],
    };
  },
  export_statement(node, out) {
    const [value, declaration] = [node.get("value"), node.get("declaration")];
    if (value) return out.assign(out.name(node, "default"), out.code(value), { declares: true });
    const code = out.code(declaration);
    return code.is === "function" || code.is === "class" ? { ...code, doc: code.doc ?? out.doc(node) } : code;
  },
  enum_declaration: (node, out) => ({
    ...classOf(node, out),
    kind: "enum",
    members: (node.get("body")?.children ?? []).map((one) =>
      out.assign(out.name(one.get("name") ?? one), one.get("value") && out.code(one.get("value"))),
    ),
  }),
  type_alias_declaration: (node, out) => ({ ...classOf(node, out), alias: typeOf(node.get("value"), out) }),
};
