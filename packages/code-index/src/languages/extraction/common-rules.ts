import { applied, BUILT_IN, COLLECTION, ELEMENT, either, NOTHING, step, UNKNOWN } from "../expressions.ts";
import type { CodeSymbol, Expression } from "../facts.ts";
import type { Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Collector } from "./collector.ts";

export const skip: Rule = () => UNKNOWN;
export const nothing: Rule = () => NOTHING;
export const name: Rule = (node, out) => out.name(node);
export const self: Rule = (_node, out) => out.unnamed(out.self);

export const builtIn: Rule = (node, out) => {
  out.visitExcept(node);
  return out.unnamed(BUILT_IN);
};

/** A node that has the value of its first child, such as parentheses. */
export const firstChild: Rule = (node, out) => out.visitEach(node.children)[0];
export const lastChild: Rule = (node, out) => out.visitEach(node.children).at(-1);
export const anyChild: Rule = (node, out) => out.unnamed(either(...out.visitEach(node.children)));

export const scope: Rule = (node, out) => out.locals.scope(() => out.visitExcept(node));
export const returns: Rule = (node, out) => out.returns(node.first ? out.visit(node.first) : NOTHING);

export const listLiteral: Rule = (node, out) => out.unnamed(step(out.visitEach(node.children)[0] ?? "", COLLECTION));

/** A node that has the value of one field. */
export const field =
  (field: string): Rule =>
  (node, out) => {
    out.visitExcept(node, field);
    return out.visit(node.get(field));
  };

export const memberAccess =
  (object: string, member: string): Rule =>
  (node, out) =>
    out.member(out.visit(node.get(object)), node.get(member));

export const elementOf =
  (field: string): Rule =>
  (node, out) => {
    out.visitExcept(node, field);
    return out.unnamed(step(out.visit(node.get(field)), ELEMENT));
  };

export const collectionOf =
  (field: string): Rule =>
  (node, out) => {
    out.visitExcept(node, field);
    return out.unnamed(step(out.visit(node.get(field)), COLLECTION));
  };

export const conditional: Rule = (node, out) => {
  out.visit(node.get("condition"));
  return out.unnamed(either(out.visit(node.get("consequence")), out.visit(node.get("alternative"))));
};

/** The arguments are read first, so that the type's own name is the reference that `Collector.as` sees. */
export function generic(out: Collector, type: () => Expression, list?: { children: SyntaxNode[] }): Expression {
  const typeArguments = out.visitEach(list?.children);
  return applied(type(), typeArguments);
}

/** The parts of `a.B.C`, read as a name and its members. */
export function qualified(out: Collector, [first, ...rest]: SyntaxNode[], typeArguments?: SyntaxNode): Expression {
  if (!first) return UNKNOWN;
  const read = () => rest.reduce((outer, inner) => out.member(outer, inner), out.name(first));
  return typeArguments ? generic(out, read, typeArguments) : read();
}

/** `new T(...)` is a call of T whose value is a T. */
export function construct(out: Collector, type: SyntaxNode | undefined, list: SyntaxNode | undefined): Expression {
  const value = out.as("call", () => out.visit(type), list?.children.length ?? 0);
  out.visit(list);
  return out.unnamed(value);
}

export function setType(symbol: CodeSymbol, type: Expression): void {
  if (type !== UNKNOWN && type !== NOTHING) symbol.type = type;
}

/** A function's declared result. A type parameter there may be any subtype of its bound, as each call decides. */
export function resultType(out: Collector, type: SyntaxNode | undefined): Expression {
  const value = out.visit(type);
  return type && out.locals.get(type.text.replace(/\?$/, "")) !== undefined ? UNKNOWN : value;
}

export const MANY = 255;

export function arityOf(
  parameters: SyntaxNode[],
  isOptional: (parameter: SyntaxNode) => boolean,
  isRest: (parameter: SyntaxNode) => boolean,
): [number, number] {
  const required = parameters.filter((parameter) => !isOptional(parameter) && !isRest(parameter));
  return [required.length, parameters.some(isRest) ? MANY : parameters.length];
}

/** A namespace that lasts for the rest of the file, as `package a.b;` does. */
export function openNamespace(out: Collector, node: SyntaxNode, nameNode: SyntaxNode | undefined): void {
  const count = out.symbols.length;
  if (out.enclosing?.kind === "namespace")
    out.enclosing.end = Math.max(out.enclosing.line, out.lines.at(node.start) - 1);
  out.current = undefined;
  defineNamespace(out, node, nameNode);
  const symbol = out.symbols[count];
  if (!symbol) return;
  symbol.end = out.lines.count;
  out.current = count;
}

export function defineNamespace(
  out: Collector,
  node: SyntaxNode,
  name: SyntaxNode | undefined,
  body?: SyntaxNode,
): void {
  const parts = segmentsOf(name);
  const text = parts.pop();
  out.define({ kind: "namespace", node, name, text, qualifier: parts.join("."), body }, () => out.visit(body));
}

/** The parts of `a.b`, `a::b` or `a\b`, without type arguments. */
export function segmentsOf(node: SyntaxNode | undefined): string[] {
  let text = node?.text.slice(0, 1000) ?? "";
  for (let depth = 0; depth < 4 && text.includes("<"); depth++) text = text.replace(/<[^<>]*>/g, "");
  return text.split(/[\s.:\\]+/).filter(Boolean);
}
