import { BASE, BUILT_IN, ELEMENT, RECEIVER, step, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { Expression, SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) => {
    const [name, body] = [node.get("name"), node.get("body")];
    return out.define({ kind, node, name, text: name?.text ?? "anonymous", body }, (symbol, self) => {
      out.visitEach([node.get("attributes"), node.find("arguments")]);
      for (const base of node.find("base_clause")?.children ?? []) out.inherit("extends", () => out.visit(base));
      for (const base of node.find("class_interface_clause")?.children ?? [])
        out.inherit("implements", () => out.visit(base));
      const declared = symbol.bases?.length ?? 0;
      out.typeBody(self, () => out.visit(body));
      // A trait's methods come before those of a base or an interface.
      symbol.bases?.unshift(...symbol.bases.splice(declared));
    });
  };

/** Gives what the function returns. */
function readFunction(node: SyntaxNode, out: Collector): Expression {
  const returned = out.function(node, () => out.visitExcept(node, "name", "return_type"));
  const declared = node.get("return_type");
  if (!declared) return returned;
  return /^(?:static|self)$/.test(declared.text) ? RECEIVER : out.visit(declared);
}

const defineFunction: Rule = (node, out) => {
  const name = node.get("name");
  const kind =
    node.type === "function_definition" ? "function" : name?.text === "__construct" ? "constructor" : "method";
  out.define({ kind, node, name, body: node.get("body") ?? out.endOf(node) }, (symbol) =>
    common.setType(symbol, readFunction(node, out)),
  );
};

const parameter: Rule = (node, out) => {
  const [name, declared] = [node.get("name"), out.visit(node.get("type"))];
  const type = node.type === "variadic_parameter" ? step(declared, "*") : declared;
  out.visit(node.get("default_value"));
  out.locals.declare(name?.text ?? "", type, type !== UNKNOWN);
  if (node.type === "property_promotion_parameter")
    out.define({ kind: "field", node, name: name?.first, parent: out.enclosing?.parent, type });
};

const assignment: Rule = (node, out) => {
  const [left, value] = [node.get("left"), out.visit(node.get("right"))];
  if (left?.type === "variable_name") out.locals.assign(left.text, value);
  else out.visit(left);
  if (left?.get("object")?.text === "$this" && out.enclosing?.kind === "constructor") {
    const field = out.memberNamed(out.enclosing.parent, left.get("name")?.text ?? "");
    if (field?.kind === "field" && !field.type) common.setType(field, value);
  }
  return out.unnamed(value);
};

function member(node: SyntaxNode, out: Collector): Expression {
  const [receiver, name] = [out.visit(node.first), node.get("name") ?? node.last];
  if (name?.type === "name") return name.text === "class" ? out.unnamed(BUILT_IN) : out.member(receiver, name);
  return node.type === "scoped_property_access_expression" ? out.member(receiver, name?.first) : out.unnamed(UNKNOWN);
}

function name(node: SyntaxNode, out: Collector): Expression {
  if (/^(?:self|static)$/.test(node.text)) return out.unnamed(out.self);
  if (node.text === "parent") return step(out.self, BASE);
  const [head, ...rest] = common.segmentsOf(node);
  return head ? rest.reduce((value, part) => out.member(value, node, part), out.name(node, head)) : UNKNOWN;
}

export const php: Language = {
  id: "php",
  extensions: ["php", "phtml"],
  version: 2,
  grammar: "php",
  rules: {
    namespace_definition: (node, out) =>
      node.get("body")
        ? common.defineNamespace(out, node, node.get("name"), node.get("body"))
        : common.openNamespace(out, node, node.get("name")),
    namespace_use_declaration: (node, out) => {
      const group = node.get("body");
      for (const clause of (group ?? node).children.filter(({ type }) => type === "namespace_use_clause")) {
        const path = [
          ...(group ? common.segmentsOf(node.find("namespace_name")) : []),
          ...common.segmentsOf(clause.children.find(({ field }) => !field)),
        ];
        const last = path.pop();
        out.import({ module: path.join("."), name: last, as: clause.get("alias")?.text ?? last }, clause);
      }
    },
    "class_declaration anonymous_class": defineType("class"),
    interface_declaration: defineType("interface"),
    trait_declaration: defineType("trait"),
    enum_declaration: defineType("enum"),
    use_declaration: (node, out) => {
      for (const trait of node.children)
        if (trait.type !== "use_list") out.inherit("implements", () => out.visit(trait));
    },
    "function_definition method_declaration": defineFunction,
    "anonymous_function arrow_function": (node, out) => void readFunction(node, out),
    "simple_parameter variadic_parameter property_promotion_parameter": parameter,
    property_declaration: (node, out) => {
      const type = out.visit(node.get("type"));
      for (const one of node.children) {
        if (one.type === "property_element")
          out.define({ kind: "field", node, name: one.get("name")?.first, type }, () =>
            out.visit(one.get("default_value")),
          );
      }
    },
    const_element: (node, out) =>
      void out.define({ kind: "constant", node: node.parent ?? node, name: node.first }, () => out.visit(node.last)),
    enum_case: (node, out) => void out.define({ kind: "constant", node, name: node.get("name"), type: out.self }),
    assignment_expression: assignment,
    foreach_statement: (node, out) => {
      const [items, target] = node.children;
      out.locals.assign((target?.type === "pair" ? target.last : target)?.text ?? "", step(out.visit(items), ELEMENT));
      out.visitEach(node.children.slice(2));
    },
    catch_clause: (node, out) => {
      out.locals.assign(node.get("name")?.text ?? "", out.visit(node.get("type")));
      out.visit(node.get("body"));
    },
    compound_statement: (node, out) => out.locals.block(() => out.visitExcept(node)),
    return_statement: common.returns,
    function_call_expression: (node, out) => out.call(() => out.visit(node.get("function")), node.get("arguments")),
    "member_call_expression nullsafe_member_call_expression scoped_call_expression": (node, out) =>
      out.call(() => member(node, out), node.get("arguments")),
    "member_access_expression nullsafe_member_access_expression scoped_property_access_expression class_constant_access_expression":
      member,
    object_creation_expression: (node, out) => common.construct(out, node.first, node.find("arguments")),
    "name qualified_name relative_scope": name,
    variable_name: (node, out) =>
      out.unnamed(node.text === "$this" ? out.self : (out.locals.get(node.text) ?? UNKNOWN)),
    argument: (node, out) => out.visit(node.last),
    "named_type optional_type parenthesized_expression clone_expression": common.firstChild,
    "union_type intersection_type type_list": common.anyChild,
    primitive_type: (node) =>
      /^(?:mixed|object|callable)$/.test(node.text) ? UNKNOWN : node.text === "null" ? "" : BUILT_IN,
    "string encapsed_string integer array_creation_expression": common.builtIn,
    null: common.nothing,
  },
};
