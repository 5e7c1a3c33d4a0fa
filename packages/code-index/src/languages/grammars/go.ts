import { BUILT_IN, ELEMENT, step, UNKNOWN, wordSet } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { Expression } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const STANDARD = wordSet(`archive compress container crypto database debug encoding go hash html image index io log math
  mime net os path regexp runtime sync testing text time unicode`);
const BASIC = /^(?:string|bool|byte|rune|u?int\d*|float\d+)$/;

function packageName(module: string): string {
  return module
    .replace(/[/.]v\d+$/, "")
    .replace(/^.*\/(?:go-)?|[.-]go$/g, "")
    .replaceAll("-", "");
}

function declareAll(list: SyntaxNode | undefined, out: Collector): Expression[] {
  const declared = (list?.children ?? []).map((parameter) => {
    const type = out.visit(parameter.get("type"));
    return { parameter, type: parameter.type.startsWith("variadic") ? step(type, "*") : type };
  });
  for (const { parameter, type } of declared)
    for (const name of parameter.all("name")) out.locals.declare(name.text, type);
  return declared.map(({ type }) => type);
}

/** Gives the first result. */
function readFunction(node: SyntaxNode, out: Collector): Expression {
  const result = node.get("result");
  let type = UNKNOWN;
  out.function(node, () => {
    declareAll(node.get("type_parameters"), out);
    type = result?.type === "parameter_list" ? (declareAll(result, out)[0] ?? UNKNOWN) : out.visit(result);
    declareAll(node.get("parameters"), out);
    out.visit(node.get("body"));
  });
  return type;
}

/** The types in a list, without the names of parameters and packages. */
function typesIn(list: SyntaxNode | undefined): string[] {
  const types =
    list?.type !== "parameter_list"
      ? [list]
      : list.children.flatMap((one) => Array.from({ length: one.all("name").length || 1 }, () => one.get("type")));
  return types.map(
    (type) =>
      type?.text
        .replace(/\w+\.|\s/g, "")
        .replaceAll("interface{}", "any")
        .replace(/^func.*/, "func") ?? "",
  );
}

const defineFunction: Rule = (node, out) => {
  const receiver = node.get("receiver")?.first;
  const owner = receiver && /[\p{L}\p{N}_]+/u.exec(receiver.get("type")?.text ?? "")?.[0];
  const kind = node.type === "function_declaration" ? "function" : "method";
  out.define({ kind, node, name: node.get("name"), body: node.get("body"), qualifier: owner, owner }, (symbol) => {
    const parameters = node.get("parameters");
    const count = typesIn(parameters).length;
    if (kind === "method") symbol.shape = `${typesIn(parameters)}:${typesIn(node.get("result"))}`;
    symbol.arity = parameters?.last?.type.startsWith("variadic") ? [count - 1, common.MANY] : [count, count];
    declareAll(node.get("receiver"), out);
    common.setType(symbol, readFunction(node, out));
  });
};

const defineType: Rule = (node, out) => {
  const type = node.get("type");
  const kind = type?.type === "struct_type" ? "struct" : type?.type === "interface_type" ? "interface" : "type";
  const whole = node.parent?.children.length === 1 ? node.parent : node;
  out.define({ kind, node: whole, name: node.get("name") }, (symbol) => {
    declareAll(node.get("type_parameters"), out);
    if (kind === "type") return common.setType(symbol, out.visit(type));
    for (const member of (kind === "struct" ? type?.first : type)?.children ?? []) {
      const names = member.all("name");
      if (member.type === "method_elem") defineFunction(member, out);
      else if (names.length === 0) out.inherit("extends", () => out.visit(member.get("type") ?? member.first));
      else {
        const held = out.visit(member.get("type"));
        for (const name of names) out.define({ kind: "field", node: member, name, type: held });
      }
    }
  });
};

const variables: Rule = (node, out) => {
  const [type, values] = [node.get("type"), node.get("value")?.children ?? []];
  const whole = node.parent?.children.length === 1 && node.parent.type !== "var_spec_list" ? node.parent : node;
  for (const [position, name] of node.all("name").entries()) {
    if (name.type !== "identifier") continue;
    const read = () => {
      const value = out.visit(values[position]);
      return type ? out.visit(type) : value;
    };
    if (out.frame || name.text === "_") out.locals.declare(name.text, read());
    else
      out.define({ kind: node.type === "const_spec" ? "constant" : "variable", node: whole, name }, (symbol) =>
        common.setType(symbol, read()),
      );
  }
};

function declareNames(list: SyntaxNode | undefined, values: Expression[], out: Collector): void {
  for (const [position, name] of (list?.children ?? []).entries()) {
    const value = values[position] ?? UNKNOWN;
    if (name.type === "identifier" && (value !== UNKNOWN || position === 0 || out.locals.get(name.text) === undefined))
      out.locals.declare(name.text, value, false);
  }
}

export const go: Language = {
  id: "go",
  extensions: ["go"],
  grammar: "go",
  closedTypes: true,
  implicitInterfaces: true,
  capitalsConstruct: true,
  rules: {
    package_clause: (node, out) => common.openNamespace(out, node, node.first),
    import_spec: (node, out) => {
      const module = node.get("path")?.text.slice(1, -1) ?? "";
      const as = node.get("name")?.text ?? packageName(module);
      out.import(as === "." ? { module, all: true } : { module, as });
    },
    "function_declaration method_declaration": defineFunction,
    func_literal: (node, out) => void readFunction(node, out),
    "type_spec type_alias": defineType,
    "var_spec const_spec": variables,
    short_var_declaration: (node, out) =>
      declareNames(node.get("left"), out.visitEach(node.get("right")?.children), out),
    range_clause: (node, out) =>
      declareNames(node.get("left"), [UNKNOWN, step(out.visit(node.get("right")), ELEMENT)], out),
    type_switch_statement: (node, out) => {
      out.visit(node.get("initializer"));
      const value = out.visit(node.get("value"));
      for (const branch of node.children.filter(({ field }) => !field)) {
        out.locals.scope(() => {
          const types = out.visitEach(branch.all("type").filter(({ type }) => type !== ","));
          declareNames(node.get("alias"), types.length === 1 ? types : [value], out);
          out.visitExcept(branch, "type");
        });
      }
    },
    "block if_statement for_statement expression_case communication_case": common.scope,
    call_expression: (node, out) => {
      const [callee, list] = [node.get("function"), node.get("arguments")];
      if (callee?.type === "identifier" && /^(?:new|make|append)$/.test(callee.text))
        return out.unnamed(out.visitEach(list?.children)[0] ?? UNKNOWN);
      // One call with several results can fill all the parameters.
      const isCounted = list?.children.length !== 1 || list.first?.type !== "call_expression";
      return out.call(() => out.visit(callee), list, isCounted);
    },
    type_conversion_expression: (node, out) => {
      out.visit(node.get("operand"));
      return step(
        out.as("call", () => out.visit(node.get("type"))),
        "()",
      );
    },
    composite_literal: (node, out) => {
      const type = out.as("call", () => out.visit(node.get("type")));
      for (const element of node.get("body")?.children ?? []) {
        const key = element.get("key")?.first;
        const isField = key?.type === "identifier" && node.get("type")?.type !== "map_type";
        if (isField) out.member(type, key);
        out.visit(isField ? element.get("value") : element);
      }
      return out.unnamed(type);
    },
    "identifier package_identifier": common.name,
    type_identifier: (node, out) =>
      BASIC.test(node.text) ? BUILT_IN : /^(?:any|error)$/.test(node.text) ? UNKNOWN : out.name(node),
    selector_expression: common.memberAccess("operand", "field"),
    qualified_type: common.memberAccess("package", "name"),
    index_expression: common.elementOf("operand"),
    "unary_expression slice_expression": common.field("operand"),
    "type_assertion_expression generic_type": common.field("type"),
    "pointer_type parenthesized_expression parenthesized_type type_constraint type_elem": common.firstChild,
    "slice_type array_type implicit_length_array_type": common.collectionOf("element"),
    map_type: common.collectionOf("value"),
    "parameter_declaration field_declaration": (node, out) => out.visit(node.get("type")),
    "interpreted_string_literal raw_string_literal int_literal": common.builtIn,
  },
  packageName,
  fitsFolder(module, folder) {
    const [wanted, actual] = [module.split("/").reverse(), folder.split("/").filter(Boolean).reverse()];
    if (wanted.length < 2 || STANDARD.has(wanted.at(-1) ?? "")) return 0;
    const shared = actual.findIndex((segment, at) => segment !== wanted[at]);
    return shared < 0 ? actual.length + 1 : shared;
  },
};
