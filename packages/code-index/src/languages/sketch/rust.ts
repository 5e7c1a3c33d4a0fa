import type { SyntaxNode } from "../syntax/node.ts";
import { type Code, dottedName, type FunctionCode, type Item, type Parameter } from "./code.ts";
import { attributesOf, macroOf, marksOf } from "./rust-tokens.ts";
import { classOf, docOf, selfTypeAt, typeOf } from "./rust-types.ts";
import { common, literal, NOTHING, type Sketcher, type SketchRules, template } from "./sketcher.ts";

/** These wrap a value, or take it out again, and leave it what it is. */
const WRAPS = /^(?:Ok|Some|(?:Box|Arc|Rc)\.new|String\.from)$/;
const UNWRAPS = /^(?:expect|as_ref|context|map_err|iter|into_iter)$/;

/** One assignment for each name in a pattern such as `(a, Some(b))`. */
function bindings(pattern: SyntaxNode | undefined, value: Code, out: Sketcher): Code[] {
  if (!pattern || pattern.field === "type") return [];
  if (pattern.type === "identifier" || pattern.type === "shorthand_field_identifier")
    return [out.assign(out.name(pattern), value, { declares: true })];
  if (pattern.type === "tuple_pattern")
    return pattern.children.flatMap((child, at) => bindings(child, out.member(value, child, String(at)), out));
  const keeps = /^(?:mut|ref|reference)_pattern$/.test(pattern.type) || WRAPS.test(pattern.get("type")?.text ?? "");
  return pattern.children.flatMap((child) => bindings(child, keeps ? value : NOTHING, out));
}

/** A pattern is given a name that no code can have, and is taken apart from there. */
function unpacked(pattern: SyntaxNode, out: Sketcher): { name: string; parts: Code[] } {
  if (pattern.type === "identifier") return { name: pattern.text, parts: [] };
  const name = `#${pattern.start}`;
  return { name, parts: bindings(pattern, out.name(pattern, name), out) };
}

function declarationOf(node: SyntaxNode, out: Sketcher): Code {
  const [pattern = node, given] = [node.get("pattern") ?? node.get("name"), node.get("value")];
  const { name, parts } = unpacked(pattern, out);
  const type = typeOf(node.get("type"), out);
  const whole = out.assign(out.name(pattern, name), given && out.code(given), { type, declares: true });
  return { is: "group", parts: [whole, ...parts] };
}

/** A block's statements, and the expression at its end that gives its value. */
function contentOf(block: SyntaxNode, out: Sketcher): { statements: Code[]; value?: Code } {
  const { children, last } = block;
  const hasValue = last && !last.text.endsWith(";") && !last.type.endsWith("_item");
  if (!hasValue) return { statements: out.all(children) };
  const value = out.code(last.type === "expression_statement" ? last.first : last);
  return { statements: out.all(children.slice(0, -1)), value };
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const [name, given] = [node.get("name"), node.get("body")];
  const body: Code[] = [];
  const parameters: Parameter[] = [];
  for (const one of node.get("parameters")?.children ?? []) {
    if (one.type === "self_parameter" || one.type === "attribute_item") continue;
    const { name: own, parts } = unpacked(one.get("pattern") ?? one, out);
    parameters.push({ name: own, type: typeOf(one.get("type"), out) });
    body.push(...parts);
  }
  const content = given?.type === "block" ? contentOf(given, out) : { statements: [], value: given && out.code(given) };
  body.push(...content.statements);
  if (content.value) body.push({ is: "return", value: content.value });
  const isMethod = node.parent?.parent?.type === "impl_item";
  return {
    is: "function",
    name: name?.text,
    parameters,
    owner: isMethod ? typeOf(selfTypeAt(node), out) : undefined,
    returns: typeOf(node.get("return_type"), out),
    marks: marksOf(node, out),
    doc: name && docOf(node, out),
    body,
    ...out.span(node, name),
  };
}

function callOf(node: SyntaxNode, out: Sketcher): Code {
  const callee = out.code(node.get("function"));
  const given = node.get("arguments")?.children.filter(({ type }) => type !== "attribute_item") ?? [];
  const args = given.map((one) => ({ value: out.code(one) }));
  const name = dottedName(callee) ?? "";
  if (args[0] && WRAPS.test(name)) return args[0].value;
  if (name === "Err") return literal("", "null");
  if (name === "Vec.new") return { is: "list", items: [] };
  if (callee.is === "member" && UNWRAPS.test(callee.name)) return callee.of;
  return out.call(node, callee, args);
}

/** An `if` or a `match` is a branch where it stands as a statement, and elsewhere has the value of any of its arms. */
function choiceOf(node: SyntaxNode, subject: SyntaxNode | undefined, arms: SyntaxNode[], out: Sketcher): Code {
  const isStatement = node.parent?.type === "expression_statement" && node.parent.parent?.last !== node.parent;
  if (isStatement) {
    const statements = arms.flatMap((arm) => (arm.type === "block" ? arm.children : arm));
    return { is: "group", parts: out.all([subject, ...statements]), isBranch: true };
  }
  const value: Code = { is: "either", options: arms.map((arm) => out.code(arm)) };
  return { is: "group", parts: [...out.all([subject]), value], isBlock: true };
}

function fieldOf(node: SyntaxNode, out: Sketcher): Item {
  if (node.type === "base_field_initializer") return { value: out.code(node.first), isSpread: true };
  return { name: (node.get("field") ?? node).text, value: out.code(node.get("value") ?? node.last) };
}

function nameOf(node: SyntaxNode, out: Sketcher): Code {
  if (node.text === "None") return literal("", "null");
  return out.name((node.text === "Self" && selfTypeAt(node)) || node);
}

export const rust: SketchRules = {
  "identifier type_identifier crate": nameOf,
  self: (node, out) => out.name(node, node.field === "path" ? "self" : "this"),
  super: (node, out) => out.name(node, "#super"),
  "integer_literal float_literal": common.number,
  boolean_literal: common.boolean,
  "string_literal raw_string_literal char_literal": (node, out) =>
    node.type === "char_literal"
      ? literal(node.text.slice(1, -1))
      : template(node.children, out, (part) => (part.type === "escape_sequence" ? part.text.slice(1) : part.text)),
  "parenthesized_expression try_expression await_expression type_cast_expression generic_function generic_type":
    common.first,
  "reference_expression unary_expression async_block unsafe_block else_clause": common.last,
  "use_declaration attribute_item inner_attribute_item macro_definition trait_item": common.nothing,
  impl_item: (node, out) => ({ is: "group", parts: out.all(node.get("body")?.findAll("function_item")) }),
  mod_item: (node, out) => ({
    is: "group",
    parts: out.all(node.get("body")?.children),
    namespace: attributesOf(node).some(({ text }) => /^#\[cfg\((?:all\()?test\b/.test(text)) ? "test" : "product",
  }),
  block(node, out) {
    const { statements, value = NOTHING } = contentOf(node, out);
    return { is: "group", parts: [...statements, value], isBlock: true };
  },
  if_expression: (node, out) =>
    choiceOf(
      node,
      node.get("condition"),
      [...node.all("consequence"), ...(node.get("alternative")?.children ?? [])],
      out,
    ),
  match_expression: (node, out) =>
    choiceOf(node, node.get("value"), node.get("body")?.children.flatMap((arm) => arm.all("value")) ?? [], out),
  for_expression(node, out) {
    const { name, parts } = unpacked(node.get("pattern") ?? node, out);
    const body = [...parts, ...out.all(node.get("body")?.children)];
    return { is: "each", names: [name], of: out.code(node.get("value")), body };
  },
  return_expression: common.return,
  binary_expression: common.binary,
  "array_expression tuple_expression": common.list,
  field_expression: (node, out) => out.member(out.code(node.get("value")), node.get("field")),
  scoped_identifier: (node, out) => out.member(out.code(node.get("path")), node.get("name")),
  call_expression: callOf,
  macro_invocation: (node, out) => macroOf(node.last ?? node, out.code(node.get("macro")), out),
  struct_expression: (node, out) => ({
    is: "table",
    items: node.get("body")?.children.map((one) => fieldOf(one, out)) ?? [],
    type: typeOf(node.get("name"), out),
    isStruct: true,
  }),
  "function_item closure_expression": functionOf,
  "struct_item enum_item type_item": classOf,
  "let_declaration let_condition const_item static_item": declarationOf,
  assignment_expression: (node, out) => out.assign(out.code(node.get("left")), out.code(node.get("right"))),
  compound_assignment_expr(node, out) {
    const target = out.code(node.get("left"));
    return out.assign(target, { is: "join", parts: [target, out.code(node.get("right"))] });
  },
};
