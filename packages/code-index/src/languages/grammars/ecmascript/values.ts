import {
  BASE,
  BUILT_IN,
  CALL,
  ELEMENT,
  either,
  RECEIVER,
  step,
  symbolExpression,
  symbolIndexOf,
  THIS_MODULE,
  UNKNOWN,
} from "../../expressions.ts";
import type { Collector } from "../../extraction/collector.ts";
import * as common from "../../extraction/common-rules.ts";
import type { Rule, Rules } from "../../language.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { destructure } from "./bindings.ts";
import { defineValue, holdsFunctions, isFunction, keyText, readFunction } from "./declarations.ts";
import { exportValue, requiredBy } from "./modules.ts";

const GRAPHQL_TAG = /(?:\b(?:gql|graphql|buildSchema)(?:\(\s*)?|\/\* GraphQL \*\/\s*)$/;

const isExports = (node: SyntaxNode | undefined, out: Collector) =>
  node !== undefined &&
  node.end - node.start < 15 &&
  /^(?:module\.)?exports$/.test(node.text) &&
  out.locals.get(node.text) === undefined;

/** The `A` of `A.prototype`. */
const prototypeOwner = (node: SyntaxNode | undefined) =>
  node?.get("property")?.text === "prototype" ? node.get("object") : undefined;

function inheritFrom(out: Collector, child: SyntaxNode | undefined, base: SyntaxNode | undefined): boolean {
  const symbol = child && out.memberNamed(out.current, child.text);
  if (symbol && base) out.inherit("extends", () => out.visit(prototypeOwner(base) ?? base), symbol);
  return symbol !== undefined && base !== undefined;
}

const assignment: Rule = (node, out) => {
  const [left, right] = [node.get("left"), node.get("right")];
  const [object, name] = [left?.get("object"), left?.get("property")];
  if (isExports(left, out) && (name || right?.type !== "assignment_expression"))
    return exportValue(out, node, "default", right);
  if (name && isExports(object, out)) return exportValue(out, node, name.text, right);
  const type = prototypeOwner(left);
  if (type && right?.get("function")?.text === "Object.create" && inheritFrom(out, type, right.get("arguments")?.first))
    return;
  if (type && right?.type === "object") return defineMembers(right, out, out.visit(type));
  if (object && name) {
    const holder = prototypeOwner(object) ?? object;
    const parent = object.type === "this" ? symbolIndexOf(out.self) : undefined;
    if (isFunction(right) || right?.type === "class") {
      const qualifier =
        parent === undefined && /^[\w$.]+$/.test(holder.text) && holder.type !== "this" ? holder.text : undefined;
      const owner = out.visit(holder);
      return defineValue(out, { kind: "property", node, name, qualifier, owner, parent }, right);
    }
    if (parent !== undefined && !out.memberNamed(parent, name.text)) {
      out.visit(left);
      return out.define({ kind: "field", node, name, parent, type: out.visit(right) });
    }
  }
  const value = out.visit(right);
  if (left?.type === "identifier" && out.locals.get(left.text) !== undefined) out.locals.assign(left.text, value);
  else out.visit(left);
  return out.unnamed(value);
};

/** The functions in an object literal become members of the enclosing symbol, which then stands for the object. */
function defineMembers(node: SyntaxNode, out: Collector, owner?: string) {
  const count = out.symbols.length;
  const isKept = out.frame ? node.parent?.type === "return_statement" : node.parent?.type !== "arguments";
  for (const member of node.children) {
    const [name, value] = member.type === "pair" ? [member.get("key"), member.get("value")] : [member, member];
    const isName = value?.type === "identifier" || value?.type === "shorthand_property_identifier";
    const isAlias = isName && isKept && out.current !== undefined && out.locals.get(value.text) === undefined;
    const index = out.symbols.length;
    if (member.type === "method_definition") out.visit(member);
    else if (keyText(name) && (isFunction(value) || holdsFunctions(value) || isAlias)) {
      defineValue(out, { kind: "property", node: member, name, text: keyText(name), owner }, value);
    } else out.visitEach(member.type === "pair" ? member.children : [member]);
    const symbol = out.symbols[index];
    if (symbol && owner) Object.assign(symbol, { owner, qualifiedName: `${owner}.${symbol.name}` });
  }
  return out.unnamed(out.symbols.length > count && out.current !== undefined ? symbolExpression(out.current) : UNKNOWN);
}

const call: Rule = (node, out) => {
  const [callee, list] = [node.get("function"), node.get("arguments")];
  const module = requiredBy(node);
  if (module !== undefined) return out.import({ module });
  const [first, second] = list?.children ?? [];
  const text = callee && callee.end - callee.start < 24 ? callee.text : "";
  if (/^(?:(?:utils?\.)?inherits|Object\.setPrototypeOf)$/.test(text))
    inheritFrom(out, prototypeOwner(first) ?? first, second);
  out.visit(node.get("type_arguments"));
  if (callee && requiredBy(callee) !== undefined) {
    return out.call(() => out.member(out.visit(callee), callee, "default"), list);
  }
  const method = callee?.get("property")?.text;
  const target = callee?.get("object");
  if ((method === "call" || method === "apply") && first && /^(?:this|null|undefined)$/.test(first.type)) {
    return out.call(() => out.visit(target), list);
  }
  return out.call(() => out.visit(callee?.type === "await_expression" ? callee.first : callee), list);
};

const jsxTag: Rule = (node, out) => {
  const name = node.get("name");
  if (name && !/^[a-z][\w-]*$/.test(name.text)) out.as("call", () => out.visit(name));
  out.visitExcept(node, "name");
};

export const values: Rules = {
  "identifier shorthand_property_identifier type_identifier": (node, out) =>
    isExports(node, out) ? THIS_MODULE : node.text === "undefined" ? "" : out.name(node),
  this: common.self,
  super: (_node, out) => out.unnamed(step(out.self, BASE)),
  member_expression: (node, out) => {
    if (isExports(node, out)) return THIS_MODULE;
    const object = out.visit(node.get("object"));
    return prototypeOwner(node) ? object : out.member(object, node.get("property"));
  },
  subscript_expression: common.elementOf("object"),
  call_expression: call,
  new_expression: (node, out) =>
    common.generic(
      out,
      () => common.construct(out, node.get("constructor"), node.get("arguments")),
      node.get("type_arguments"),
    ),
  decorator: (node, out) => {
    if (node.parent?.type === "class_body") out.leadIns.add(node);
    out.as("call", () => out.visit(node.first));
  },
  "jsx_opening_element jsx_self_closing_element": jsxTag,
  jsx_closing_element: common.skip,
  assignment_expression: assignment,
  object: (node, out) => defineMembers(node, out),
  "arrow_function function_expression generator_function function_type constructor_type call_signature construct_signature":
    (node, out) => {
      readFunction(node, out, UNKNOWN);
      return out.unnamed(UNKNOWN);
    },
  "statement_block for_statement switch_body": common.scope,
  "for_in_statement catch_clause": (node, out) =>
    out.locals.scope(() => {
      const items = out.visit(node.get("right"));
      const value = node.get("operator")?.type === "of" ? step(items, ELEMENT) : UNKNOWN;
      destructure(node.get("left") ?? node.get("parameter"), value, out, (name, part) =>
        out.locals.declare(name.text, part),
      );
      out.visit(node.get("body"));
    }),
  return_statement: common.returns,
  "parenthesized_expression await_expression non_null_expression satisfies_expression": common.firstChild,
  ternary_expression: common.conditional,
  binary_expression: (node, out) => {
    const [left, right] = [out.visit(node.get("left")), out.visit(node.get("right"))];
    const operator = node.get("operator")?.type;
    return out.unnamed(
      operator === "&&" ? right : operator === "||" || operator === "??" ? either(left, right) : BUILT_IN,
    );
  },
  array: common.listLiteral,
  template_string: (node, out) => {
    const before = node.source.slice(Math.max(0, node.start - 20), node.start);
    if (GRAPHQL_TAG.test(before) || node.text.startsWith("`#graphql")) out.embedded.push({ node, symbol: out.current });
    return common.builtIn(node, out);
  },
  "string number regex true false": common.builtIn,
  "null undefined": common.nothing,
};

export const types: Rules = {
  as_expression: (node, out) => {
    const [value, type = value] = out.visitEach(node.children);
    return out.unnamed(type ?? UNKNOWN);
  },
  type_assertion: (node, out) => out.unnamed(out.visitEach([node.first?.first, node.last])[0] ?? UNKNOWN),
  "type_annotation parenthesized_type readonly_type literal_type type_query constraint": common.firstChild,
  "union_type intersection_type": common.anyChild,
  nested_type_identifier: common.memberAccess("module", "name"),
  nested_identifier: common.memberAccess("object", "property"),
  generic_type: (node, out) => {
    const list = node.get("type_arguments");
    if (node.get("name")?.text === "ReturnType") return step(out.visit(list?.first), CALL);
    return common.generic(out, () => out.visit(node.get("name")), list);
  },
  array_type: common.listLiteral,
  lookup_type: (node, out) => {
    const [object = UNKNOWN] = out.visitEach(node.children);
    const key = keyText(node.last?.find("string"));
    return out.unnamed(step(object, /^[\w$]+$/.test(key) ? key : ELEMENT));
  },
  predefined_type: (node) =>
    /^(?:any|unknown|object)$/.test(node.text) ? UNKNOWN : /^(?:void|never)$/.test(node.text) ? "" : BUILT_IN,
  this_type: () => RECEIVER,
  type_parameter: (node, out) => {
    out.visit(node.get("value"));
    out.locals.declare(node.first?.text ?? "", out.visit(node.get("constraint")));
  },
  object_type: (node, out) => {
    const kind = out.enclosing?.kind;
    if (!out.frame && out.current !== undefined && (kind === "type" || kind === "property")) {
      out.visitExcept(node);
      return symbolExpression(out.current);
    }
    for (const member of node.children) out.visitExcept(member, "name", "parameters");
    return UNKNOWN;
  },
};
