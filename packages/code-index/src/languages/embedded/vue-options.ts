import { isGloballyAllowed } from "@vue/shared";
import { CALL, step, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import type { Expression } from "../facts.ts";
import { defineValue, isFunction, keyText, readFunction, unwrap } from "../grammars/ecmascript/declarations.ts";
import { typescript } from "../grammars/javascript.ts";
import type { Rule, Rules } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { pascalCase, ruleOf } from "./component.ts";
import { COMPONENT, TEMPLATE } from "./web-component.ts";

const SELF = `@${COMPONENT}`;
const usual = {
  identifier: ruleOf(typescript, "identifier"),
  export: ruleOf(typescript, "export_statement"),
  call: ruleOf(typescript, "call_expression"),
};

/** Makes a component's options its members, and lets its template and `this` reach them. */
export function vueRules(hasScriptSetup: boolean): Rules {
  /** The names that `components: { Tag: Imported }` gives. */
  const tags = new Map<string, string>();

  const identifier: Rule = (node, out) => {
    const name = node.text;
    if (!isInTemplate(node) || out.locals.get(name) !== undefined) return usual.identifier(node, out);
    if (node.parent?.type === "new_expression") return out.name(node, tags.get(name) ?? name);
    if (out.memberNamed(COMPONENT, name)) return out.member(SELF, node);
    if (hasScriptSetup || isGloballyAllowed(name)) return usual.identifier(node, out);
    return out.member(out.memberNamed(COMPONENT, "setup") ? step(step(SELF, "setup"), CALL) : SELF, node);
  };

  const exportStatement: Rule = (node, out) => {
    const value = unwrap(node.get("value"));
    const options = value?.type === "call_expression" ? value.get("arguments")?.first : value;
    if (options?.type !== "object") return usual.export(node, out);
    out.as("call", () => out.visit(value?.get("function")));
    inComponent(out, () => {
      for (const option of options.children) readOption(option, out, tags);
    });
  };

  const call: Rule = (node, out) => {
    const callee = node.get("function");
    if (callee?.type !== "identifier" || callee.text !== "defineProps") return usual.call(node, out);
    inComponent(out, () => defineProperties(node.get("type_arguments")?.first ?? node.get("arguments")?.first, out));
    return out.unnamed(SELF);
  };

  return {
    "identifier shorthand_property_identifier": identifier,
    export_statement: exportStatement,
    call_expression: call,
  };
}

function isInTemplate(node: SyntaxNode): boolean {
  let statement = node;
  while (statement.parent?.parent) statement = statement.parent;
  return statement.source.startsWith(`${TEMPLATE}:`, statement.start);
}

function inComponent(out: Collector, inside: () => void): void {
  const outer = out.current;
  out.current = COMPONENT;
  out.locals.scope(() => out.typeBody(SELF, inside));
  out.current = outer;
}

const keyOf = (member: SyntaxNode) => member.get("key") ?? member.get("name");

function readOption(option: SyntaxNode, out: Collector, tags: Map<string, string>): void {
  const name = keyText(keyOf(option));
  const value = unwrap(option.get("value"));
  const members = value?.type === "object" ? value.children : undefined;
  if (members && (name === "methods" || name === "computed")) {
    for (const member of members) defineMember(member, out);
  } else if (name === "props") defineProperties(value, out);
  else if (members && name === "watch") {
    for (const member of members) readWatcher(member, out);
  } else if (members && name === "components") {
    for (const member of members) register(member, out, tags);
  } else if (name === "data") defineData(value ?? option, out);
  else if (name === "mixins" || name === "extends") {
    const bases = value?.type === "array" ? value.children : [value];
    for (const base of bases) out.inherit("extends", () => out.visit(base));
  } else if (option.type === "method_definition" || isFunction(value)) defineMember(option, out);
  else out.visit(option);
}

function defineMember(member: SyntaxNode, out: Collector): void {
  const name = member.get("key");
  if (name) defineValue(out, { kind: "property", node: member, name, text: keyText(name) }, member.get("value"));
  else if (member.type !== "shorthand_property_identifier") out.visit(member);
  else out.define({ kind: "property", node: member, name: member, type: out.visit(member) });
}

/** Props as a list of names, an object of options or a type. */
function defineProperties(props: SyntaxNode | undefined, out: Collector): void {
  if (!props || !["array", "object", "object_type"].includes(props.type)) {
    out.visit(props);
    return;
  }
  for (const prop of props.children) {
    const name = prop.type === "string" ? prop : keyOf(prop);
    const type: Expression = prop.get("type") ? out.visit(prop.get("type")) : UNKNOWN;
    if (!name) out.visit(prop);
    else
      out.define({ kind: "property", node: prop, name, text: keyText(name), type }, () => out.visit(prop.get("value")));
  }
}

/** The keys of the object that `data` returns are fields. */
function defineData(code: SyntaxNode, out: Collector): void {
  const body = unwrap(code.get("body"));
  const statements = body?.type === "statement_block" ? body.children : [];
  const last = statements.at(-1);
  const returned = last?.type === "return_statement" ? unwrap(last.first) : body;
  if (returned?.type !== "object") {
    out.visit(code);
    return;
  }
  out.function(code, () => {
    out.visitEach(statements.slice(0, -1));
    out.typeBody(SELF, () => {
      for (const member of returned.children) defineMember(member, out);
    });
  });
}

/** A watcher is named for what it watches, so it is a use of that member and defines none. */
function readWatcher(watcher: SyntaxNode, out: Collector): void {
  const key = keyOf(watcher);
  const value = watcher.get("value") ?? watcher;
  out.member(SELF, key, keyText(key).split(".", 1)[0]);
  for (const part of value.type === "object" ? value.children : [value]) {
    const handler = part.get("value") ?? part;
    if (handler.type === "string") out.as("call", () => out.member(SELF, handler, keyText(handler)));
    else if (handler.get("body")) readFunction(handler, out, SELF);
    else out.visit(handler);
  }
}

function register(entry: SyntaxNode, out: Collector, tags: Map<string, string>): void {
  const value = entry.get("value") ?? entry;
  const isNamed = value.type === "identifier" || value.type === "shorthand_property_identifier";
  if (isNamed) tags.set(pascalCase(keyText(entry.get("key") ?? entry)), value.text);
  out.visit(value);
}
