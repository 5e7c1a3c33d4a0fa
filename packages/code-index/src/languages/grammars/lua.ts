import { BUILT_IN, either, symbolExpression, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { Expression } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import type { PathIndex } from "../path-index.ts";
import type { SyntaxNode } from "../syntax/node.ts";

function findModule(module: string, from: string, paths: PathIndex): { path: string } | "outside" {
  const stem = module.replaceAll(".", "/");
  const [path] = paths.endingIn([`${stem}.lua`, `${stem}/init.lua`], from).filter((one) => one !== from);
  return path ? { path } : "outside";
}

/** The module that `require "name"` asks for. */
function requiredBy(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "function_call" || !/^(?:require\b[\s("']|pcall\(\s*require\s*,)/.test(node.text.slice(0, 30)))
    return undefined;
  if (node.get("name")?.type !== "identifier") return undefined;
  return node.get("arguments")?.find("string")?.get("content")?.text;
}

function readFunction(node: SyntaxNode, out: Collector, self: Expression): Expression {
  const parameters = node.get("parameters")?.all("name") ?? [];
  return out.function(node, () => {
    if (node.get("name")?.get("method")) out.locals.declare("self", self);
    for (const { text } of parameters) out.locals.declare(text, text === "self" ? self : UNKNOWN, false);
    out.visit(node.get("body"));
  });
}

/** Defines a name, or a member of a table, as the function or other value that is given to it. */
function define(
  node: SyntaxNode,
  target: SyntaxNode,
  value: SyntaxNode | undefined,
  isLocal: boolean,
  out: Collector,
): void {
  const table = target.get("table");
  const name = target.get("field") ?? target.get("method") ?? target;
  const isField = node.type === "field";
  const owner = table && out.visit(table);
  const holder = isField ? out.self : (owner ?? UNKNOWN);
  const qualifier = table?.text.replace(/\s/g, "");
  const text = node.type === "return_statement" ? "default" : name.text;
  const place = { node, name, text, ...(table && { owner, qualifier }) };
  if (!table && !isField) out.locals.forget(name.text);

  if (value?.type.startsWith("function_de")) {
    const kind = table || isField ? "method" : "function";
    out.define({ ...place, kind, body: out.endOf(value.get("parameters") ?? value) }, (symbol) => {
      if (isLocal) symbol.fileLocal = true;
      common.setType(symbol, readFunction(value, out, holder));
    });
    return;
  }
  out.define({ ...place, kind: table || isField ? "field" : "variable" }, (symbol, self) => {
    if (isLocal) symbol.fileLocal = true;
    if (value?.type !== "table_constructor") return common.setType(symbol, out.visit(value));
    out.typeBody(self, () => {
      for (const field of value.children) {
        const key = field.get("name");
        const isNamed = key?.type === "identifier" && !field.text.startsWith("[");
        if (isNamed) define(field, key, field.get("value"), false, out);
        else out.visit(field);
      }
    });
  });
}

function assignName(
  node: SyntaxNode,
  target: SyntaxNode,
  value: SyntaxNode | undefined,
  isLocal: boolean,
  out: Collector,
): void {
  const name = target.text;
  const module = requiredBy(value);
  const isKnownLocal = !isLocal && out.locals.get(name) !== undefined;
  const isKnownSymbol = !isLocal && out.memberNamed(undefined, name) !== undefined;
  if (module !== undefined && !out.frame) out.import({ module, as: name });
  else if (value?.type === "function_definition") define(node, target, value, isLocal, out);
  else if (isLocal && (out.frame || !value)) out.locals.declare(name, out.visit(value), false);
  else if (isKnownLocal) out.locals.assign(name, out.visit(value));
  else if (isKnownSymbol) out.visit(value);
  // A global that a function sets belongs to no function.
  else if (out.frame) out.define({ kind: "variable", node, name: target, parent: null, type: out.visit(value) });
  else define(node, target, value, isLocal, out);
}

function assign(node: SyntaxNode, out: Collector, isLocal: boolean): void {
  const values = node.find("expression_list")?.children ?? [];
  const targets = node.find("variable_list")?.all("name") ?? [];
  // In `local ok, module = pcall(require, "name")`, the second gets the module.
  const given = values[0]?.get("name")?.text === "pcall" && requiredBy(values[0]) ? [undefined, values[0]] : values;
  for (const [at, target] of targets.entries()) {
    const value = given[at];
    // As in `M.save = save`, which a function may do too.
    const isExported = value?.type === "identifier" && out.locals.get(value.text) === undefined;
    const definesMember = !out.frame || isExported || value?.type === "function_definition";
    if (target.type === "identifier") assignName(node, target, value, isLocal, out);
    else if (target.type === "dot_index_expression" && definesMember) define(node, target, value, false, out);
    else out.visitEach([target, value]);
  }
  out.visitEach(values.slice(targets.length));
}

const call: Rule = (node, out) => {
  const module = requiredBy(node);
  if (module !== undefined) return out.unnamed(out.import({ module }));
  const list = node.get("arguments");
  if (node.get("name")?.text === "setmetatable") {
    // The table keeps its own members, and gains those of its metatable.
    const [table = UNKNOWN, meta = UNKNOWN] = out.visitEach(list?.children);
    return out.unnamed(list?.first?.type === "table_constructor" ? meta : table);
  }
  return out.call(() => out.visit(node.get("name")), list, false);
};

export const lua: Language = {
  id: "lua",
  extensions: ["lua"],
  grammar: "lua",
  findModule,
  explicitExports: true,
  unfoundNames: "globals",
  rules: {
    function_declaration: (node, out) =>
      define(node, node.get("name") ?? node, node, node.text.startsWith("local"), out),
    variable_declaration: (node, out) => assign(node.find("assignment_statement") ?? node, out, true),
    assignment_statement: (node, out) => assign(node, out, false),
    function_definition: (node, out) => {
      readFunction(node, out, UNKNOWN);
      return out.unnamed(UNKNOWN);
    },
    return_statement: (node, out) => {
      const value = node.first?.first;
      if (out.frame) return out.returns(out.visitEach(node.first?.children)[0] ?? "");
      // What a file returns is the module.
      const count = out.symbols.length;
      if (!value || !/^(?:table_constructor|function_definition)$/.test(value.type)) {
        return void out.exports.push({ name: "default", value: out.visit(value) });
      }
      define(node, node, value, true, out);
      out.exports.push({ name: "default", value: symbolExpression(count) });
    },
    "for_generic_clause for_numeric_clause": (node, out) => {
      const variables = (node.find("variable_list") ?? node).all("name");
      out.visitEach(node.children.filter((child) => child.field !== "name" && child.type !== "variable_list"));
      for (const { text } of variables) out.locals.declare(text, UNKNOWN);
    },
    "block for_statement": common.scope,
    field: (node, out) =>
      out.visitEach([node.text.startsWith("[") ? node.get("name") : undefined, node.get("value")])[1],
    function_call: call,
    identifier: common.name,
    dot_index_expression: common.memberAccess("table", "field"),
    method_index_expression: common.memberAccess("table", "method"),
    parenthesized_expression: common.firstChild,
    binary_expression: (node, out) => {
      const [left, right] = [out.visit(node.get("left")), out.visit(node.get("right"))];
      return out.unnamed(
        /^\W*or\b/.test(node.source.slice(node.get("left")?.end, node.get("right")?.start))
          ? either(left, right)
          : UNKNOWN,
      );
    },
    "string number": () => BUILT_IN,
    nil: common.nothing,
  },
};
