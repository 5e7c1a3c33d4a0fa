import { either, NOTHING, namedStep, symbolExpression, UNKNOWN } from "../../expressions.ts";
import type { Collector, Definition } from "../../extraction/collector.ts";
import { setType } from "../../extraction/common-rules.ts";
import type { Expression } from "../../facts.ts";
import type { Rule, Rules } from "../../language.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { declareParameters, destructure } from "./bindings.ts";

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function", "function_type"]);
const TRANSPARENT = new Set(["parenthesized_expression", "satisfies_expression", "as_expression", "type_annotation"]);

export function unwrap(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node && TRANSPARENT.has(node.type) ? unwrap(node.first) : node;
}

export const isFunction = (node: SyntaxNode | undefined) => FUNCTIONS.has(unwrap(node)?.type ?? "");

/** The text of a key that is a plain name or a string. */
export function keyText(key: SyntaxNode | undefined): string {
  return (key?.type === "string" ? key.first?.text : key?.type === "computed_property_name" ? "" : key?.text) ?? "";
}

/** Visits a function and gives what it returns. `self` is its `this`, unless it is an arrow function. */
export function readFunction(node: SyntaxNode, out: Collector, self: Expression): Expression {
  const [body, result] = [node.get("body"), node.get("return_type")];
  let declared = UNKNOWN;
  const returned = out.function(node, () => {
    if (node.type !== "arrow_function") out.locals.declare("this", self);
    declareParameters(node, out);
    declared = out.visit(result);
    const value = out.visit(body);
    if (body && body.type !== "statement_block") out.returns(value);
  });
  return result ? declared : returned;
}

export function defineFunction(out: Collector, definition: Definition, value: SyntaxNode, self?: Expression) {
  const code = unwrap(value) ?? value;
  const body = code.get("body");
  return out.define({ ...definition, body: body ?? out.endOf(definition.node) }, (symbol, own) => {
    if (code.type === "function_signature" || code.parent?.type === "class_body") {
      if (!body && code.type !== "abstract_method_signature") symbol.declaration = true;
    }
    if (value !== code && value.type !== "type_annotation") out.visitEach(value.children.slice(1));
    // By convention, a function with a capital is a constructor.
    setType(symbol, readFunction(code, out, self ?? (/^[A-Z]/.test(symbol.name) ? own : UNKNOWN)));
  });
}

export function defineClass(out: Collector, node: SyntaxNode, definition: Omit<Definition, "kind">): Expression {
  const body = node.get("body");
  return out.define(
    { ...definition, kind: node.type === "interface_declaration" ? "interface" : "class", body },
    (_, self) => {
      out.visitEach([...node.all("decorator"), ...node.all("type_parameters")]);
      const heritage = node.find("class_heritage")?.children ?? node.find("extends_type_clause")?.children ?? [];
      for (const clause of heritage) {
        const isList = clause.type === "implements_clause";
        for (const base of isList || clause.type === "extends_clause" ? clause.children : [clause]) {
          if (base.type === "type_arguments") out.visit(base);
          else out.inherit(isList ? "implements" : "extends", () => out.visit(base));
        }
      }
      out.typeBody(self, () => out.visit(body));
    },
  );
}

/** Defines a name by its value: a function, a class, or else data of the given kind. */
export function defineValue(
  out: Collector,
  definition: Definition,
  value: SyntaxNode | undefined,
  type?: SyntaxNode,
): Expression {
  const isMember = definition.owner !== undefined || definition.kind === "field" || definition.kind === "property";
  const code = value && isFunction(value) ? value : !value && isFunction(type) ? type : undefined;
  if (code) {
    if (code !== type) out.visit(type);
    const self =
      definition.owner ?? (isMember && out.current !== undefined ? symbolExpression(out.current) : undefined);
    return defineFunction(out, { ...definition, kind: isMember ? "method" : "function" }, code, self);
  }
  if (value?.type === "class") return defineClass(out, value, definition);
  return out.define(definition, (symbol, self) => {
    const declared = out.visit(type);
    const initial = value ? out.visit(value) : NOTHING;
    if (type || initial !== self) setType(symbol, type ? declared : initial);
  });
}

const method: Rule = (node, out) => {
  const name = node.get("name");
  const text = keyText(name) || name?.text;
  const isAccessor = /\b[gs]et\s+$/.test(node.before(name));
  const kind = isAccessor ? "property" : text === "constructor" ? "constructor" : "method";
  out.visitEach(node.all("decorator"));
  return defineFunction(
    out,
    { kind, node, name, text },
    node,
    out.current === undefined ? UNKNOWN : symbolExpression(out.current),
  );
};

/** `const save = debounce(() => ...)` is as good as a function. */
const wrapsFunction = (value: SyntaxNode | undefined) =>
  value?.type === "call_expression" &&
  value.get("function")?.type === "identifier" &&
  isFunction(value.get("arguments")?.first) &&
  selectedBy(value) === NOTHING;

/** `useStore((state) => state.save)` gives some object's `save`. */
function selectedBy(value: SyntaxNode | undefined): Expression {
  const selector = value?.type === "call_expression" ? value.get("arguments")?.last : undefined;
  const property = selector?.type === "arrow_function" ? selector.get("body")?.get("property") : undefined;
  return property && /^use[A-Z]/.test(value?.get("function")?.text ?? "") ? namedStep(UNKNOWN, property.text) : NOTHING;
}

export const holdsFunctions = (value: SyntaxNode | undefined): boolean =>
  value?.type === "object" &&
  value.children.some(
    (member) =>
      member.type === "method_definition" || isFunction(member.get("value")) || holdsFunctions(member.get("value")),
  );

/** Returns each name that it defines, with its symbol. */
export function declareVariable(node: SyntaxNode, out: Collector): [string, Expression][] {
  const [name, type, value] = [node.get("name"), node.get("type"), node.get("value")];
  const kind = node.parent?.get("kind")?.type === "const" ? "constant" : "variable";
  const head = node.parent?.first === node || node.parent?.children[1] === node ? node.parent : node;
  const isLocal = out.frame !== undefined || node.parent?.parent?.type === "for_statement";
  const isCode = isFunction(value) || value?.type === "class" || wrapsFunction(value) || holdsFunctions(unwrap(value));
  if (name?.type === "identifier" && (!isLocal || isCode)) {
    out.locals.forget(name.text);
    return [[name.text, defineValue(out, { kind, node: head ?? node, name }, value, type)]];
  }
  const initial = either(value ? out.visit(value) : NOTHING, selectedBy(value));
  const defined: [string, Expression][] = [];
  destructure(name, type ? out.visit(type) : initial, out, (part, held) => {
    if (isLocal) out.locals.declare(part.text, held, type !== undefined);
    else defined.push([part.text, out.define({ kind, node, name: part, type: held })]);
  });
  return defined;
}

const namespace: Rule = (node, out) => {
  const [name, body] = [node.get("name"), node.get("body")];
  return out.define({ kind: "namespace", node, name, text: keyText(name), body }, () => out.visit(body));
};

export const declarations: Rules = {
  "function_declaration generator_function_declaration function_signature": (node, out) => {
    out.locals.forget(node.get("name")?.text ?? "");
    return defineFunction(out, { kind: "function", node, name: node.get("name") }, node);
  },
  "class_declaration abstract_class_declaration interface_declaration class": (node, out) =>
    defineClass(out, node, { node, name: node.get("name"), text: node.get("name")?.text ?? "anonymous" }),
  "method_definition method_signature abstract_method_signature": method,
  "public_field_definition field_definition property_signature": (node, out) => {
    const name = node.get("name") ?? node.get("property");
    out.visitEach(node.all("decorator"));
    const kind = node.type === "property_signature" ? "property" : "field";
    defineValue(out, { kind, node, name, text: keyText(name) || name?.text }, node.get("value"), node.get("type"));
  },
  type_alias_declaration: (node, out) =>
    out.define({ kind: "type", node, name: node.get("name") }, (symbol, self) => {
      out.visit(node.get("type_parameters"));
      const type = out.visit(node.get("value"));
      if (type !== self) setType(symbol, type);
    }),
  enum_declaration: (node, out) =>
    out.define({ kind: "enum", node, name: node.get("name"), body: node.get("body") }, () => {
      for (const member of node.get("body")?.children ?? []) {
        const name = member.get("name") ?? member;
        out.define({ kind: "constant", node: member, name, text: keyText(name) }, () => out.visit(member.get("value")));
      }
    }),
  "internal_module module": namespace,
};
