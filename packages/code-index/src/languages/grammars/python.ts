import {
  applied,
  BASE,
  BUILT_IN,
  CALL,
  ELEMENT,
  either,
  lastName,
  NOTHING,
  RECEIVER,
  step,
  symbolIndexOf,
  UNKNOWN,
  wordSet,
} from "../expressions.ts";
import type { Arguments } from "../extraction/calls.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { Expression } from "../facts.ts";
import type { GrammarLanguage, Rule } from "../language.ts";
import { folderOf, inFolder, nameOf, type PathIndex } from "../path-index.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const BUILT_IN_TYPES = wordSet("str bytes bytearray int float bool list dict set frozenset tuple open sorted repr len");

function docstring(body: SyntaxNode | undefined): string | undefined {
  const first = body?.first?.type === "expression_statement" ? body.first.first : body?.first;
  return first?.type === "string" ? first.find("string_content")?.text : undefined;
}

/** In `def first[T: Base](…)`, T stands for its bound, or else for any type. */
function declareTypeParameters(node: SyntaxNode, out: Collector): void {
  for (const parameter of node.get("type_parameters")?.children ?? []) {
    const bounded = parameter.find("constrained_type");
    out.locals.declare((bounded?.first ?? parameter).text, annotation(bounded?.last, out));
  }
}

const defineClass: Rule = (node, out) => {
  const body = node.get("body");
  out.define({ kind: "class", node, name: node.get("name"), body, doc: docstring(body) }, (_symbol, self) => {
    declareTypeParameters(node, out);
    for (const base of node.get("superclasses")?.children ?? []) {
      if (base.type === "keyword_argument" || base.text === "object") out.visit(base);
      else out.inherit("extends", () => annotation(base, out));
    }
    out.typeBody(self, () => out.visit(body));
  });
};

const defineFunction: Rule = (node, out) => {
  const [name, body] = [node.get("name"), node.get("body")];
  const decorators = node.parent?.type === "decorated_definition" ? node.parent.before(node) : "";
  const isMethod = out.enclosing?.kind === "class" && !out.frame;
  const isProperty = /property\b|\.(?:setter|deleter)\b/.test(decorators);
  const kind = !isMethod ? "function" : isProperty ? "property" : name?.text === "__init__" ? "constructor" : "method";
  out.define({ kind, node, name, body, doc: docstring(body) }, (symbol) => {
    if (/\boverload\b/.test(decorators)) symbol.declaration = true;
    const declared = node.get("return_type");
    declareTypeParameters(node, out);
    const returned = out.function(node, () => {
      declareParameters(node, out, isMethod && !decorators.includes("staticmethod"));
      out.visit(body);
    });
    common.setType(symbol, declared ? annotation(declared, out) : returned);
  });
};

function declareParameters(node: SyntaxNode, out: Collector, takesSelf: boolean): void {
  const declared = (node.get("parameters")?.children ?? []).map((parameter, position) => {
    const name = parameter.get("name") ?? parameter.first ?? parameter;
    const type = annotation(parameter.get("type"), out);
    out.visit(parameter.get("value"));
    if (name.type.endsWith("splat_pattern") || parameter.type.endsWith("splat_pattern")) {
      return [name.first ?? name, BUILT_IN] as const;
    }
    return [name, position === 0 && takesSelf ? out.self : type] as const;
  });
  for (const [name, type] of declared) out.locals.declare(name.text, type, type !== UNKNOWN);
}

function annotation(node: SyntaxNode | undefined, out: Collector): Expression {
  if (!node) return UNKNOWN;
  const each = (nodes: SyntaxNode[] = []) => nodes.map((child) => annotation(child, out));
  if (node.type === "type") return annotation(node.first, out);
  if (node.type === "union_type" || node.type === "binary_operator") {
    return either(...each(node.children.filter((child) => child.field !== "operator")));
  }
  if (node.type === "generic_type" || node.type === "subscript") {
    const list = each(node.type === "subscript" ? node.all("subscript") : node.last?.children);
    return applied(out.visit(node.first), list);
  }
  if (node.type === "string") {
    const [head, ...rest] = /^["']([\w.]+)/.exec(node.text)?.[1]?.split(".") ?? [];
    return head ? rest.reduce((value, name) => out.member(value, node, name), out.name(node, head)) : UNKNOWN;
  }
  const value = out.visit(node);
  if (lastName(value) === "Self") return RECEIVER;
  return ["Any", "object"].includes(lastName(value)) ? UNKNOWN : value;
}

/** `statement` is what a new variable or field spans; without one, the target is only a local. */
function assign(target: SyntaxNode | undefined, value: Expression, out: Collector, statement?: SyntaxNode): void {
  if (!target) return;
  if (target.type === "identifier") {
    if (out.frame || !statement) out.locals.assign(target.text, value);
    else defineData(out, statement, target, value, out.current);
  } else if (/^(?:pattern_list|tuple_pattern|list_pattern|tuple|list_splat_pattern)$/.test(target.type)) {
    for (const part of target.children) assign(part, UNKNOWN, out, statement);
  } else {
    out.visit(target);
    const [object, name] = [target.get("object"), target.get("attribute")];
    const isOwn = object?.type === "identifier" && out.self !== UNKNOWN && out.locals.get(object.text) === out.self;
    if (isOwn && name && statement) defineData(out, statement, name, value, symbolIndexOf(out.self));
  }
}

function defineData(out: Collector, node: SyntaxNode, name: SyntaxNode, value: Expression, parent?: number): void {
  const known = out.memberNamed(parent, name.text);
  if (known) {
    if (known.kind === "field" || known.kind === "variable") known.type = either(known.type ?? NOTHING, value);
    return;
  }
  const kind = /^[A-Z][A-Z\d_]+$/.test(name.text) ? "constant" : parent === undefined ? "variable" : "field";
  out.define({ kind, node, name, parent }, (symbol) => {
    if (value) symbol.type = value;
  });
}

const importFrom: Rule = (node, out) => {
  const module = node.get("module_name")?.text.replace(/\s/g, "") ?? "";
  if (node.find("wildcard_import")) out.import({ module, all: true });
  for (const item of node.all("name")) {
    const name = (item.get("name") ?? item).text;
    out.import({ module, name, as: item.get("alias")?.text ?? name }, item);
  }
};

const comprehension: Rule = (node, out) =>
  out.locals.scope(() => {
    for (const clause of node.children) if (clause.field !== "body") out.visit(clause);
    return out.unnamed(step(out.visit(node.get("body")), "*"));
  });

const loop: Rule = (node, out) => {
  assign(node.get("left"), step(out.visit(node.get("right")), ELEMENT), out);
  out.visitExcept(node, "left", "right");
};

/** FastAPI calls the function in `Depends(get_user)`. Returns the arguments that are still to be read. */
function withDependencyCalled(callee: SyntaxNode | undefined, list: SyntaxNode | undefined, out: Collector): Arguments {
  const name = (callee?.get("attribute") ?? callee)?.text;
  if (!list?.first || (name !== "Depends" && name !== "Security")) return list;
  out.as("call", () => out.visit(list.first));
  return { children: list.children.slice(1) };
}

export const python: GrammarLanguage = {
  id: "python",
  extensions: ["py", "pyi", "pyw"],
  version: 2,
  grammar: "python",
  capitalsConstruct: true,
  wrappers: ["decorated_definition"],
  rules: {
    class_definition: defineClass,
    function_definition: defineFunction,
    lambda: (node, out) => {
      out.function(node, () => {
        declareParameters(node, out, false);
        out.visit(node.get("body"));
      });
    },
    decorator: (node, out) =>
      node.first?.type === "call" ? out.visit(node.first) : out.call(() => out.visit(node.first), undefined),
    import_from_statement: importFrom,
    import_statement: (node, out) => {
      for (const item of node.all("name")) {
        const module = item.get("name")?.text ?? item.first?.text ?? "";
        out.import({ module, as: item.get("alias")?.text ?? module });
      }
    },
    assignment: (node, out) => {
      const value = out.visit(node.get("right"));
      const type = node.get("type");
      const isAlias = type?.text.endsWith("TypeAlias") || type?.text === "Final";
      assign(node.get("left"), type && !isAlias ? annotation(type, out) : value, out, node);
      return value;
    },
    type_alias_statement: (node, out) => {
      const name = node.first?.first?.first ?? node.first?.first;
      out.define({ kind: "type", node, name }, (symbol) => common.setType(symbol, annotation(node.last, out)));
    },
    named_expression: (node, out) => assign(node.get("name"), out.visit(node.get("value")), out),
    as_pattern: (node, out) => assign(node.get("alias")?.first, out.visit(node.first), out),
    "for_statement for_in_clause": loop,
    "list_comprehension set_comprehension dictionary_comprehension generator_expression": comprehension,
    block: (node, out) => out.locals.block(() => out.visitExcept(node)),
    return_statement: common.returns,
    yield: (node, out) => out.returns(either(step(out.visit(node.first), "*"), UNKNOWN)),
    call: (node, out) => {
      const [callee, list] = [node.get("function"), node.get("arguments")];
      const text = callee?.type === "identifier" ? callee.text : "";
      if (text === "super") return step(out.self, BASE);
      const value = out.call(() => out.visit(callee), withDependencyCalled(callee, list, out));
      // A type variable stands for any type, the project's own too.
      if ((callee?.get("attribute") ?? callee)?.text === "TypeVar") return UNKNOWN;
      return BUILT_IN_TYPES.has(text) && value === step(text, CALL) && !out.memberNamed(undefined, text)
        ? BUILT_IN
        : value;
    },
    identifier: common.name,
    attribute: common.memberAccess("object", "attribute"),
    subscript: common.elementOf("value"),
    keyword_argument: (node, out) => out.visit(node.get("value")),
    "parenthesized_expression await": common.firstChild,
    boolean_operator: (node, out) => out.unnamed(either(out.visit(node.get("left")), out.visit(node.get("right")))),
    conditional_expression: (node, out) => {
      const [yes = UNKNOWN, , no = UNKNOWN] = out.visitEach(node.children);
      return out.unnamed(either(yes, no));
    },
    list: common.listLiteral,
    "string concatenated_string integer float true false dictionary set tuple comparison_operator": common.builtIn,
    none: common.nothing,
    "global_statement nonlocal_statement future_import_statement": common.skip,
  },

  findModule,
  findSubmodule(outer, name, from, paths) {
    const spelling = outer.spelling.endsWith(".") ? outer.spelling + name : `${outer.spelling}.${name}`;
    if (outer.path === undefined) {
      // A folder without __init__.py is a package too.
      const found = findModule(spelling, from, paths);
      return { path: typeof found === "object" ? found.path : undefined, spelling };
    }
    const isPackage = nameOf(outer.path).startsWith("__init__.");
    const found = isPackage ? paths.firstOf(filesOf(inFolder(folderOf(outer.path), name))) : undefined;
    return found && { ...found, spelling };
  },
};

const filesOf = (stem: string) => ["py", "pyi"].flatMap((end) => [inFolder(stem, `__init__.${end}`), `${stem}.${end}`]);

function findModule(module: string, from: string, paths: PathIndex): { path: string } | "outside" {
  const name = module.replace(/^\.+/, "");
  const stem = name.replaceAll(".", "/");
  if (name !== module) {
    const folder = from
      .split("/")
      .slice(0, name.length - module.length)
      .join("/");
    return paths.firstOf(filesOf(inFolder(folder, stem))) ?? "outside";
  }
  // A folder that is itself a package is not where absolute imports start, unless Django is run from it.
  const isStart = (folder: string) => !paths.has(`${folder}__init__.py`) || paths.has(`${folder}manage.py`);
  for (const end of filesOf(stem)) {
    const path = paths.endingIn([end], from).find((one) => isStart(one.slice(0, -end.length)));
    if (path) return { path };
  }
  // The indexed folder may be the package, whose name no path shows.
  const isInside = name.includes(".") && paths.has("__init__.py");
  return (isInside && paths.firstOf(filesOf(stem.slice(stem.indexOf("/") + 1)))) || "outside";
}
