import { BASE, BUILT_IN, either, step, symbolIndexOf, UNKNOWN, unapplied } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import { defineAnonymous } from "../extraction/declarations.ts";
import type { SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) => {
    const body = node.get("body");
    out.define({ kind, node, name: node.get("name"), body }, (_symbol, self) => {
      out.visitEach([node.find("modifiers"), node.get("type_parameters"), node.get("permits")]);
      for (const base of [node.get("superclass")?.first, ...(node.find("extends_interfaces")?.first?.children ?? [])]) {
        if (base) out.inherit("extends", () => out.visit(base));
      }
      for (const base of node.get("interfaces")?.first?.children ?? [])
        out.inherit("implements", () => out.visit(base));
      for (const component of node.get("parameters")?.children ?? []) {
        out.define({
          kind: "method",
          node: component,
          name: component.get("name"),
          type: out.visit(component.get("type")),
        });
      }
      out.typeBody(self, () => out.visit(body));
    });
  };

const defineMethod: Rule = (node, out) => {
  const kind = node.type.includes("constructor") ? "constructor" : "method";
  out.define({ kind, node, name: node.get("name"), body: node.get("body") ?? out.endOf(node) }, (symbol) => {
    const parameters = node.get("parameters")?.children ?? [];
    symbol.arity = common.arityOf(
      parameters,
      () => false,
      ({ type }) => type === "spread_parameter",
    );
    out.function(node, () => {
      out.visit(node.get("type_parameters"));
      common.setType(symbol, common.resultType(out, node.get("type")));
      out.visitExcept(node, "type_parameters", "type", "name");
    });
  });
};

/** A parameter, a resource or a loop's variable. */
function declare(node: SyntaxNode, out: Collector, inferred: string): void {
  const type = node.get("type");
  out.visit(node.find("modifiers"));
  out.locals.declare(node.get("name")?.text ?? "", !type || type.text === "var" ? inferred : out.visit(type));
}

function defineSubclass(out: Collector, node: SyntaxNode, body: SyntaxNode, base: string): void {
  defineAnonymous(out, node, body, (symbol) => {
    symbol.bases = [unapplied(base)];
  });
}

export const java: Language = {
  id: "java",
  extensions: ["java"],
  version: 2,
  grammar: "java",
  implicitThis: true,
  closedTypes: true,
  rules: {
    package_declaration: (node, out) => common.openNamespace(out, node, node.last),
    import_declaration: (node, out) => {
      const parts = common.segmentsOf(node.first);
      if (node.find("asterisk")) out.import({ module: parts.join("."), all: true });
      else out.import({ module: parts.slice(0, -1).join("."), name: parts.at(-1), as: parts.at(-1) }, node);
    },
    "class_declaration record_declaration": defineType("class"),
    "interface_declaration annotation_type_declaration": defineType("interface"),
    enum_declaration: defineType("enum"),
    "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration":
      defineMethod,
    "field_declaration constant_declaration": (node, out) => {
      const modifiers = node.find("modifiers");
      const isConstant = node.type === "constant_declaration" || /static final/.test(modifiers?.text ?? "");
      for (const declarator of node.all("declarator")) {
        out.define({ kind: isConstant ? "constant" : "field", node, name: declarator.get("name") }, (symbol) => {
          common.setType(symbol, out.visitEach([node.get("type"), modifiers, declarator.get("value")])[0] ?? UNKNOWN);
        });
      }
    },
    enum_constant: (node, out) => {
      const [body, type] = [node.get("body"), out.self];
      out.define({ kind: "constant", node, name: node.get("name"), type }, () => {
        out.visit(node.get("arguments"));
        if (body) defineSubclass(out, node, body, out.symbols[symbolIndexOf(type) ?? -1]?.name ?? type);
      });
    },
    local_variable_declaration: (node, out) => {
      const type = node.get("type");
      const declared = type?.text === "var" ? undefined : out.visit(type);
      for (const declarator of node.all("declarator")) {
        const value = out.visit(declarator.get("value"));
        out.locals.declare(declarator.get("name")?.text ?? "", declared ?? value);
      }
    },
    "formal_parameter resource": (node, out) => declare(node, out, out.visit(node.get("value"))),
    spread_parameter: (node, out) =>
      out.locals.declare(node.last?.text ?? "", step(out.visit(node.children.at(-2)), "*")),
    catch_formal_parameter: (node, out) =>
      out.locals.declare(node.get("name")?.text ?? "", either(...out.visitEach(node.find("catch_type")?.children))),
    enhanced_for_statement: (node, out) =>
      out.locals.scope(() => {
        declare(node, out, step(out.visit(node.get("value")), "[]"));
        out.visit(node.get("body"));
      }),
    instanceof_expression: (node, out) => {
      const [, type = UNKNOWN] = out.visitEach([node.get("left"), node.get("right")]);
      out.locals.declare(node.get("name")?.text ?? "", type);
    },
    type_parameter: (node, out) => {
      const name = node.find("type_identifier")?.text ?? "";
      out.locals.declare(name, UNKNOWN);
      out.locals.declare(name, out.visit(node.find("type_bound")?.first));
    },
    lambda_expression: (node, out) => {
      const [list, hint] = [node.get("parameters"), out.calls.takeCallbackParameter()];
      out.function(node, () => {
        for (const parameter of list?.type === "identifier" ? [list] : (list?.children ?? [])) {
          if (parameter.type === "identifier") out.locals.declare(parameter.text, hint);
          else out.visit(parameter);
        }
        out.visit(node.get("body"));
      });
    },
    "block for_statement catch_clause try_with_resources_statement": common.scope,
    method_invocation: (node, out) => {
      const [object, name = node] = [node.get("object"), node.get("name")];
      out.visit(node.get("type_arguments"));
      return out.call(
        () => (object ? out.member(out.visit(object), name) : out.refer(name, name.text, undefined)),
        node.get("arguments"),
      );
    },
    method_reference: (node, out) => {
      out.as("call", () =>
        node.children.length > 1 ? out.member(out.visit(node.first), node.last) : out.visit(node.first),
      );
      return out.unnamed(UNKNOWN);
    },
    object_creation_expression: (node, out) => {
      const type = common.construct(out, node.get("type"), node.get("arguments"));
      const body = node.find("class_body");
      if (body) defineSubclass(out, node, body, type);
      return out.unnamed(type);
    },
    "identifier type_identifier": common.name,
    this: common.self,
    super: (_node, out) => step(out.self, BASE),
    field_access: (node, out) =>
      node.get("field")?.type === "this"
        ? out.visit(node.get("object"))
        : out.member(out.visit(node.get("object")), node.get("field")),
    "scoped_type_identifier scoped_identifier": (node, out) => out.member(out.visit(node.first), node.last),
    generic_type: (node, out) => common.generic(out, () => out.visit(node.first), node.last),
    wildcard: common.lastChild,
    array_type: common.collectionOf("element"),
    array_access: common.elementOf("array"),
    cast_expression: common.field("type"),
    parenthesized_expression: common.firstChild,
    ternary_expression: common.conditional,
    element_value_pair: (node, out) => out.visit(node.get("value")),
    "string_literal class_literal binary_expression": common.builtIn,
    "integral_type floating_point_type boolean_type": () => BUILT_IN,
    null_literal: common.nothing,
  },
};
