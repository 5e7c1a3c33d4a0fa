import { BASE, BUILT_IN, ELEMENT, step, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import { defineAnonymous, defineVariable, extending, functionKind, typeOrValue } from "../extraction/declarations.ts";
import type { Expression, SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";

function readBases(bases: SyntaxNode[], out: Collector): void {
  for (const base of bases) {
    if (base.type === "compound_type") readBases(base.children, out);
    else if (/type/.test(base.type)) out.inherit("extends", () => out.visit(base));
    else out.visit(base);
  }
}

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) => {
    const body = node.get("body");
    out.define({ kind, node, name: node.get("name"), body }, (_symbol, self) => {
      out.typeBody(self, () => {
        out.visitExcept(node, "name", "extend", "body", "return_type");
        readBases([...(node.get("extend")?.children ?? []), ...node.all("return_type")], out);
        // The methods of an implicit class can be called on the type of its parameter.
        const wrapped = /\bimplicit\b/.test(node.find("modifiers")?.text ?? "") && node.get("class_parameters")?.first;
        if (wrapped) extending(out, out.visit(wrapped.get("type")), () => out.visit(body));
        else out.visit(body);
      });
    });
  };

const defineFunction: Rule = (node, out) => {
  const [name, body, list] = [node.get("name"), node.get("body"), node.find("parameters")];
  // `Cart(…)` calls the `apply` of the object Cart.
  const isConstructor =
    name?.text === "this" || (name?.text === "apply" && node.parent?.parent?.type === "object_definition");
  out.define(
    { kind: isConstructor ? "constructor" : functionKind(out), node, name, body: body ?? out.endOf(node) },
    (symbol) => {
      const isExplicit = list?.first && !/^\(\s*(?:implicit|using)\b/.test(list.text);
      const isRest = (parameter: SyntaxNode) => parameter.get("type")?.type === "repeated_parameter_type";
      // An override has the default arguments of its base.
      const isOptional = (parameter: SyntaxNode) =>
        !!parameter.get("default_value") || /\boverride\b/.test(symbol.signature);
      if (isExplicit) symbol.arity = common.arityOf(list.children, isOptional, isRest);
      out.function(node, () => {
        out.visitExcept(node, "name", "body", "return_type");
        common.setType(symbol, typeOrValue(out, node.get("return_type"), body));
      });
    },
  );
};

/** Declares the names that a pattern binds. One with a capital is a constant to compare with. */
function bind(pattern: SyntaxNode | undefined, value: Expression, out: Collector): void {
  if (!pattern) return;
  if (pattern.type === "identifier" && /^[a-z_]/.test(pattern.text)) out.locals.declare(pattern.text, value);
  else if (pattern.type === "typed_pattern") bind(pattern.get("pattern"), out.visit(pattern.get("type")), out);
  else if (/_pattern$|^identifiers$/.test(pattern.type)) for (const part of pattern.children) bind(part, UNKNOWN, out);
  else out.visit(pattern);
}

const defineValue: Rule = (node, out) => {
  const name = node.get("pattern") ?? node.get("name");
  const read = () =>
    typeOrValue(
      out,
      node.get("type") ?? node.get("return_type"),
      node.get("value") ?? node.get("body") ?? node.get("default_value"),
    );
  if (name?.type === "identifier") defineVariable(out, { node, name, isConstant: !node.type.startsWith("var") }, read);
  else bind(name, name ? UNKNOWN : read(), out);
  if (name && name.type !== "identifier") read();
};

const readImports: Rule = (node, out) => {
  const place = out.current === undefined ? {} : { within: out.current };
  let path: SyntaxNode[] = [];
  const take = (selector: SyntaxNode | undefined) => {
    if (!selector) return;
    const module = path
      .map(({ text }) => text)
      .filter((part) => part !== "_root_")
      .join(".");
    const name = selector.get("name") ?? selector;
    if (selector.type === "namespace_wildcard") out.import({ module, all: true, ...place });
    else if (selector.type === "namespace_selectors") for (const one of selector.children) take(one);
    else {
      const alias = selector.get("alias") ?? name;
      const entry = { ...place, module, name: name.text };
      if (node.type === "import_declaration") out.import({ ...entry, as: alias.text }, name);
      else out.define({ kind: "constant", node, name: alias, type: out.import(entry, name) });
    }
  };
  for (const [at, child] of node.children.entries()) {
    if (child.type === ".") continue;
    const next = node.children[at + 1];
    const goesOn = child.field === "path" && next && !node.source.slice(child.end, next.start).includes(",");
    if (goesOn) path.push(child);
    else {
      take(child);
      path = [];
    }
  }
};

/** `f(a)(b) { c }` is one call, whose first list counts. */
const call: Rule = (node, out) => {
  const lists: SyntaxNode[][] = [];
  let callee: SyntaxNode | undefined = node;
  for (; callee?.type === "call_expression"; callee = callee.get("function")) {
    const list = callee.get("arguments");
    if (list) lists.unshift(list.type === "arguments" ? list.children : [list]);
  }
  const values = lists
    .flat()
    .map((one) =>
      one.type === "assignment_expression" && one.parent?.type === "arguments" ? (one.get("right") ?? one) : one,
    );
  return out.calls.read(() => out.visit(callee), { children: values }, lists[0]?.length);
};

/** What is declared in a block is local, also where the block stands in the body of a class. */
const block: Rule = (node, out) => {
  const read = () => out.visitEach(node.children).at(-1) ?? UNKNOWN;
  const outer = out.frame;
  let value = UNKNOWN;
  const returned = out.function(node, () => {
    value = read();
  });
  if (outer) out.returns(returned);
  return out.unnamed(value);
};

export const scala: Language = {
  id: "scala",
  extensions: ["scala", "sc", "sbt"],
  grammar: "scala",
  family: "java",
  implicitThis: true,
  callsWithoutBrackets: true,
  unfoundNames: "members",
  extensionMethods: "all",
  rules: {
    "package_clause package_object": (node, out) => {
      const [name, body] = [node.get("name"), node.get("body")];
      const count = out.symbols.length;
      common.defineNamespace(out, node, name, body);
      const symbol = out.symbols[count];
      // A clause without a body lasts for the rest of the file, within the clauses before it.
      if (body || !symbol) return;
      symbol.end = out.lines.count;
      out.current = count;
    },
    "import_declaration export_declaration": readImports,
    "class_definition object_definition full_enum_case": defineType("class"),
    trait_definition: defineType("trait"),
    enum_definition: defineType("enum"),
    simple_enum_case: (node, out) => out.define({ kind: "constant", node, name: node.get("name"), type: out.self }),
    given_definition: (node, out) => {
      const body = node.get("body");
      if (body?.type !== "with_template_body") return defineValue(node, out);
      if (node.get("name")) return defineType("class")(node, out);
      return defineAnonymous(out, node, body, () => readBases(node.all("return_type"), out));
    },
    extension_definition: (node, out) =>
      out.locals.scope(() => {
        out.visitExcept(node, "body");
        const receiver = node.find("parameters")?.first?.get("name")?.text ?? "";
        extending(out, out.locals.get(receiver) ?? UNKNOWN, () => out.visitEach(node.all("body")));
      }),
    "function_definition function_declaration": defineFunction,
    "val_definition var_definition val_declaration var_declaration class_parameter": defineValue,
    type_definition: (node, out) =>
      out.define({ kind: "type", node, name: node.get("name"), type: out.visit(node.get("type")) }),
    "parameter binding": (node, out) =>
      out.locals.declare(node.get("name")?.text ?? "", typeOrValue(out, node.get("type"), node.get("default_value"))),
    type_parameters: (node, out) => {
      for (const child of node.children) {
        if (child.field === "name") out.locals.declare(child.text, UNKNOWN);
        else if (child.get("name")) out.locals.declare(child.get("name")?.text ?? "", UNKNOWN);
        else out.visit(child);
      }
    },
    lambda_expression: (node, out) => {
      const [list, hint] = [node.get("parameters"), out.calls.takeCallbackParameter()];
      out.function(node, () => {
        bind(list, hint, out);
        out.visitExcept(node, "parameters");
      });
    },
    case_clause: (node, out) =>
      void out.function(node, () => {
        bind(node.get("pattern"), UNKNOWN, out);
        out.visitExcept(node, "pattern");
      }),
    enumerator: (node, out) => {
      const [pattern, ...rest] = node.children;
      const [value = UNKNOWN] = out.visitEach(rest.slice(0, 1));
      bind(pattern, node.before(rest[0]).includes("<-") ? step(value, ELEMENT) : value, out);
      out.visitEach(rest.slice(1));
    },
    for_expression: common.scope,
    "block indented_block": block,
    call_expression: call,
    infix_expression: (node, out) => {
      const [left, operator, right] = [node.get("left"), node.get("operator"), node.get("right")];
      // An operator that ends in a colon is a method of what follows it.
      const [receiver, given] = operator?.text.endsWith(":") ? [right, left] : [left, right];
      const children = given?.type === "tuple_expression" ? given.children : [given ?? node].slice(0, given ? 1 : 0);
      return out.call(() => out.member(out.visit(receiver), operator), { children }, false);
    },
    instance_expression: (node, out) => {
      const body = node.find("template_body");
      if (body)
        return defineAnonymous(out, node, body, () =>
          readBases(
            node.children.filter((child) => child !== body),
            out,
          ),
        );
      const type = out.as("call", () => out.visit(node.first));
      out.visitEach(node.children.slice(1));
      return out.unnamed(type);
    },
    "identifier type_identifier": (node, out) => {
      if (node.text === "this") return out.unnamed(out.self);
      if (node.text === "super") return step(out.self, BASE);
      return /^Any(?:Ref)?$/.test(node.text) ? UNKNOWN : out.name(node);
    },
    field_expression: common.memberAccess("value", "field"),
    "stable_type_identifier stable_identifier": (node, out) => out.member(out.visit(node.first), node.last),
    generic_type: (node, out) => common.generic(out, () => out.visit(node.get("type")), node.get("type_arguments")),
    generic_function: common.field("function"),
    "ascription_expression parenthesized_expression lazy_parameter_type": common.lastChild,
    if_expression: common.conditional,
    return_expression: common.returns,
    "string interpolated_string_expression": common.builtIn,
    "integer_literal boolean_literal": () => BUILT_IN,
    null_literal: common.nothing,
  },
};
