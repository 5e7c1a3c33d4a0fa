import { posix } from "node:path";
import { BASE, BUILT_IN, ELEMENT, step, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import { defineVariable, extending, functionKind, narrow } from "../extraction/declarations.ts";
import type { Expression, SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import { folderOf, foldersAbove, inFolder, type PathIndex } from "../path-index.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { nest } from "./dart-syntax.ts";

/** The local that stands for what a cascade is applied to. No name in Dart can hide it. */
const CASCADED = "..";

function findModule(module: string, from: string, paths: PathIndex): { path: string } | "outside" | undefined {
  if (!module.includes(":")) return paths.firstOf([posix.join(folderOf(from), module)]);
  const [, name, inner] = /^package:([^/]+)\/(.+)/.exec(module) ?? [];
  if (!inner) return "outside";
  const [inNamedFolder] = paths.endingIn([`${name}/lib/${inner}`], from);
  if (inNamedFolder) return { path: inNamedFolder };
  // A package's folder need not have its name.
  return paths.firstOf(foldersAbove(from).map((folder) => inFolder(folder, `lib/${inner}`))) ?? "outside";
}

function uriIn(node: SyntaxNode): string {
  return /["'](.*?)["']/.exec(node.text)?.[1] ?? "";
}

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) => {
    const body = node.get("body") ?? node.find("class_body");
    out.define({ kind, node, name: node.find("identifier"), body }, (_symbol, self) => {
      out.visitEach([...node.findAll("annotation"), node.find("type_parameters")]);
      const superclass = node.find("superclass") ?? node;
      // A mixin's members come before those of the class that it is mixed into.
      const extended = [...(superclass.find("mixins")?.findAll("type").reverse() ?? []), ...superclass.findAll("type")];
      for (const base of extended) out.inherit("extends", () => out.visit(base));
      for (const base of node.find("interfaces")?.findAll("type") ?? [])
        out.inherit("implements", () => out.visit(base));
      out.typeBody(self, () => out.visit(body));
    });
  };

function kindOf(signature: SyntaxNode, out: Collector): SymbolKind {
  if (signature.type.includes("constructor")) return "constructor";
  return /^[gs]etter/.test(signature.type) ? "property" : functionKind(out);
}

function defineFunction(node: SyntaxNode, signature: SyntaxNode, out: Collector): void {
  const [body, list] = [node.find("function_body"), signature.find("formal_parameter_list")];
  const name = signature.findAll("identifier").at(-1) ?? signature.find("binary_operator");
  const kind = kindOf(signature, out);
  out.define({ kind, node, name, body: body ?? out.endOf(node) }, (symbol) => {
    const optional = list?.find("optional_formal_parameters")?.findAll("formal_parameter") ?? [];
    const required = list?.findAll("formal_parameter") ?? [];
    if (kind === "method" || kind === "function") symbol.arity = [required.length, required.length + optional.length];
    out.function(node, () => {
      out.visit(signature.find("type_parameters"));
      const result = common.resultType(out, signature.find("type"));
      common.setType(symbol, kind === "constructor" ? out.self : result);
      out.visitEach([list, ...node.children.filter((child) => child !== signature)]);
    });
  });
}

/** The variables in a list have the type that stands before it, or else that of their values. */
function defineVariables(
  node: SyntaxNode,
  variables: SyntaxNode[],
  type: SyntaxNode | undefined,
  out: Collector,
): void {
  for (const variable of variables) {
    const name = variable.get("name") ?? variable.first;
    defineVariable(out, { node, name, isConstant: variable.type === "static_final_declaration" }, () => {
      const [declared, value] = out.visitEach([type, variable.after(name)]);
      return (type ? declared : value) ?? UNKNOWN;
    });
  }
}

/** One part of a declaration in a file or a type. A type there belongs to the list of variables after it. */
function readMember(node: SyntaxNode, part: SyntaxNode, out: Collector): void {
  if (/^(?:initialized_identifier|static_final_declaration)_list$/.test(part.type)) {
    const before = node.children[node.children.indexOf(part) - 1];
    defineVariables(
      node.type === "root" ? part : node,
      part.children,
      before?.type === "type" ? before : undefined,
      out,
    );
  } else if (part.type !== "type") out.visit(part);
}

function readType(node: SyntaxNode, out: Collector): Expression {
  const parts = node.findAll("type_identifier");
  const head = parts[0]?.text ?? "";
  if (head === "dynamic" || head === "Object") return UNKNOWN;
  if (/^(?:int|double|num|bool)$/.test(head)) return BUILT_IN;
  return common.qualified(out, parts, node.find("type_arguments"));
}

const call: Rule = (node, out) => {
  const children = node.find("arguments")?.children.flatMap((argument) => argument.last ?? []) ?? [];
  const [type, named] = [node.find("type"), node.find("identifier")];
  out.visit(node.find("type_arguments"));
  if (node.type === "call") return out.call(() => out.visit(node.first), { children });
  return out.call(() => (named ? out.member(out.visit(type), named) : out.visit(type)), { children });
};

export const dart: Language = {
  id: "dart",
  extensions: ["dart"],
  grammar: "dart",
  findModule,
  implicitThis: true,
  callsTypeAliases: true,
  callsWithoutBrackets: true,
  extensionMethods: "all",
  rules: {
    root: (node, out) => {
      nest(node);
      for (const child of node.children) {
        if (child.type.endsWith("_signature")) defineFunction(child, child, out);
        else readMember(node, child, out);
      }
    },
    declaration: (node, out) => {
      const signature = node.children.find(({ type }) => type.endsWith("_signature"));
      if (signature) defineFunction(node, signature, out);
      else for (const child of node.children) readMember(node, child, out);
    },
    import_specification: (node, out) => {
      const as = node.find("identifier")?.text;
      out.import(as ? { module: uriIn(node), as } : { module: uriIn(node), all: true, private: true });
    },
    "library_export part_directive": (node, out) => void out.import({ module: uriIn(node), all: true }),
    part_of_directive: (node, out) => void out.import({ module: uriIn(node), isWhole: true }),
    "class_definition extension_type_declaration": defineType("class"),
    mixin_declaration: defineType("trait"),
    enum_declaration: defineType("enum"),
    enum_constant: (node, out) =>
      out.define({ kind: "constant", node, name: node.get("name"), type: out.self }, () =>
        out.visitExcept(node, "name"),
      ),
    extension_declaration: (node, out) => {
      const [name, body] = [node.get("name"), node.get("body")];
      out.define({ kind: "class", node, name, text: name?.text ?? "anonymous", body }, () => {
        out.visit(node.find("type_parameters"));
        const type = out.visit(node.find("type"));
        out.typeBody(type, () => extending(out, type, () => out.visit(body)));
        out.addImplicitReceiver(node, type);
      });
    },
    type_alias: (node, out) => {
      const [first, second] = node.findAll("type");
      const isOldStyle = node.find("formal_parameter_list") !== undefined;
      const name = (isOldStyle ? (second ?? first) : first)?.first;
      out.define({ kind: "type", node, name }, (symbol) => common.setType(symbol, out.visit(node.last)));
    },
    function: (node, out) => defineFunction(node, node.first ?? node, out),
    initialized_variable_definition: (node, out) =>
      defineVariables(node, [node, ...node.findAll("initialized_identifier")], node.find("type"), out),
    formal_parameter: (node, out) => {
      const name = node.find("identifier");
      const [type = UNKNOWN] = out.visitEach([node.find("type"), node.find("function_type")]);
      if (name) out.locals.declare(name.text, type);
    },
    type_parameter: (node, out) => {
      const name = node.find("type")?.text ?? "";
      out.locals.declare(name, UNKNOWN);
      out.locals.declare(name, out.visit(node.find("type_bound")?.first));
    },
    catch_parameters: (node, out) => {
      for (const { text } of node.children) out.locals.declare(text, UNKNOWN);
    },
    for_loop_parts: (node, out) => {
      const [name, type] = [node.get("name"), node.find("type")];
      if (!name) return out.visitExcept(node);
      const element = step(out.visit(node.get("value")), ELEMENT);
      out.locals.declare(name.text, type ? out.visit(type) : element);
    },
    function_expression: (node, out) => {
      const [list, hint] = [node.get("parameters"), out.calls.takeCallbackParameter()];
      out.function(node, () => {
        out.visit(list);
        if (list?.first?.children.length === 1) out.locals.declare(list.first.text, hint);
        out.visitExcept(node, "parameters");
      });
    },
    "block for_statement": common.scope,
    "call new_expression const_object_expression constructor_invocation": call,
    // `: super.named(…)` and `: this.named(…)` after a constructor's parameters.
    "initializer_list_entry redirection": (node, out) => {
      const [name, list] = [node.find("identifier"), node.find("arguments")];
      if (!name || !list) return out.visitExcept(node);
      return out.call(() => out.member(out.visit(node.first), name), list, false);
    },
    member: (node, out) => out.member(out.visit(node.first), node.last),
    index: (node, out) => out.unnamed(step(out.visitEach(node.children)[0] ?? UNKNOWN, ELEMENT)),
    cascade: (node, out) => {
      const target = out.visit(node.first);
      out.locals.scope(() => {
        out.locals.declare(CASCADED, target);
        out.visit(node.last);
      });
      return out.unnamed(target);
    },
    cascade_selector: (node, out) =>
      node.first?.type === "identifier"
        ? out.member(out.locals.get(CASCADED) ?? UNKNOWN, node.first)
        : out.visit(node.first),
    "identifier identifier_dollar_escaped": common.name,
    type: readType,
    this: common.self,
    super: (_node, out) => step(out.self, BASE),
    type_test_expression: (node, out) => narrow(out, node.first, out.visitEach(node.children).at(-1) ?? UNKNOWN),
    "unchanged parenthesized_expression assignable_expression": common.firstChild,
    "unary_expression await_expression type_cast_expression type_cast type_test": common.lastChild,
    if_null_expression: common.anyChild,
    "label library_name": common.skip,
    string_literal: common.builtIn,
    null_literal: common.nothing,
  },
};
