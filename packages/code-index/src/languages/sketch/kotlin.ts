import type { SyntaxNode } from "../syntax/node.ts";
import type { ClassCode, Code, FunctionCode, Mark, Parameter } from "./code.ts";
import { keywordMark, primaryConstructor, summaryAbove } from "./declared.ts";
import { itemsOf, kotlinExpressions, typeNodeIn, typeOf } from "./kotlin-expressions.ts";
import { common, type Sketcher, type SketchRules } from "./sketcher.ts";

function markOf(annotation: SyntaxNode, out: Sketcher): Mark {
  const invocation = annotation.find("constructor_invocation") ?? annotation;
  return out.call(annotation, out.code(invocation.find("user_type")), itemsOf(invocation, out));
}

const marksIn = (modifiers: SyntaxNode | undefined, out: Sketcher): Mark[] =>
  modifiers?.findAll("annotation").map((one) => markOf(one, out)) ?? [];

/** At the top level, the grammar may read a declaration's annotations as an expression before it. */
function marksOf(node: SyntaxNode, out: Sketcher): Mark[] {
  const siblings = node.parent?.children ?? [];
  const marks: Mark[] = [];
  let stray = siblings[siblings.indexOf(node) - 1];
  while (stray?.type === "annotated_expression") {
    marks.push(...marksIn(stray, out));
    stray = stray.last;
  }
  const last = marks.at(-1);
  if (last && stray?.type === "parenthesized_expression") last.args.push({ value: out.code(stray) });
  return [...marks, ...marksIn(node.find("modifiers"), out)];
}

/** A parameter's annotations and its default stand beside it in the list. */
function parametersOf(list: SyntaxNode | undefined, out: Sketcher): Parameter[] {
  const nodes = list?.children ?? [];
  return nodes.flatMap((node, at): Parameter[] => {
    if (node.type !== "parameter") return [];
    const modifiers = nodes[at - 1]?.type === "parameter_modifiers" ? nodes[at - 1] : undefined;
    const next = nodes[at + 1];
    const parameter: Parameter = {
      name: node.first?.text ?? "",
      type: typeOf(typeNodeIn(node), out),
      fallback: next && !next.type.startsWith("parameter") ? out.code(next) : undefined,
      marks: marksIn(modifiers, out),
    };
    if (modifiers?.find("parameter_modifier")?.text === "vararg") parameter.rest = "list";
    return [parameter];
  });
}

function bodyOf(node: SyntaxNode | undefined, out: Sketcher): Code[] {
  const body = node?.find("function_body")?.first ?? node?.find("block");
  return !body || body.type === "block" ? out.all(body?.children) : [{ is: "return", value: out.code(body) }];
}

function functionOf(node: SyntaxNode, out: Sketcher): FunctionCode {
  const name = node.get("name");
  const list = node.find("function_value_parameters");
  const types = node.children.filter(({ type }) => type.endsWith("_type"));
  const receiver = types.find(({ start }) => list && start < list.start);
  const parameters = parametersOf(list, out);
  if (receiver) parameters.unshift({ name: "this", type: typeOf(receiver, out), isReceiver: true });
  return {
    is: "function",
    ...(node.type === "secondary_constructor" ? { isConstructor: true } : { name: name?.text }),
    parameters,
    returns: typeOf(
      types.find((one) => one !== receiver),
      out,
    ),
    marks: marksOf(node, out),
    doc: summaryAbove(node, out),
    body: bodyOf(node, out),
    ...out.span(node, name),
  };
}

function classParameterOf(node: SyntaxNode, out: Sketcher): Parameter {
  const name = node.find("identifier");
  const fallback = node.after(typeNodeIn(node));
  const marks = marksOf(node, out);
  // One without `val` can be read by the fields' first values, as a field can.
  if (!/\bva[lr]\s+$/.test(node.before(name))) marks.push(keywordMark("unsent", node, out));
  const type = typeOf(typeNodeIn(node), out);
  return { name: name?.text ?? "", type, fallback: fallback && out.code(fallback), marks, isField: true };
}

function kindOf(node: SyntaxNode): ClassCode["kind"] {
  const keywords = node.find("modifiers")?.children.map(({ text }) => text) ?? [];
  if (keywords.includes("enum")) return "enum";
  if (keywords.includes("annotation") || /\binterface\s+$/.test(node.before(node.get("name")))) return "interface";
  return keywords.includes("abstract") ? "abstract" : undefined;
}

function classOf(node: SyntaxNode, out: Sketcher): ClassCode {
  const bases = node.find("delegation_specifiers")?.children.flatMap(({ first }) => first ?? []) ?? [];
  const baseCalls = bases
    .filter(({ type }) => type === "constructor_invocation")
    .map((base) => out.call(base, out.name(base, "super"), itemsOf(base, out)));
  const head = node.find("primary_constructor")?.find("class_parameters");
  const parameters = head?.children.map((one) => classParameterOf(one, out)) ?? [];
  const body = node.find("class_body");
  const initialisers = body?.findAll("anonymous_initializer").flatMap((one) => bodyOf(one, out)) ?? [];
  const members = out.all(body?.children ?? node.find("enum_class_body")?.findAll("enum_entry"));
  if (head || baseCalls.length + initialisers.length > 0)
    members.unshift(primaryConstructor(node, parameters, [...baseCalls, ...initialisers], out));
  return {
    is: "class",
    name: node.get("name")?.text ?? "",
    kind: kindOf(node),
    typeParameters: node.find("type_parameters")?.children.map((one) => one.find("identifier")?.text ?? ""),
    bases: bases.flatMap((base) => typeOf(base.type === "user_type" ? base : typeNodeIn(base), out) ?? []),
    marks: marksOf(node, out),
    doc: summaryAbove(node, out),
    members,
    ...out.span(node, node.get("name")),
  };
}

function firstValueOf(node: SyntaxNode | undefined, out: Sketcher): Code | undefined {
  if (!node || node.type === "setter") return undefined;
  if (node.type !== "getter" && node.type !== "property_delegate") return out.code(node);
  const block = node.first?.first?.text === "lazy" ? out.code(node.first.last?.last) : undefined;
  const [only, another] = block?.is === "function" ? block.body : bodyOf(node, out);
  return only?.is === "return" && !another ? only.value : out.code(node.first);
}

function propertyOf(node: SyntaxNode, out: Sketcher): Code {
  const variable = node.find("variable_declaration") ?? node.find("multi_variable_declaration");
  const marks = marksIn(node.find("modifiers"), out);
  if (node.parent?.parent?.type === "companion_object") marks.push(keywordMark("static", node, out));
  return out.assign(out.code(variable?.find("identifier")), firstValueOf(node.after(variable), out), {
    type: typeOf(typeNodeIn(variable), out),
    marks,
    doc: summaryAbove(node, out),
    declares: true,
  });
}

export const kotlin: SketchRules = {
  ...kotlinExpressions,
  "package_header import file_annotation anonymous_initializer": common.nothing,
  "function_declaration secondary_constructor anonymous_function": functionOf,
  "class_declaration object_declaration": classOf,
  companion_object: (node, out) => out.code(node.find("class_body")),
  property_declaration: propertyOf,
  enum_entry: (node, out) => out.assign(out.code(node.find("identifier")), undefined),
};
