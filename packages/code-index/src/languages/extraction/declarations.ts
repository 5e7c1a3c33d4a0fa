import { either, UNKNOWN } from "../expressions.ts";
import type { CodeSymbol, Expression, SymbolKind } from "../facts.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Collector } from "./collector.ts";
import { setType } from "./common-rules.ts";

// For languages in which one kind of declaration serves at the top of a file, in a type and in a function.

const isInType = (out: Collector): boolean =>
  !out.frame && out.enclosing !== undefined && out.enclosing.kind !== "namespace";

export const functionKind = (out: Collector): SymbolKind => (isInType(out) ? "method" : "function");

/** A local in a function, and a symbol anywhere else. `read` visits its type and value, and gives what it holds. */
export function defineVariable(
  out: Collector,
  { node, name, isConstant }: { node: SyntaxNode; name: SyntaxNode | undefined; isConstant: boolean },
  read: () => Expression,
): void {
  if (out.frame) {
    out.locals.declare(name?.text ?? "", read() || UNKNOWN);
    return;
  }
  const topLevelKind = isConstant ? "constant" : "variable";
  out.define({ kind: isInType(out) ? "property" : topLevelKind, node, name }, (symbol) => {
    out.function(node, () => setType(symbol, read()));
  });
  // From here on, the name means this and not a constructor's parameter.
  out.locals.forget(name?.text ?? "");
}

/** Visits both, and gives the declared type if there is one. */
export function typeOrValue(out: Collector, type: SyntaxNode | undefined, value: SyntaxNode | undefined): Expression {
  const declared = out.visit(type);
  const held = out.visit(value);
  return type ? declared : held;
}

/** After `x is Cart`, the local may be used as a Cart. */
export function narrow(out: Collector, variable: SyntaxNode | undefined, type: Expression): void {
  const known = variable && out.locals.get(variable.text);
  if (known !== undefined) out.locals.declare(variable?.text ?? "", either(known, type));
}

/** Makes the symbols that `inside` defines directly into extensions of a type. */
export function extending(out: Collector, type: Expression, inside: () => void): void {
  const count = out.symbols.length;
  inside();
  for (const member of out.symbols.slice(count)) {
    const isMember = member.kind === "method" || member.kind === "function" || member.kind === "property";
    if (isMember && member.parent === out.current) member.extends = type;
  }
}

/** The class of an object that is written in place, such as `new Listener() { … }`. */
export function defineAnonymous(
  out: Collector,
  node: SyntaxNode,
  body: SyntaxNode | undefined,
  bases: (symbol: CodeSymbol) => void,
): Expression {
  return out.define({ kind: "class", node, name: undefined, text: "anonymous", body }, (symbol, self) => {
    bases(symbol);
    out.typeBody(self, () => out.visit(body));
  });
}
