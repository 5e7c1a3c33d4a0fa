import { BASE, BUILT_IN, ELEMENT, step, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { Expression, SymbolKind } from "../facts.ts";
import type { GrammarLanguage, Rule } from "../language.ts";
import { withoutConditionals } from "../syntax/conditionals.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { defineExtensions, isExtensionBlock, withExtensionsAsClasses } from "./csharp-extensions.ts";

const attributesOf = (node: SyntaxNode) => node.children.filter(({ type }) => type === "attribute_list");
const headOf = (node: SyntaxNode) =>
  node.children.find(({ type }) => type !== "attribute_list" && !type.startsWith("preproc"));
const hasModifier = (node: SyntaxNode | undefined, word: string) =>
  node?.children.some((one) => one.type === "modifier" && one.text === word);

function declareTypeParameters(node: SyntaxNode, out: Collector): void {
  for (const one of node.find("type_parameter_list")?.children ?? [])
    out.locals.declare(one.get("name")?.text ?? "", UNKNOWN);
  for (const clause of node.children.filter(({ type }) => type === "type_parameter_constraints_clause")) {
    const bounds = out.visitEach(clause.children.slice(1).flatMap((constraint) => constraint.all("type")));
    out.locals.declare(clause.first?.text ?? "", bounds[0] ?? UNKNOWN);
  }
}

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) => {
    const body = node.get("body");
    out.define({ kind, node, name: node.get("name"), body, head: headOf(node) }, (_symbol, self) => {
      out.visitEach(attributesOf(node));
      declareTypeParameters(node, out);
      for (const parameter of node.find("parameter_list")?.children ?? []) {
        const type = out.visit(parameter.get("type"));
        out.define({
          kind: node.type === "record_declaration" ? "property" : "field",
          node: parameter,
          name: parameter.get("name"),
          type,
        });
      }
      for (const entry of node.find("base_list")?.children ?? []) {
        const base = entry.type === "primary_constructor_base_type" ? entry.first : entry;
        const isInterface = kind !== "interface" && /^I[A-Z]/.test(common.segmentsOf(base).at(-1) ?? "");
        if (entry.type === "argument_list") out.visit(entry);
        else out.inherit(isInterface ? "implements" : "extends", () => out.visit(base));
        out.visit(entry.find("argument_list"));
      }
      out.typeBody(self, () => out.visit(body));
    });
  };

/** A `params` parameter has no node of its own: its type and name lie in the list. */
function declareParameters(list: SyntaxNode | undefined, out: Collector, hint: Expression): Expression[] {
  const parameters =
    list?.type === "implicit_parameter" ? [list] : (list?.children ?? []).filter(({ type }) => type === "parameter");
  return [...parameters, ...(list?.get("name") ? [list] : [])].map((parameter, position) => {
    const type = parameter.get("type") ? out.visit(parameter.get("type")) : position === 0 ? hint : UNKNOWN;
    if (parameter !== list) out.visitExcept(parameter, "type", "name");
    out.locals.declare((parameter.get("name") ?? parameter).text, type);
    return type;
  });
}

const defineMember =
  (kind: SymbolKind, nameOf?: (node: SyntaxNode) => string): Rule =>
  (node, out) => {
    const [list, code] = [node.get("parameters"), [node.get("accessors"), node.get("body"), node.get("value")]];
    const body = code.find(Boolean) ?? out.endOf(node);
    out.define({ kind, node, name: node.get("name"), text: nameOf?.(node), body, head: headOf(node) }, (symbol) => {
      out.visitEach(attributesOf(node));
      declareTypeParameters(node, out);
      const type = out.visit(node.get("returns") ?? node.get("type"));
      if (kind !== "type") common.setType(symbol, type);
      out.function(node, () => {
        if (kind === "property") out.locals.declare("value", type);
        const [first = UNKNOWN] = declareParameters(list, out, UNKNOWN);
        if (hasModifier(list?.first, "this")) symbol.extends = first;
        out.visitEach([node.find("constructor_initializer"), ...code]);
      });
      if (!list || kind === "type") return;
      const parameters = list.children.filter((one) => one.type === "parameter" || one.field === "name");
      symbol.arity = common.arityOf(
        parameters,
        (one) => one.type === "parameter" && one.last?.field !== "name",
        (one) => one.field === "name",
      );
      if (hasModifier(node, "partial") && !node.get("body")) symbol.declaration = true;
    });
  };

/** The type of `new()` is the declared one. */
function initialValue(declarator: SyntaxNode, type: SyntaxNode | undefined, out: Collector): Expression {
  const value = declarator.children.length > 1 ? declarator.last : undefined;
  const isImplicit = value?.type === "implicit_object_creation_expression";
  const declared = isImplicit ? out.as("call", () => out.visit(type)) : out.visit(type);
  const initial = out.visit(value);
  return type?.type === "implicit_type" ? initial : declared;
}

function declareNames(target: SyntaxNode | undefined, type: Expression, out: Collector): void {
  if (target?.type === "identifier") out.locals.declare(target.text, type);
  else for (const part of target?.children ?? []) declareNames(part, UNKNOWN, out);
}

/** `Name` or `Name<T>`, after a receiver or bare. */
function named(node: SyntaxNode | undefined, out: Collector, receiver?: Expression): Expression {
  const name = node?.type === "generic_name" ? node.first : node;
  if (!name) return UNKNOWN;
  const read = () => (receiver === undefined ? out.name(name) : out.member(receiver, name));
  return name === node ? read() : common.generic(out, read, node?.last);
}

/** The `Name = value` of an initializer and the `Name: pattern` of a pattern name a member of `type`. */
function visitMembers(entries: readonly SyntaxNode[] | undefined, type: Expression, out: Collector): void {
  for (const entry of entries ?? []) {
    const isPair = /^(assignment_expression|with_initializer|subpattern)$/.test(entry.type);
    const isMember = isPair && entry.children.length > 1 && entry.first?.type === "identifier";
    if (isMember) out.member(type, entry.first);
    out.visit(isMember ? entry.last : entry);
  }
}

/** `Type { Name: pattern } name`; without a type of its own, it has that of its subject. */
function visitPattern(node: SyntaxNode, subject: Expression, out: Collector): void {
  const type = node.get("type") ? out.visit(node.get("type")) : subject;
  out.visit(node.find("positional_pattern_clause"));
  visitMembers(node.find("property_pattern_clause")?.children, type, out);
  declareNames(node.get("name"), type, out);
}

export const csharp: GrammarLanguage = {
  id: "csharp",
  extensions: ["cs", "csx"],
  grammar: "c-sharp",
  implicitThis: true,
  closedTypes: true,
  extensionMethods: "static",
  globalImports: true,
  prepare: (text) => withExtensionsAsClasses(withoutConditionals(text)),
  rules: {
    namespace_declaration: (node, out) => common.defineNamespace(out, node, node.get("name"), node.get("body")),
    file_scoped_namespace_declaration: (node, out) => common.openNamespace(out, node, node.get("name")),
    using_directive: (node, out) => {
      const parts = common.segmentsOf(node.last).filter((part) => part !== "global");
      const as = node.get("name")?.text;
      const shared = node.text.startsWith("global") && { global: true as const };
      if (as) out.import({ module: parts.slice(0, -1).join("."), name: parts.at(-1), as, ...shared }, node);
      else out.import({ module: parts.join("."), all: true, ...shared });
    },
    "class_declaration record_declaration": (node, out) =>
      isExtensionBlock(node) ? defineExtensions(node, out) : defineType("class")(node, out),
    struct_declaration: defineType("struct"),
    interface_declaration: defineType("interface"),
    enum_declaration: defineType("enum"),
    delegate_declaration: defineMember("type"),
    method_declaration: defineMember("method"),
    local_function_statement: defineMember("function"),
    constructor_declaration: defineMember("constructor"),
    destructor_declaration: defineMember("method", (node) => `~${node.get("name")?.text}`),
    "operator_declaration conversion_operator_declaration": defineMember(
      "method",
      (node) => `operator${node.get("operator")?.text ?? ""}`,
    ),
    "property_declaration event_declaration": defineMember("property"),
    indexer_declaration: defineMember("property", () => "this[]"),
    enum_member_declaration: (node, out) => {
      out.define({ kind: "constant", node, name: node.get("name"), type: out.self }, () =>
        out.visit(node.get("value")),
      );
    },
    "field_declaration event_field_declaration": (node, out) => {
      const list = node.find("variable_declaration");
      for (const declarator of list?.children.slice(1) ?? []) {
        const kind = hasModifier(node, "const") ? "constant" : "field";
        out.define({ kind, node, name: declarator.get("name"), head: headOf(node) }, (symbol) => {
          out.visitEach(attributesOf(node));
          common.setType(symbol, initialValue(declarator, list?.get("type"), out));
        });
      }
    },
    variable_declaration: (node, out) => {
      for (const declarator of node.children.slice(1))
        declareNames(declarator.first, initialValue(declarator, node.get("type"), out), out);
    },
    "declaration_expression declaration_pattern catch_declaration": (node, out) => {
      out.visitExcept(node, "type", "name");
      declareNames(node.get("name"), out.visit(node.get("type")), out);
    },
    recursive_pattern: (node, out) => visitPattern(node, UNKNOWN, out),
    is_pattern_expression: (node, out) => {
      const subject = out.visit(node.first);
      if (node.last?.type === "recursive_pattern") visitPattern(node.last, subject, out);
      else out.visit(node.last);
    },
    with_expression: (node, out) => {
      const type = out.visit(node.first);
      visitMembers(node.children.slice(1), type, out);
      return type;
    },
    implicit_object_creation_expression: (node, out) => {
      out.visit(node.find("argument_list"));
      visitMembers(node.find("initializer_expression")?.children, UNKNOWN, out);
    },
    foreach_statement: (node, out) =>
      out.locals.scope(() => {
        const [type, element] = [node.get("type"), step(out.visit(node.get("right")), ELEMENT)];
        declareNames(node.get("left"), type?.type === "implicit_type" ? element : out.visit(type), out);
        out.visit(node.get("body"));
      }),
    "lambda_expression anonymous_method_expression": (node, out) => {
      out.function(node, () => {
        declareParameters(node.get("parameters"), out, out.calls.takeCallbackParameter());
        out.visit(node.last);
      });
    },
    "block for_statement using_statement catch_clause": common.scope,
    invocation_expression: (node, out) => out.call(() => out.visit(node.get("function")), node.get("arguments")),
    object_creation_expression: (node, out) => {
      const type = common.construct(out, node.get("type"), node.get("arguments"));
      visitMembers(node.get("initializer")?.children, type, out);
      return out.unnamed(type);
    },
    attribute: (node, out) => {
      const name = common.segmentsOf(node.get("name")).at(-1) ?? "";
      out.refer(node, name.endsWith("Attribute") ? name : `${name}Attribute`, undefined);
      out.visitExcept(node, "name");
    },
    "identifier generic_name": (node, out) => named(node, out),
    member_access_expression: (node, out) => named(node.get("name"), out, out.visit(node.get("expression"))),
    qualified_name: (node, out) => named(node.get("name"), out, out.visit(node.get("qualifier"))),
    conditional_access_expression: (node, out) => {
      const receiver = out.visit(node.first);
      if (node.last?.type === "member_binding_expression") return named(node.last.get("name"), out, receiver);
      out.visit(node.last);
      return step(receiver, ELEMENT);
    },
    this: common.self,
    base: (_node, out) => step(out.self, BASE),
    "argument attribute_argument accessor_declaration": (node, out) => out.visitExcept(node, "name"),
    element_access_expression: common.elementOf("expression"),
    array_type: common.collectionOf("type"),
    "cast_expression nullable_type ref_type array_creation_expression": common.field("type"),
    as_expression: common.field("right"),
    alias_qualified_name: (node, out) => out.visit(node.get("name")),
    "parenthesized_expression await_expression postfix_unary_expression": common.firstChild,
    conditional_expression: common.conditional,
    "string_literal verbatim_string_literal interpolated_string_expression integer_literal": common.builtIn,
    predefined_type: (node) => (node.text === "object" ? UNKNOWN : BUILT_IN),
    null_literal: common.nothing,
  },
};
