import { ELEMENT, namedStep, step, UNKNOWN } from "../../expressions.ts";
import type { Collector } from "../../extraction/collector.ts";
import type { Expression } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";

/** Calls `bind` for each name in a pattern, with its part of the value. */
export function destructure(
  pattern: SyntaxNode | undefined,
  value: Expression,
  out: Collector,
  bind: (name: SyntaxNode, value: Expression) => void,
): void {
  if (!pattern) return;
  const inner = (node: SyntaxNode | undefined, part: Expression) => destructure(node, part, out, bind);
  const taken = (key: SyntaxNode) => {
    out.member(value, key);
    return namedStep(value, key.text);
  };
  const { type } = pattern;
  if (type === "identifier") bind(pattern, value);
  else if (type === "shorthand_property_identifier_pattern") bind(pattern, taken(pattern));
  else if (type === "pair_pattern") {
    const key = pattern.get("key");
    inner(pattern.get("value"), key?.type === "property_identifier" ? taken(key) : UNKNOWN);
  } else if (type.endsWith("assignment_pattern")) {
    out.visit(pattern.get("right"));
    inner(pattern.get("left"), value);
  } else if (type.endsWith("_pattern")) {
    for (const part of pattern.children) inner(part, type === "array_pattern" ? step(value, ELEMENT) : value);
  }
}

export function declareParameters(node: SyntaxNode, out: Collector): void {
  const single = node.get("parameter");
  const hint = out.calls.takeCallbackParameter();
  out.visit(node.get("type_parameters"));
  for (const [position, parameter] of (single ? [single] : (node.get("parameters")?.children ?? [])).entries()) {
    const pattern = parameter.get("pattern") ?? parameter;
    const type = parameter.get("type");
    const fallback = out.visit(parameter.get("value"));
    const value = type ? out.visit(type) : position === 0 && hint !== UNKNOWN ? hint : fallback;
    out.visitEach(parameter.all("decorator"));
    if (pattern.type === "this") out.locals.declare("this", value);
    destructure(pattern, value, out, (name, part) => out.locals.declare(name.text, part));
    if (pattern !== parameter && /\b(?:private|protected|public|readonly)\s/.test(parameter.before(pattern))) {
      out.define({ kind: "field", node: parameter, name: pattern, parent: out.enclosing?.parent, type: value });
    }
  }
}
