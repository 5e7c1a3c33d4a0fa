import { capitalised } from "@docent/common/text";
import { SCHEMA, step, UNKNOWN } from "../expressions.ts";
import type { Collector, Definition } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { CodeSymbol, Expression, SymbolKind } from "../facts.ts";
import type { GrammarLanguage, Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";

/** The local that stands for the type whose fields are being selected. No name in code can hide it. */
const SELECTED = "{}";

function define(out: Collector, definition: Omit<Definition, "name">, inside: (symbol: CodeSymbol) => void): void {
  const { node } = definition;
  const description = node.find("description");
  const name = node.find("name") ?? node.find("fragment_name") ?? node.find("enum_value");
  const doc = description?.text.replace(/^"+|"+$/g, "");
  out.define({ ...definition, name, doc, head: description && name }, (symbol) => {
    symbol.graphql = true;
    inside(symbol);
  });
}

/** The parts of a node that are neither its name nor what it selects. */
const partsOf = (node: SyntaxNode) => node.children.filter(({ type }) => type !== "name" && type !== "selection_set");

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) =>
    define(out, { kind, node, parent: null }, () => out.visitEach(partsOf(node)));

function select(node: SyntaxNode, type: Expression, out: Collector): void {
  out.locals.scope(() => {
    out.locals.declare(SELECTED, type);
    out.visit(node.find("selection_set"));
  });
}

const operation: Rule = (node, out) => {
  const keyword = node.find("operation_type")?.text ?? "query";
  const read = () => {
    out.visitEach(partsOf(node));
    select(node, step(SCHEMA, capitalised(keyword)), out);
  };
  if (node.find("name")) define(out, { kind: "operation", node, parent: null, body: node.last }, read);
  else read();
};

function selectOn(node: SyntaxNode, out: Collector): void {
  const condition = node.find("type_condition");
  select(node, condition ? out.visit(condition.first) : (out.locals.get(SELECTED) ?? UNKNOWN), out);
}

export const graphql: GrammarLanguage = {
  id: "graphql",
  extensions: ["graphql", "graphqls", "gql"],
  grammar: "graphql",
  closedTypes: true,
  mention: { before: String.raw`\s*[({]` },
  rules: {
    "object_type_definition object_type_extension input_object_type_definition input_object_type_extension":
      defineType("model"),
    "interface_type_definition interface_type_extension": defineType("interface"),
    "enum_type_definition enum_type_extension": defineType("enum"),
    "union_type_definition union_type_extension scalar_type_definition": defineType("type"),
    "field_definition input_value_definition enum_value_definition": (node, out) => {
      if (node.parent?.type === "arguments_definition") return out.visit(node.find("type"));
      const kind = node.type === "enum_value_definition" ? "constant" : "field";
      return define(out, { kind, node, body: out.endOf(node) }, (symbol) => {
        out.visit(node.find("arguments_definition"));
        common.setType(symbol, out.visit(node.find("type")));
      });
    },
    implements_interfaces: (node, out) => {
      out.visit(node.find("implements_interfaces"));
      out.inherit("implements", () => out.visit(node.find("named_type")));
    },
    operation_definition: operation,
    fragment_definition: (node, out) =>
      define(out, { kind: "fragment", node, parent: null, body: node.last }, () => selectOn(node, out)),
    inline_fragment: selectOn,
    field: (node, out) => {
      const selected = out.as("call", () => out.member(out.locals.get(SELECTED) ?? UNKNOWN, node.find("name")));
      select(node, selected, out);
    },
    fragment_spread: (node, out) => out.as("call", () => out.member(SCHEMA, node.first)),
    named_type: (node, out) => out.member(SCHEMA, node.first),
    "type non_null_type list_type": common.firstChild,
  },
};
