import type { SyntaxNode } from "../syntax/node.ts";
import type { ClassCode, Code, FunctionCode, Item, Parameter, TypeName } from "./code.ts";
import { common, literal, NOTHING, type Sketcher, type SketchRules, template } from "./sketcher.ts";

const HAS_OWN_LOCALS = /^(?:method|singleton_method|class|module|program)$/;
const BINDS_ITS_CHILDREN = /_parameters?$|^(?:left_assignment_list|exception_variable)$/;
const localsByScope = new WeakMap<SyntaxNode, Set<string>>();

const calledName = (node: SyntaxNode) => (node.get("receiver") ? undefined : node.get("method")?.text);
const symbolsIn = (node: SyntaxNode) =>
  (node.get("arguments")?.findAll("simple_symbol") ?? []).map(({ text }) => text.slice(1));

/** RSpec's `let(:path) { … }` is read as a variable of that name. */
const letName = (node: SyntaxNode) => (/^let!?$/.test(calledName(node) ?? "") ? symbolsIn(node)[0] : undefined);

function collectLocals(node: SyntaxNode, found: Set<string>): Set<string> {
  for (const child of node.children) {
    const isAssigned = child.field === "pattern" || (child.field === "left" && node.type.endsWith("assignment"));
    const isBound = isAssigned || (BINDS_ITS_CHILDREN.test(node.type) && child.field !== "value");
    const name = child.type === "identifier" && isBound ? child.text : letName(child);
    if (name) found.add(name);
    if (!HAS_OWN_LOCALS.test(child.type)) collectLocals(child, found);
  }
  return found;
}

/** A bare name that is no local variable is a call. */
function bareName(node: SyntaxNode, out: Sketcher): Code {
  let scope = node;
  while (scope.parent && !HAS_OWN_LOCALS.test(scope.type)) scope = scope.parent;
  const locals = localsByScope.get(scope) ?? collectLocals(scope, new Set());
  localsByScope.set(scope, locals);
  return locals.has(node.text) ? out.name(node) : out.call(node, out.name(node));
}

function itemOf(node: SyntaxNode, out: Sketcher): Item {
  if (node.type.endsWith("splat_argument")) return { value: out.code(node.first), isSpread: true };
  const [written, value] = [node.get("key"), node.get("value")];
  if (node.type !== "pair" || !written) return { value: out.code(node) };
  const key = out.code(written);
  if (key.is !== "literal") return { name: written.text, key, value: out.code(value) };
  return { name: key.text, value: value ? out.code(value) : bareName(written, out) };
}

const itemsOf = (node: SyntaxNode | undefined, out: Sketcher) =>
  node?.children.map((child) => itemOf(child, out)) ?? [];

function parameterOf(node: SyntaxNode, out: Sketcher): Parameter {
  const value = node.get("value");
  const parameter: Parameter = { name: (node.get("name") ?? node).text, fallback: value && out.code(value) };
  if (node.type === "splat_parameter") parameter.rest = "list";
  if (node.type === "hash_splat_parameter") parameter.rest = "table";
  return parameter;
}

/** The last statement, before any `rescue`, gives the value. */
function bodyOf(node: SyntaxNode | undefined, out: Sketcher): Code[] {
  if (node?.type === "block" || node?.type === "do_block") return bodyOf(node.get("body"), out);
  const nodes = node?.type === "body_statement" || node?.type === "block_body" ? node.children : node ? [node] : [];
  const last = nodes.findLast(({ type }) => !/^(?:rescue|else|ensure)$/.test(type));
  return nodes.flatMap((one): Code[] => {
    if (one !== last) return out.all([one]);
    const value = out.code(one);
    return [value.is === "return" || value.is === "group" ? value : { is: "return", value }];
  });
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const name = node.get("name");
  return {
    is: "function",
    name: name?.text,
    parameters: node.get("parameters")?.children.map((one) => parameterOf(one, out)) ?? [],
    doc: name && out.doc(node),
    body: bodyOf(node.get("body"), out),
    ...(name?.text === "initialize" && { isConstructor: true }),
    ...out.span(node, name),
  };
}

const typeOf = (node: SyntaxNode, out: Sketcher): TypeName => ({
  name: node.text.replace(/^::/, "").replaceAll("::", "."),
  line: out.line(node),
});

/** A module is a class too. What it includes comes before its superclass, and the last one first. */
function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const [name, statements] = [node.get("name"), node.get("body")?.children ?? []];
  const mixins = statements.filter((one) => /^(?:include|extend|prepend)$/.test(calledName(one) ?? ""));
  const bases = [...mixins.reverse().map((one) => one.get("arguments")), node.get("superclass")]
    .flatMap((list) => list?.children ?? [])
    .filter(({ type }) => type === "constant" || type === "scope_resolution");
  return {
    is: "class",
    name: (name?.get("name") ?? name)?.text ?? "",
    bases: bases.map((base) => typeOf(base, out)),
    doc: out.doc(node),
    members: out.all(statements),
    ...out.span(node, name),
  };
}

const fieldOf = (node: SyntaxNode, name: string, out: Sketcher) => out.member(out.name(node, "this"), node, name);

function readersOf(node: SyntaxNode, out: Sketcher): Code {
  const parts = symbolsIn(node).map((name): Code => {
    const body: Code[] = [{ is: "return", value: fieldOf(node, `@${name}`, out) }];
    return { is: "function", name, parameters: [], body, ...out.span(node) };
  });
  return { is: "group", parts };
}

function aliasOf([name, original]: SyntaxNode[], out: Sketcher): Code {
  if (!name || !original) return NOTHING;
  const bare = ({ text }: SyntaxNode) => text.replace(/^:/, "");
  return out.assign(out.name(name, bare(name)), fieldOf(original, bare(original), out));
}

function callOf(node: SyntaxNode, out: Sketcher): Code {
  const [receiver, method, list, block] = ["receiver", "method", "arguments", "block"].map((field) => node.get(field));
  const name = calledName(node) ?? "";
  if (/^require(?:_relative)?$/.test(name)) return NOTHING;
  if (/^attr_(?:reader|accessor)$/.test(name)) return readersOf(node, out);
  if (name === "alias_method") return aliasOf(list?.children ?? [], out);
  if (list?.first?.type.endsWith("method")) return out.code(list.first);
  if (receiver?.type === "self" && method?.text === "class") return out.name(node, "this");
  const variable = letName(node);
  const last = variable && block?.get("body")?.last;
  if (last) return out.assign(out.name(node, variable), out.code(last), { declares: true });

  const args = [...itemsOf(list, out), ...(block ? [{ value: out.code(block) }] : [])];
  if (!receiver) return out.call(node, out.name(method ?? node), args);
  const of = out.code(receiver);
  return out.call(node, !method || method.text === "new" ? of : out.member(of, method), args);
}

function targetOf(node: SyntaxNode | undefined, out: Sketcher): Code {
  return node?.type === "call" ? out.member(out.code(node.get("receiver")), node.get("method")) : out.code(node);
}

const textOf = (node: SyntaxNode, out: Sketcher) =>
  template(node.children, out, (part) => (part.type === "interpolation" ? undefined : part.text));

export const ruby: SketchRules = {
  identifier: bareName,
  constant: common.name,
  self: common.self,
  instance_variable: (node, out) => fieldOf(node, node.text, out),
  scope_resolution(node, out) {
    const [scope, name] = [node.get("scope"), node.get("name")];
    return scope ? out.member(out.code(scope), name) : out.code(name);
  },
  "integer float": common.number,
  "true false": common.boolean,
  nil: common.null,
  regex: (node) => literal(node.text, "pattern"),
  simple_symbol: (node) => ({ ...literal(node.text.slice(1)), isSymbol: true }),
  hash_key_symbol: (node) => literal(node.text),
  "string bare_string bare_symbol delimited_symbol": textOf,
  chained_string: (node, out) => template(node.children, out, () => undefined),
  "interpolation parenthesized_statements block_argument": common.last,
  "if unless case rescue if_modifier unless_modifier": common.branch,
  return: (node, out) => ({ is: "return", value: out.code(node.first?.first) }),
  binary(node, out) {
    const sign = node.get("operator");
    if (sign?.text !== "%" && sign?.text !== "<<") return common.binary(node, out);
    return out.call(node, out.member(out.code(node.get("left")), sign), [{ value: out.code(node.get("right")) }]);
  },
  conditional: (node, out) => ({
    is: "either",
    options: [out.code(node.get("consequence")), out.code(node.get("alternative"))],
  }),
  element_reference: (node, out) => out.element(out.code(node.first), node.last),
  call: callOf,
  alias: (node, out) => aliasOf(node.children, out),
  "array string_array symbol_array": (node, out) => ({ is: "list", items: itemsOf(node, out) }),
  hash: (node, out) => ({ is: "table", items: itemsOf(node, out) }),
  "method singleton_method lambda block do_block": functionOf,
  "class module": classOf,
  singleton_class: (node, out) => out.code(node.get("body")),
  assignment(node, out) {
    const left = node.get("left");
    // A bare name is never a field. Within a branch it is left undeclared, so that its earlier value still counts.
    const declares = /^(?:body_statement|block_body|program)$/.test(node.parent?.type ?? "") || undefined;
    return out.assign(targetOf(left, out), out.code(node.get("right")), { declares });
  },
  operator_assignment(node, out) {
    const [target, value] = [targetOf(node.get("left"), out), out.code(node.get("right"))];
    if (node.get("operator")?.text !== "||=") return out.assign(target, { is: "join", parts: [target, value] });
    // `@client ||= …` only makes the value once.
    return out.assign(target, target.is === "name" ? { is: "either", options: [target, value] } : value);
  },
  for(node, out) {
    const names = node.get("pattern")?.text.match(/\w+/g) ?? [];
    return { is: "each", names, of: out.code(node.get("value")?.first), body: out.all(node.get("body")?.children) };
  },
};
