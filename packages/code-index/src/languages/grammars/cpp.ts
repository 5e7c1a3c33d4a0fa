import { BUILT_IN, COLLECTION, ELEMENT, step, UNKNOWN, unapplied } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { CodeSymbol, Expression, SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import { withoutConditionals } from "../syntax/conditionals.ts";
import type { SyntaxNode } from "../syntax/node.ts";

/** Takes a declarator apart: its name, its parameters if it declares a function, and whether it is an array. */
function declared(declarator: SyntaxNode | undefined) {
  let name = declarator;
  let parameters: SyntaxNode | undefined;
  let isArray = false;
  while (name?.type.endsWith("_declarator")) {
    if (name.type === "function_declarator") parameters = name.get("parameters");
    // A pointer to a function is data.
    else if (name.type === "pointer_declarator") parameters = undefined;
    isArray ||= name.type === "array_declarator";
    name = name.get("declarator") ?? name.last;
  }
  return { name, parameters, isArray };
}

function markStatic(node: SyntaxNode, symbol: CodeSymbol, out: Collector): void {
  const isMember = symbol.parent !== undefined && out.symbols[symbol.parent]?.kind !== "namespace";
  const isStatic = node.find("storage_class_specifier")?.text === "static";
  if (isStatic && !isMember && !/\binline\b/.test(symbol.signature)) symbol.fileLocal = true;
}

/** In C, an empty list allows any arguments. */
function arityOf(parameters: SyntaxNode | undefined): [number, number] | undefined {
  if (!parameters?.first || parameters.text.includes("...")) return undefined;
  if (parameters.first.text === "void") return [0, 0];
  const isOptional = ({ type }: SyntaxNode) => type === "optional_parameter_declaration";
  return common.arityOf(parameters.children, isOptional, () => false);
}

function defineFunction(node: SyntaxNode, declarator: SyntaxNode | undefined, out: Collector): void {
  const { name, parameters } = declared(declarator);
  const body = node.get("body");
  // `TEST_F(Suite, Name) { ... }` is a method of its suite.
  const isTest = !node.get("type") && /^[A-Z_]*TEST/.test(name?.text ?? "") && parameters?.children.length === 2;
  const operator = name?.type.startsWith("operator") && name.text.replace(/\s|(?<!operator)\(.*/g, "");
  const path = isTest ? parameters.children.map(({ text }) => text) : operator ? [operator] : common.segmentsOf(name);
  const text = path.pop();
  const owner = path.join(".") || undefined;
  const isInType = out.enclosing?.kind === "class" || out.enclosing?.kind === "struct";
  const holder = path.at(-1) ?? (isInType ? out.enclosing?.name : undefined);
  const kind = holder === undefined ? "function" : holder === text ? "constructor" : "method";
  out.define({ kind, node, name, text, qualifier: owner, owner, body: body ?? out.endOf(node) }, (symbol) => {
    markStatic(node, symbol, out);
    if (!body) symbol.declaration = true;
    const arity = arityOf(parameters);
    if (arity) symbol.arity = arity;
    common.setType(symbol, out.visit(node.get("type")));
    if (owner) out.locals.declare("this", owner);
    out.function(node, () => out.visitEach([parameters, node.find("field_initializer_list"), body]));
  });
}

const declaration: Rule = (node, out) => {
  const typeNode = node.get("type");
  const declarators = node.all("declarator");
  if (!out.frame && declared(declarators[0]).parameters) {
    for (const declarator of declarators) defineFunction(node, declarator, out);
    return;
  }
  const constructs = declarators.some(
    (one) => one.type === "function_declarator" || one.get("value")?.type === "argument_list",
  );
  const type = constructs ? out.as("call", () => out.visit(typeNode)) : out.visit(typeNode);
  for (const declarator of declarators) {
    const { name, parameters, isArray } = declared(declarator);
    const read = () => {
      // In a body, `Lock lock(mutex)` parses as a prototype.
      for (const argument of parameters?.children ?? []) out.visit(argument.get("type"));
      const value = out.visitEach([
        declarator.get("value") ?? node.get("default_value") ?? node.get("value"),
        declarator.get("size"),
      ])[0];
      const element = node.type === "for_range_loop" ? step(out.visit(node.get("right")), ELEMENT) : value;
      const held = typeNode?.type === "placeholder_type_specifier" ? (element ?? UNKNOWN) : type;
      return isArray ? step(held, COLLECTION) : held;
    };
    if (out.frame) out.locals.declare(name?.text ?? "", read());
    else {
      const kind =
        node.type === "field_declaration"
          ? "field"
          : /^const/.test(node.find("type_qualifier")?.text ?? "")
            ? "constant"
            : "variable";
      out.define({ kind, node, name, text: common.segmentsOf(name).at(-1) }, (symbol) => {
        markStatic(node, symbol, out);
        if (node.find("storage_class_specifier")?.text === "extern") symbol.declaration = true;
        common.setType(symbol, read());
      });
    }
  }
};

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) => {
    const body = node.get("body");
    if (!body) return out.visit(node.get("name"));
    const name =
      node.get("name") ??
      (node.parent?.type === "type_definition" ? declared(node.parent.get("declarator")).name : undefined);
    const path = common.segmentsOf(name);
    return out.define({ kind, node, name, text: path.pop(), qualifier: path.join("."), body }, (symbol, self) => {
      for (const base of node.find("base_class_clause")?.children ?? []) {
        if (base.type !== "access_specifier") out.inherit("extends", () => out.visit(base));
      }
      if (node.type !== "enum_specifier" || /^enum\s+(?:class|struct)\b/.test(node.text))
        out.typeBody(self, () => out.visit(body));
      // The members of a plain enum belong to the scope around it.
      else for (const member of body.children) defineEnumerator(member, out, symbol.parent ?? null);
    });
  };

function defineEnumerator(node: SyntaxNode, out: Collector, parent?: number | null): void {
  out.define({ kind: "constant", node, name: node.get("name"), parent }, () => out.visit(node.get("value")));
}

/** `a::b::c` nests to the right. */
function qualified(node: SyntaxNode | undefined, out: Collector, outer?: Expression): Expression {
  if (!node) return UNKNOWN;
  if (node.type === "qualified_identifier") {
    const scope = node.get("scope");
    return qualified(node.get("name"), out, scope ? unapplied(qualified(scope, out, outer)) : outer);
  }
  if (node.type.startsWith("template_"))
    return common.generic(out, () => qualified(node.get("name"), out, outer), node.get("arguments"));
  return outer === undefined ? out.name(node) : out.member(outer, node);
}

const defineMacro: Rule = (node, out) => {
  const value = node.get("value");
  const isGuard = !value && !node.get("parameters");
  if (isGuard) return;
  out.define({ kind: "macro", node, name: node.get("name"), parent: null }, () => {
    const own = new Set(node.get("parameters")?.children.map(({ text }) => text));
    for (const [, name = ""] of value?.text.slice(0, 4000).matchAll(/(?<![\w.>#])([A-Za-z_]\w*)\(/g) ?? []) {
      if (!own.has(name)) out.as("call", () => out.refer(node, name, undefined));
    }
  });
};

const MACRO = "[A-Z][A-Z\\d]*_[A-Z\\d_]+";
const DECORATIONS = new RegExp(
  [
    `(?<=\\b(?:class|struct) )${MACRO}(?= \\w+\\s*(?:final\\b|[{:]))`,
    "\\b(?:[A-Z\\d]+_)+(?:API|EXPORT|INLINE|EXTERN|CDECL|STDCALL|CONSTEXPR|NOEXCEPT|NODISCARD)\\b(?<!#[ \\t]{0,8}define \\w+)(?!\\()",
    `(?<=\\)(?: const)?(?: override)?\\s{1,40})${MACRO}(?:\\([^()\\n]*\\))?(?=\\s*\\{)`,
    "\\b\\w*(?:GUARDED_BY|LOCKS_REQUIRED|LOCKS_EXCLUDED)\\([^()\\n]*\\)",
  ].join("|"),
  "g",
);

/** The grammar cannot see through macros that decorate declarations, as in `API(int) f()`. */
function prepare(text: string): string {
  return withoutConditionals(text)
    .replace(DECORATIONS, (macro) => " ".repeat(macro.length))
    .replace(
      /^([A-Z]\w*_\w+\()([\w *]+)\)(?=\s+\w+\()/gm,
      (_all, macro, type) => `${" ".repeat(macro.length)}${type} `,
    );
}

export const cpp: Language = {
  id: "cpp",
  extensions: ["c", "h", "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "ipp", "inl", "cu"],
  grammar: "cpp",
  implicitThis: true,
  wrappers: ["template_declaration", "type_definition"],
  prepare,
  rules: {
    namespace_definition: (node, out) => common.defineNamespace(out, node, node.get("name"), node.get("body")),
    using_declaration: (node, out) => {
      const parts = common.segmentsOf(node.last);
      if (/^using\s+namespace\b/.test(node.text)) out.import({ module: parts.join("."), all: true });
      else if (out.self === UNKNOWN)
        out.import({ module: parts.slice(0, -1).join("."), name: parts.at(-1), as: parts.at(-1) }, node);
    },
    preproc_include: (node, out) => void out.import({ module: node.get("path")?.text.slice(1, -1) ?? "" }),
    "preproc_def preproc_function_def": defineMacro,
    class_specifier: defineType("class"),
    "struct_specifier union_specifier": defineType("struct"),
    enum_specifier: defineType("enum"),
    enumerator: (node, out) => defineEnumerator(node, out),
    type_definition: (node, out) => {
      const count = out.symbols.length;
      const type = out.visit(node.get("type"));
      for (const { name } of node.all("declarator").map(declared)) {
        if (name?.text !== out.symbols[count]?.name) out.define({ kind: "type", node, name, type });
      }
    },
    alias_declaration: (node, out) =>
      void out.define({ kind: "type", node, name: node.get("name"), type: out.visit(node.get("type")) }),
    function_definition: (node, out) => defineFunction(node, node.get("declarator"), out),
    "declaration field_declaration parameter_declaration optional_parameter_declaration": declaration,
    for_range_loop: (node, out) =>
      out.locals.scope(() => {
        declaration(node, out);
        out.visit(node.get("body"));
      }),
    type_parameter_declaration: (node, out) => out.locals.declare(node.text.split(" ").at(-1) ?? "", UNKNOWN),
    "compound_statement for_statement if_statement catch_clause template_declaration": common.scope,
    lambda_expression: (node, out) => void out.function(node, () => out.visitExcept(node, "captures")),
    field_initializer: (node, out) => {
      if (node.first) qualified(node.first, out);
      out.visit(node.last);
    },
    call_expression: (node, out) => {
      const [callee, list] = [node.get("function"), node.get("arguments")];
      const template = callee?.type === "qualified_identifier" ? callee.get("name") : callee;
      const maker = template?.type === "template_function" ? (template.get("name")?.text ?? "") : "";
      if (/^make_(?:unique|shared)$/.test(maker)) return common.construct(out, template?.get("arguments")?.first, list);
      if (maker.endsWith("_cast"))
        return out.unnamed(out.visitEach([template?.get("arguments")?.first, list])[0] ?? UNKNOWN);
      return out.call(() => out.visit(callee), list);
    },
    "new_expression compound_literal_expression": (node, out) =>
      common.construct(out, node.get("type"), node.get("arguments") ?? node.get("value")),
    "identifier type_identifier qualified_identifier template_type template_function": (node, out) =>
      qualified(node, out),
    field_expression: (node, out) => qualified(node.get("field"), out, out.visit(node.get("argument")) || UNKNOWN),
    this: common.self,
    subscript_expression: common.elementOf("argument"),
    pointer_expression: common.field("argument"),
    "type_descriptor cast_expression": common.field("type"),
    parenthesized_expression: common.firstChild,
    conditional_expression: common.conditional,
    "primitive_type sized_type_specifier string_literal number_literal": () => BUILT_IN,
    friend_declaration: common.skip,
  },
};
