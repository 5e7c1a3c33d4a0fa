import type { SyntaxNode } from "../syntax/node.ts";
import type { Assign, Code, FunctionCode, Item, Parameter, TypeName } from "./code.ts";
import { classOf, typeOf } from "./go-types.ts";
import { common, literal, NOTHING, type Sketcher, type SketchRules, template } from "./sketcher.ts";

function parametersOf(node: SyntaxNode, out: Sketcher): Parameter[] {
  const type = typeOf(node.get("type"), out);
  const names = node.get("name") ? node.all("name").map(({ text }) => text) : ["_"];
  const rest = node.type === "variadic_parameter_declaration" ? "list" : undefined;
  return names.map((name) => ({ name, type, rest }));
}

/** The statements of a block, without a scope of their own. */
const statementsIn = (node: SyntaxNode | undefined, out: Sketcher) =>
  out.all(node?.type === "block" ? node.children : [node]);

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const [name, receiver] = [node.get("name"), node.get("receiver")?.first];
  return {
    is: "function",
    name: name?.text,
    parameters: node.get("parameters")?.children.flatMap((one) => parametersOf(one, out)) ?? [],
    self: receiver?.get("name")?.text,
    owner: typeOf(receiver?.get("type"), out),
    returns: typeOf(node.get("result"), out),
    doc: out.doc(node),
    body: statementsIn(node.get("body"), out),
    ...out.span(node, name),
  };
}

/** An element that is written without its type has the one that its list or map holds. */
function compositeOf(body: SyntaxNode | undefined, type: TypeName | undefined, out: Sketcher): Code {
  const isCollection = type?.name === "list" || type?.name === "map";
  const held = isCollection ? type.args?.[0] : undefined;
  const items = (body?.children ?? []).map((element): Item => {
    const [key, given] = [element.get("key")?.first, (element.get("value") ?? element).first];
    const value = given?.type === "literal_value" ? compositeOf(given, held, out) : out.code(given);
    return { name: key?.text.replace(/^["`]|["`]$/g, ""), value };
  });
  if (type?.name === "list") return { is: "list", items };
  return type?.name === "map" ? { is: "table", items } : { is: "table", items, type, isStruct: true };
}

function callOf(node: SyntaxNode, out: Sketcher): Code {
  const [callee, given] = [node.get("function"), node.get("arguments")?.children ?? []];
  if (callee?.text === "new") return compositeOf(undefined, typeOf(given[0], out), out);
  if (callee?.text === "make" && given[0]?.type === "slice_type") return { is: "list", items: [] };
  const args = given.map(
    (one): Item =>
      one.type === "variadic_argument" ? { value: out.code(one.first), isSpread: true } : { value: out.code(one) },
  );
  if (callee?.text !== "append") return out.call(node, out.code(callee), args);
  return { is: "list", items: args.map((item, at) => (at === 0 ? { ...item, isSpread: true } : item)) };
}

/** Of a call with several results, only the first is followed. */
function assignments(targets: SyntaxNode[], values: Code[], out: Sketcher, more: Partial<Assign> = {}): Code {
  const parts = targets.map((target, at) => out.assign(out.code(target), values[at], more));
  return { is: "group", parts };
}

const valuesIn = (list: SyntaxNode | undefined, out: Sketcher) => list?.children.map((one) => out.code(one)) ?? [];

function variablesOf(node: SyntaxNode, out: Sketcher): Code {
  const written = node.get("type");
  const type = typeOf(written, out);
  const names = node.all("name").filter((name) => name.type === "identifier");
  const startsEmpty = !node.get("value") && /^(?:slice_type|qualified_type|type_identifier)$/.test(written?.type ?? "");
  const values = startsEmpty ? names.map(() => compositeOf(undefined, type, out)) : valuesIn(node.get("value"), out);
  return assignments(names, values, out, { type, declares: true });
}

function loopOf(node: SyntaxNode, out: Sketcher): Code {
  const range = node.find("range_clause");
  if (!range) return common.branch(node, out);
  const [key = "_", item = "#item"] = range.get("left")?.children.map(({ text }) => text) ?? [];
  const body = statementsIn(node.get("body"), out);
  return { is: "each", key, names: [item], of: out.code(range.get("right")), body };
}

export const go: SketchRules = {
  identifier: common.name,
  "int_literal float_literal": common.number,
  "true false": common.boolean,
  nil: common.null,
  "interpreted_string_literal raw_string_literal": (node, out) =>
    template(node.children, out, (part) => (part.type === "escape_sequence" ? part.text.slice(1) : part.text)),
  "parenthesized_expression type_assertion_expression": common.first,
  "unary_expression type_conversion_expression": (node, out) => out.code(node.get("operand")),
  "package_clause import_declaration": common.nothing,
  "expression_case default_case type_case communication_case": common.branch,
  if_statement: (node, out) => ({
    is: "group",
    parts: node.children.flatMap((child) => statementsIn(child, out)),
    isBranch: true,
  }),
  block: (node, out) => ({ is: "group", parts: out.all(node.children), isBlock: true }),
  for_statement: loopOf,
  return_statement(node, out) {
    const [value = NOTHING, ...others] = valuesIn(node.first, out);
    const calls = others.filter(({ is }) => is === "call");
    return { is: "group", parts: [...calls, { is: "return", value }] };
  },
  binary_expression: common.binary,
  selector_expression(node, out) {
    // These constants are texts, which may be joined to a path.
    const method = /^http\.Method([A-Z][a-z]+)$/.exec(node.text)?.[1];
    return method ? literal(method.toUpperCase()) : out.member(out.code(node.get("operand")), node.get("field"));
  },
  index_expression: (node, out) => out.element(out.code(node.get("operand")), node.get("index")),
  call_expression: callOf,
  composite_literal: (node, out) => compositeOf(node.get("body"), typeOf(node.get("type"), out), out),
  "function_declaration method_declaration method_elem func_literal": functionOf,
  "type_spec type_alias": classOf,
  "var_spec const_spec": variablesOf,
  short_var_declaration: (node, out) =>
    assignments(node.get("left")?.children ?? [], valuesIn(node.get("right"), out), out, { declares: true }),
  assignment_statement(node, out) {
    const targets = node.get("left")?.children ?? [];
    const values = valuesIn(node.get("right"), out);
    if (node.get("operator")?.text !== "+=") return assignments(targets, values, out);
    return assignments(targets, [{ is: "join", parts: [out.code(targets[0]), ...values] }], out);
  },
};
