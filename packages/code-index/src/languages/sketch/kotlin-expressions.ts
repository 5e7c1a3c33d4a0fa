import { namesInTemplate } from "../grammars/kotlin-syntax.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Code, Item, TypeName } from "./code.ts";
import { assignment, unescaped } from "./declared.ts";
import { common, literal, NOTHING, type Sketcher, type SketchRules } from "./sketcher.ts";

const MAKES_LIST = /^(?:listOf|arrayOf|setOf|mutableListOf)$/;

export const typeNodeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.children.find(({ type }) => type.endsWith("_type"));

export function typeOf(node: SyntaxNode | undefined, out: Sketcher): TypeName | undefined {
  if (!node) return undefined;
  const line = out.line(node);
  if (node.type === "nullable_type") return { name: "", line, ...typeOf(typeNodeIn(node), out), isOptional: true };
  if (node.type === "function_type") return { name: "Function", line };
  const args = node.find("type_arguments");
  return { name: node.before(args), args: args && typeArgumentsOf(args, out), line };
}

const typeArgumentsOf = (list: SyntaxNode, out: Sketcher): TypeName[] =>
  list.children.flatMap((one) => typeOf(typeNodeIn(one), out) ?? []);

export function itemsOf(node: SyntaxNode, out: Sketcher): Item[] {
  return (node.find("value_arguments")?.children ?? []).map((one) => ({
    name: one.children.length > 1 ? one.first?.text : undefined,
    value: out.code(one.last),
    ...(one.last?.type === "spread_expression" && { isSpread: true }),
  }));
}

/** The grammar takes `$name` for text, in two parts. */
function stringOf(node: SyntaxNode, out: Sketcher): Code {
  const parts: Code[] = [];
  const names = namesInTemplate(node);
  for (const part of node.children) {
    const name = part.type === "string_content" ? names.find(({ start }) => start === part.start) : undefined;
    if (part.type === "interpolation") parts.push(out.code(part.first));
    else if (name) parts.push(out.name(name), literal(node.source.slice(name.end, part.end)));
    else if (part.text !== "$" || !names.some(({ start }) => start === part.end)) parts.push(literal(unescaped(part)));
  }
  const texts = parts.flatMap((part) => (part.is === "literal" ? part.text : []));
  return texts.length === parts.length ? literal(texts.join("")) : { is: "join", parts };
}

/** A parameter such as `build: Route.() -> Unit` runs on the object that is current where it is called. */
function isBlockWithReceiver(name: SyntaxNode): boolean {
  let around = name.parent;
  while (around && around.type !== "function_declaration") around = around.parent;
  const parameter = around?.find("function_value_parameters")?.children.find((one) => one.first?.text === name.text);
  return parameter?.find("function_type")?.first?.type === "user_type";
}

function callOf(node: SyntaxNode, out: Sketcher): Code {
  const { first } = node;
  const blocks = node.findAll("annotated_lambda").map((one) => ({ value: out.code(one.last) }));
  const args = [...itemsOf(node, out), ...blocks];
  const isName = first?.type === "identifier";
  if (isName && MAKES_LIST.test(first.text)) return { is: "list", items: args };
  const callee = isName && isBlockWithReceiver(first) ? out.member(out.name(first, "this"), first) : out.code(first);
  // `route("/a") { … }` is read as a call of a call.
  if (callee.is === "call" && !node.find("value_arguments"))
    return { ...callee, args: [...callee.args, ...args], end: out.span(node).end };
  const types = node.find("type_arguments");
  return { ...out.call(node, callee, args), typeArguments: types && typeArgumentsOf(types, out) };
}

/** `get<Article> { … }` and `make<Cart>(1)` are read as two comparisons. */
function binaryOf(node: SyntaxNode, out: Sketcher): Code {
  const left = node.get("left");
  const type = left?.get("right");
  const isGeneric = left?.get("operator")?.text === "<" && node.get("operator")?.text === ">";
  if (!isGeneric || !type) return common.binary(node, out);
  const right = node.get("right");
  const given = right?.type === "call_expression" ? [right.first, right.find("annotated_lambda")?.last] : [right];
  const args = given.flatMap((one) => (one ? { value: out.code(one) } : []));
  const typeArguments = [{ name: type.text, line: out.line(type) }];
  return { ...out.call(node, out.code(left.get("left")), args), typeArguments };
}

function lambdaOf(node: SyntaxNode, out: Sketcher): Code {
  const list = node.find("lambda_parameters");
  const parameters = list?.children.map((one) => ({ name: one.first?.text ?? "", type: typeOf(typeNodeIn(one), out) }));
  const body = out.all(node.children.filter((one) => one !== list));
  const last = body.pop();
  if (last) body.push(last.is === "return" || last.is === "assign" ? last : { is: "return", value: last });
  return { is: "function", parameters: parameters ?? [{ name: "it" }], body, ...out.span(node) };
}

/** `if` and `when` are statements in a block, and values anywhere else. */
function choiceOf(node: SyntaxNode, out: Sketcher): Code {
  if (/^(?:block|lambda_literal)$/.test(node.parent?.type ?? "")) return common.branch(node, out);
  const isIf = node.type === "if_expression";
  const options = isIf ? node.children.slice(1) : node.findAll("when_entry").map(({ last }) => last);
  return { is: "either", options: options.map((one) => out.code(one)) };
}

export const kotlinExpressions: SketchRules = {
  identifier(node, out) {
    if (node.text === "null") return common.null();
    return /^(?:true|false)$/.test(node.text) ? common.boolean(node) : out.name(node);
  },
  this_expression: common.self,
  super_expression: (node, out) => out.name(node, "super"),
  "number_literal float_literal": common.number,
  "string_literal multiline_string_literal": stringOf,
  "parenthesized_expression spread_expression as_expression": common.first,
  "annotated_expression labeled_expression": common.last,
  unary_expression: (node, out) => out.code(node.get("argument")),
  collection_literal: common.list,
  catch_block: common.branch,
  "if_expression when_expression": choiceOf,
  return_expression: (node, out) => ({ is: "return", value: node.last?.field ? NOTHING : out.code(node.last) }),
  binary_expression: binaryOf,
  assignment,
  "navigation_expression callable_reference user_type"(node, out) {
    if (node.last?.text === "java" && node.first?.last?.text === "class") return out.code(node.first);
    const [first, ...rest] = node.children.filter(({ type }) => type !== "type_arguments");
    const names = rest.filter(({ text }) => text !== "class");
    return names.reduce((of: Code, name) => out.member(of, name), out.code(first));
  },
  index_expression: (node, out) => out.element(out.code(node.first), node.last),
  infix_expression: (node, out) =>
    out.call(node, out.member(out.code(node.first), node.children[1]), [{ value: out.code(node.last) }]),
  call_expression: callOf,
  lambda_literal: lambdaOf,
  for_statement(node, out) {
    const [names, of, body] = node.children;
    return { is: "each", names: names?.text.match(/\w+/g) ?? [], of: out.code(of), body: out.all([body]) };
  },
};
