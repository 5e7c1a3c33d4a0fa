import {
  BASE,
  BLOCK_RECEIVER,
  BUILT_IN,
  ELEMENT,
  either,
  lastStepOf,
  NOTHING,
  step,
  UNKNOWN,
  wordSet,
} from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import { defineAnonymous, defineVariable, functionKind, narrow, typeOrValue } from "../extraction/declarations.ts";
import type { CodeSymbol, Expression, SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { callParts, namesInTemplate, prepareKotlin } from "./kotlin-syntax.ts";

/** The standard functions that hand their receiver to a block, as `this` or as `it`, and those that then return it. */
const AS_THIS = wordSet("apply run");
const AS_IT = wordSet("let also use takeIf takeUnless");
const RETURN_RECEIVER = wordSet("apply also takeIf takeUnless");

const isType = (node: SyntaxNode) => node.type.endsWith("_type");
const typeIn = (node: SyntaxNode | undefined) => node?.children.find(isType);
const nameText = (node: SyntaxNode | undefined) => node?.text.replaceAll("`", "");

function readBases(node: SyntaxNode, out: Collector): void {
  for (const { last: base } of node.find("delegation_specifiers")?.children ?? []) {
    if (base?.type === "constructor_invocation") {
      out.inherit("extends", () => out.visit(base.first));
      out.visit(base.last);
    } else if (base?.type === "explicit_delegation") {
      out.inherit("implements", () => out.visit(base.first));
      out.visit(base.last);
    } else out.inherit("implements", () => out.visit(base));
  }
}

const defineType: Rule = (node, out) => {
  const [name, body] = [node.get("name"), node.find("class_body") ?? node.find("enum_class_body")];
  const keywords = node.before(name);
  let kind: SymbolKind = /\binterface\s+$/.test(keywords) ? "interface" : "class";
  if (/\benum\s+class\s+$/.test(keywords)) kind = "enum";
  out.define({ kind, node, name, body }, (_symbol, self) => {
    out.visitEach([node.find("modifiers"), node.find("type_parameters")]);
    out.typeBody(self, () => {
      out.visit(node.find("primary_constructor"));
      readBases(node, out);
      out.visit(body);
    });
  });
};

/** Makes a function or property an extension, if a type stands before its name. */
function readReceiver(
  node: SyntaxNode,
  name: SyntaxNode | undefined,
  symbol: CodeSymbol | undefined,
  out: Collector,
): Expression {
  out.visitEach([node.find("modifiers"), node.find("type_parameters")]);
  const receiver = node.children.find((child) => isType(child) && name && child.end <= name.start);
  if (!receiver) return NOTHING;
  const type = out.visit(receiver);
  if (symbol) symbol.extends = type;
  out.locals.declare("this", type);
  return type;
}

const defineFunction: Rule = (node, out) => {
  const isConstructor = node.type === "secondary_constructor";
  const [name, list] = [node.get("name"), node.find("function_value_parameters")];
  const body = node.find("function_body") ?? node.find("block");
  const [kind, text] = isConstructor
    ? (["constructor", out.enclosing?.name] as const)
    : [functionKind(out), nameText(name)];
  out.define({ kind, node, name, text, body: body ?? out.endOf(node) }, (symbol) => {
    const parameters = list?.findAll("parameter") ?? [];
    const hasDefault = (parameter: SyntaxNode) => /^\s*=/.test(node.source.slice(parameter.end, parameter.end + 20));
    const isRest = (parameter: SyntaxNode) =>
      /vararg\s+$/.test(node.source.slice(parameter.start - 10, parameter.start));
    if (!isConstructor) symbol.arity = common.arityOf(parameters, hasDefault, isRest);
    // An override has the default arguments of its base.
    if (symbol.arity && /\boverride\b/.test(symbol.signature)) symbol.arity[0] = 0;
    const receiver = readReceiver(node, name, symbol, out);
    const blockType = parameters.at(-1)?.find("function_type")?.first;
    if (blockType && isType(blockType)) symbol.blockReceiver = out.visit(blockType);
    const declared = node.children.find((child) => isType(child) && list && child.start >= list.end);
    const returned = out.function(node, () => {
      out.visitEach([list, node.find("constructor_delegation_call")]);
      out.returns(out.visit(body));
    });
    common.setType(symbol, declared ? common.resultType(out, declared) : returned);
    out.addImplicitReceiver(node, receiver);
  });
  const inJava = /@JvmName\("(\w+)"/.exec(node.find("modifiers")?.text ?? "")?.[1];
  if (inJava && inJava !== text) out.define({ kind: "constant", node, name, text: inJava, type: text });
};

const defineProperty: Rule = (node, out) => {
  const variable = node.find("variable_declaration");
  if (!variable) return out.visitExcept(node);
  const isLocal = out.frame !== undefined;
  defineVariable(out, { node, name: variable.first, isConstant: /\bval\b/.test(node.before(variable)) }, () => {
    const receiver = readReceiver(node, variable, isLocal ? undefined : out.enclosing, out);
    const declared = typeIn(variable);
    const [type, value = UNKNOWN] = out.visitEach([
      declared,
      ...node.children.filter(({ start }) => start >= variable.end),
    ]);
    out.addImplicitReceiver(node, receiver);
    return declared ? (type ?? UNKNOWN) : value;
  });
};

const call: Rule = (node, out) => {
  const { callee, given } = callParts(node);
  const readCallee = () => {
    // A local is not what is called where a function has its name too, as in `val name = name()`.
    const isOwnName = callee?.type === "identifier" && !out.locals.isAlias(callee.text);
    return isOwnName ? out.refer(callee, nameText(callee) ?? "", undefined) : out.visit(callee);
  };
  let target = UNKNOWN;
  const result = out.call(() => (target = readCallee()), { children: given });
  const { from, name } = lastStepOf(target);
  if (!RETURN_RECEIVER.has(name)) return result;
  return out.unnamed(from ?? out.self);
};

const lambda: Rule = (node, out) => {
  const { callee } = out.calls;
  const { from = UNKNOWN, name } = lastStepOf(callee);
  const element = out.calls.takeCallbackParameter();
  const parameters = node.find("lambda_parameters");
  let receiver = AS_THIS.has(name) ? from : step(callee, BLOCK_RECEIVER);
  if (callee === "with") receiver = out.calls.firstArgument;
  out.function(node, () => {
    if (callee === "with" || (AS_THIS.has(name) && from !== UNKNOWN)) out.locals.declare("this", receiver);
    const first = AS_IT.has(name) ? from : element;
    out.visit(parameters);
    const only = parameters?.children.length === 1 && !typeIn(parameters.first) ? parameters.first?.text : undefined;
    if (!parameters || only) out.locals.declare(only ?? "it", first);
    out.visitEach(node.children.filter((child) => child !== parameters));
  });
  out.addImplicitReceiver(node, receiver);
  return out.unnamed(UNKNOWN);
};

function readType(node: SyntaxNode, out: Collector): Expression {
  const parts = node.findAll("identifier");
  if (parts[0]?.text === "Any") return UNKNOWN;
  return common.qualified(out, parts, node.find("type_arguments"));
}

export const kotlin: Language = {
  id: "kotlin",
  extensions: ["kt", "kts"],
  grammar: "kotlin",
  family: "java",
  prepare: prepareKotlin,
  readsOriginal: true,
  implicitThis: true,
  callsTypeAliases: true,
  callsWithoutBrackets: true,
  unfoundNames: "members",
  extensionMethods: "imported",
  rules: {
    package_header: (node, out) => {
      common.openNamespace(out, node, node.last);
      // Java reaches the file's top-level functions through a class of this name.
      const named = node.parent?.findAll("file_annotation").map(({ text }) => /JvmName\("(\w+)"/.exec(text)?.[1]);
      const text = named?.find(Boolean);
      if (text)
        out.define({ kind: "type", node, name: undefined, text, type: out.import({ module: node.last?.text ?? "" }) });
    },
    import: (node, out) => {
      const parts = common.segmentsOf(node.first).map((part) => part.replaceAll("`", ""));
      const name = parts.at(-1);
      if (node.text.includes("*")) out.import({ module: parts.join("."), all: true });
      else out.import({ module: parts.slice(0, -1).join("."), name, as: node.children[1]?.text ?? name }, node);
    },
    "class_declaration object_declaration": defineType,
    // Its members are called as those of the class are.
    companion_object: (node, out) => out.visitEach([node.find("delegation_specifiers"), node.find("class_body")])[0],
    "function_declaration secondary_constructor": defineFunction,
    property_declaration: defineProperty,
    class_parameter: (node, out) => {
      const [name, type] = [node.find("identifier"), typeIn(node)];
      const read = () => typeOrValue(out, type, node.after(type));
      if (/\bva[lr]\s+$/.test(node.before(name))) defineVariable(out, { node, name, isConstant: false }, read);
      else out.locals.declare(name?.text ?? "", read());
    },
    enum_entry: (node, out) => {
      const [body, type] = [node.find("class_body"), out.enclosing?.name ?? UNKNOWN];
      out.define({ kind: "constant", node, name: node.find("identifier"), type }, (symbol) => {
        out.visit(node.find("value_arguments"));
        if (body) defineAnonymous(out, node, body, () => out.inherit("extends", () => symbol.type ?? UNKNOWN));
      });
    },
    type_alias: (node, out) =>
      out.define({ kind: "type", node, name: node.get("type"), type: out.visit(typeIn(node)) }),
    object_literal: (node, out) => defineAnonymous(out, node, node.find("class_body"), () => readBases(node, out)),
    "parameter variable_declaration type_parameter": (node, out) => {
      const name = node.find("identifier")?.text ?? "";
      if (node.type === "type_parameter") out.locals.declare(name, UNKNOWN);
      out.locals.declare(name, out.visit(typeIn(node)));
    },
    for_statement: (node, out) =>
      out.locals.scope(() => {
        const [variable, items, ...rest] = node.children.filter(({ type }) => type !== "label");
        const element = step(out.visit(items), ELEMENT);
        out.visit(variable);
        if (variable?.children.length === 1) out.locals.declare(variable.text, element);
        out.visitEach(rest);
      }),
    catch_block: (node, out) => {
      out.locals.declare(node.find("identifier")?.text ?? "", out.visit(typeIn(node)));
      out.visit(node.find("block"));
    },
    "anonymous_initializer anonymous_function": (node, out) => void out.function(node, () => out.visitExcept(node)),
    "block when_entry": common.scope,
    "function_body getter nullable_type type_projection value_argument annotated_lambda": common.lastChild,
    lambda_literal: lambda,
    call_expression: call,
    constructor_invocation: (node, out) => common.construct(out, node.first, node.last),
    infix_expression: (node, out) =>
      out.call(() => out.member(out.visit(node.first), node.children[1]), { children: node.children.slice(2) }),
    binary_expression: (node, out) => {
      if (callParts(node).callee !== node) return call(node, out);
      const [left, right] = [out.visit(node.get("left")), out.visit(node.get("right"))];
      return out.unnamed(node.get("operator")?.text === "?:" ? either(left, right) : UNKNOWN);
    },
    "navigation_expression callable_reference": (node, out) => {
      const [first, member] = node.children;
      const isReference = node.source.slice(member ? (first?.end ?? 0) : node.start, node.last?.start).includes("::");
      const read = () => (member ? out.member(out.visit(first), member, nameText(member)) : out.visit(first));
      if (!isReference) return read();
      if (node.text.endsWith("::class")) out.visit(first);
      else out.as("call", read);
      return out.unnamed(UNKNOWN);
    },
    identifier: (node, out) => {
      if (node.text === "null") return NOTHING;
      return node.text === "true" || node.text === "false" ? BUILT_IN : out.name(node, nameText(node));
    },
    user_type: readType,
    // A block may have a receiver of its own, and a label may mean any of those around it.
    this_expression: (node, out) => out.unnamed(node.first ? UNKNOWN : out.self),
    super_expression: (_node, out) => step(out.self, BASE),
    as_expression: common.field("right"),
    is_expression: (node, out) => {
      out.visit(node.get("left"));
      narrow(out, node.get("left"), out.visit(node.get("right")));
    },
    type_test: (node, out) => narrow(out, node.parent?.parent?.find("when_subject")?.first, out.visit(node.last)),
    unary_expression: common.field("argument"),
    parenthesized_expression: common.firstChild,
    index_expression: (node, out) => out.unnamed(step(out.visitEach(node.children)[0] ?? UNKNOWN, ELEMENT)),
    return_expression: (node, out) => {
      out.returns(out.visitEach(node.children.filter(({ field }) => field !== "label"))[0] ?? NOTHING);
      return NOTHING;
    },
    "string_literal multiline_string_literal": (node, out) => {
      for (const name of namesInTemplate(node)) out.name(name);
      return common.builtIn(node, out);
    },
    number_literal: common.builtIn,
  },
};
