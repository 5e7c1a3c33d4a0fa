import { BASE, COLLECTION, ELEMENT, either, RECEIVER, step, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import { defineVariable, extending, functionKind, typeOrValue } from "../extraction/declarations.ts";
import type { Expression, SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import { withoutConditionals } from "../syntax/conditionals.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const KINDS: Record<string, SymbolKind> = { struct: "struct", enum: "enum", protocol: "interface" };
/** No semicolon ends a statement, so any line is whole that does not end in the middle of one. */
const ENDS_STATEMENT = /[^{(,=]$/;
/** The grammar knows few macros, and reads `_expect(…)` as the call that `#expect(…)` is like. */
const MACRO_SIGN = /#(?!(?:un)?available|selector|keyPath)(?=[a-zA-Z])/g;
/** Nor does it know `()` as an argument. */
const EMPTY_TUPLE = /\(\)(?<=[(:] ?\(\))(?=[),])/g;

/** `$query` reads the wrapper of the property `query`. */
const unprojected = ({ text }: SyntaxNode) => text.replace(/^\$(?=\D)/, "");
const isType = (node: SyntaxNode) => node.type.endsWith("_type");
const typeIn = (node: SyntaxNode) => node.children.findLast(isType);

function readBases(node: SyntaxNode, out: Collector): void {
  out.visitEach([node.find("modifiers"), node.find("type_parameters"), node.find("type_constraints")]);
  for (const base of node.findAll("inheritance_specifier")) out.inherit("extends", () => out.visit(base.first));
}

const defineType: Rule = (node, out) => {
  const [name, body, keyword = ""] = [node.get("name"), node.get("body"), node.get("declaration_kind")?.text];
  if (keyword !== "extension") {
    return out.define({ kind: KINDS[keyword] ?? "class", node, name, body }, (_symbol, self) => {
      readBases(node, out);
      out.typeBody(self, () => out.visit(body));
    });
  }
  const path = name?.type === "user_type" ? common.segmentsOf(name) : ["Array"];
  const owner = out.visit(name);
  return out.define({ kind: "impl", node, name, text: path.pop(), qualifier: path.join("."), owner, body }, () => {
    readBases(node, out);
    out.typeBody(owner, () => extending(out, owner, () => out.visit(body)));
    out.addImplicitReceiver(node, owner);
  });
};

const defineFunction: Rule = (node, out) => {
  const body = node.get("body") ?? node.find("computed_property");
  const keyword = /^(init|deinit|subscript)_/.exec(node.type)?.[1];
  const name = keyword && keyword !== "init" ? undefined : node.get("name");
  const kind = keyword === "init" ? "constructor" : functionKind(out);
  out.define({ kind, node, name, text: keyword, body: body ?? out.endOf(node) }, (symbol) => {
    const hasDefault = (parameter: SyntaxNode) => node.after(parameter)?.field === "default_value";
    if (!keyword)
      symbol.arity = common.arityOf(node.findAll("parameter"), hasDefault, ({ text }) => text.endsWith("..."));
    const result = typeIn(node);
    out.function(node, () => {
      out.visitEach(node.children.filter((child) => child !== name && child !== result));
      common.setType(symbol, result?.text === "Self" ? RECEIVER : common.resultType(out, result));
    });
  });
};

/** Declares the names that a pattern binds. */
function bind(pattern: SyntaxNode | undefined, value: Expression, out: Collector): void {
  const only = pattern?.get("bound_identifier");
  if (only) out.locals.declare(only.text, value);
  for (const part of pattern?.findAll("pattern") ?? []) {
    if (part.first?.type === "simple_identifier" && part.children.length === 1) out.locals.declare(part.text, UNKNOWN);
    else bind(part, UNKNOWN, out);
  }
}

/** One declaration may hold several, as `let a = 1, b = 2` does. */
const defineProperties: Rule = (node, out) => {
  out.visit(node.find("modifiers"));
  const patterns = node.findAll("pattern");
  for (const [at, pattern] of patterns.entries()) {
    const end = patterns[at + 1]?.start ?? node.end;
    const parts = node.children.filter(({ start }) => start >= pattern.end && start < end);
    const read = () => out.visitEach(parts)[0] ?? UNKNOWN;
    const name = pattern.get("bound_identifier");
    if (name) defineVariable(out, { node, name, isConstant: /\blet\b/.test(node.before(pattern)) }, read);
    else bind(pattern, read(), out);
  }
};

/** In `if let cart = find()`, the name and its value are among the statement's own children. */
const readConditions: Rule = (node, out) => {
  const { children } = node;
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (child?.field !== "bound_identifier") {
      out.visit(child);
      continue;
    }
    const type = children[at + 1]?.type === "type_annotation" ? children[++at] : undefined;
    if (children[at + 1]?.type !== "=") continue;
    at += 2;
    out.locals.declare(child.text, typeOrValue(out, type, children[at]));
  }
};

const call: Rule = (node, out) => {
  const suffixes = [node.last];
  let callee = node.first;
  // A block after the brackets may be read as a second call.
  if (callee?.type === "call_expression" && node.last?.first?.type === "lambda_literal") {
    suffixes.unshift(callee.last);
    callee = callee.first;
  }
  const lists = suffixes.flatMap((suffix) => suffix?.findAll("value_arguments") ?? []);
  const values = lists.flatMap((list) => list.children.flatMap((argument) => argument.all("value")));
  const children = [...values, ...suffixes.flatMap((suffix) => suffix?.findAll("lambda_literal") ?? [])];
  if (lists[0]?.text.startsWith("["))
    return out.unnamed(step(out.visitEach([callee, ...children])[0] ?? UNKNOWN, ELEMENT));
  // `f(a:b:)` names a function, and gives it nothing.
  const isCounted = lists.every((list) => list.children.every((argument) => argument.get("value")));
  return out.call(() => out.visit(callee), { children }, isCounted);
};

/** The grammar lets an operator bind tighter than a dot or a call, so `a + b.f()` is read as `(a + b).f()`. */
const operation: Rule = (node, out) => {
  const values = out.visitEach(node.children);
  const goesOn = node.parent?.first === node && /^(?:call|navigation)_expression$/.test(node.parent.type);
  if (goesOn) return values.at(-1);
  return out.unnamed(node.type === "nil_coalescing_expression" ? either(...values) : UNKNOWN);
};

function readType(node: SyntaxNode, out: Collector): Expression {
  const [first, ...rest] = node.findAll("type_identifier");
  if (!first || /^Any(?:Object)?$/.test(first.text)) return UNKNOWN;
  const head = () => (first.text === "Self" ? out.self : out.name(first));
  const read = () => rest.reduce((outer, inner) => (inner.text === "Type" ? outer : out.member(outer, inner)), head());
  const typeArguments = node.find("type_arguments");
  return typeArguments ? common.generic(out, read, typeArguments) : read();
}

export const swift: Language = {
  id: "swift",
  extensions: ["swift"],
  grammar: "swift",
  prepare: (text) => withoutConditionals(text, ENDS_STATEMENT).replace(MACRO_SIGN, "_").replace(EMPTY_TUPLE, "__"),
  implicitThis: true,
  reopensTypes: true,
  callsTypeAliases: true,
  callsWithoutBrackets: true,
  unfoundNames: "members",
  extensionMethods: "all",
  rules: {
    // All the files of a module see each other, so an import only says which module is used.
    import_declaration: (node, out) => void out.import({ module: node.find("identifier")?.text ?? "" }),
    "class_declaration protocol_declaration": defineType,
    "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration":
      defineFunction,
    "property_declaration protocol_property_declaration": defineProperties,
    enum_entry: (node, out) => {
      for (const name of node.findAll("simple_identifier"))
        out.define({ kind: "constant", node, name, type: out.self });
      out.visitExcept(node, "name");
    },
    "typealias_declaration associatedtype_declaration": (node, out) =>
      out.define({ kind: "type", node, name: node.find("type_identifier"), type: out.visit(typeIn(node)) }),
    "parameter lambda_parameter": (node, out) =>
      out.locals.declare(node.get("name")?.text ?? "", out.visit(typeIn(node))),
    type_parameter: (node, out) => {
      out.locals.declare(node.first?.text ?? "", UNKNOWN);
      out.locals.declare(node.first?.text ?? "", out.visit(typeIn(node)));
    },
    lambda_literal: (node, out) => {
      const hint = out.calls.takeCallbackParameter();
      const first = node.get("type")?.find("lambda_function_type_parameters")?.first;
      out.function(node, () => {
        out.visit(node.get("type"));
        if (!first || !typeIn(first)) out.locals.declare(first?.text ?? "$0", hint);
        out.visitExcept(node, "type");
      });
    },
    for_statement: (node, out) =>
      out.locals.scope(() => {
        bind(node.get("item"), step(out.visit(node.get("collection")), ELEMENT), out);
        out.visitExcept(node, "item", "collection");
      }),
    guard_statement: readConditions,
    "if_statement while_statement": (node, out) => out.locals.scope(() => readConditions(node, out)),
    "statements switch_entry catch_block": common.scope,
    pattern: (node, out) => {
      const isCase = node.first?.type === "simple_identifier" && node.before(node.first).endsWith(".");
      if (isCase) out.member(UNKNOWN, node.first);
      bind(node, UNKNOWN, out);
      out.visitEach(node.children.filter(({ type }) => type !== "pattern" && type !== "simple_identifier"));
    },
    "call_expression constructor_expression": call,
    navigation_expression: (node, out) => {
      const [receiver, member] = [out.visit(node.first), node.get("suffix")?.first];
      return member?.text === "self" ? receiver : out.member(receiver, member, member && unprojected(member));
    },
    // `.red` is a member of whichever type is expected there.
    prefix_expression: (node, out) =>
      node.first?.text === "." ? out.member(UNKNOWN, node.last) : out.visit(node.last),
    "additive_expression multiplicative_expression comparison_expression equality_expression conjunction_expression disjunction_expression nil_coalescing_expression infix_expression range_expression bitwise_operation ternary_expression":
      operation,
    simple_identifier: (node, out) =>
      node.text === "Self" ? out.unnamed(out.self) : out.name(node, unprojected(node)),
    user_type: readType,
    self_expression: common.self,
    super_expression: (_node, out) => step(out.self, BASE),
    "try_expression await_expression as_expression type_annotation opaque_type existential_type": common.lastChild,
    "postfix_expression optional_type metatype": common.firstChild,
    tuple_expression: (node, out) => {
      const values = out.visitEach(node.all("value"));
      return out.unnamed(values.length === 1 ? (values[0] ?? UNKNOWN) : UNKNOWN);
    },
    "array_type dictionary_type": (node, out) =>
      out.unnamed(step(out.visitEach(node.children).at(-1) ?? UNKNOWN, COLLECTION)),
    array_literal: common.listLiteral,
    "line_string_literal multi_line_string_literal integer_literal": common.builtIn,
    nil: common.nothing,
  },
};
