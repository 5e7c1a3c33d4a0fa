import type { SyntaxNode } from "../syntax/node.ts";
import type { Code, FunctionCode, Mark, Parameter } from "./code.ts";
import type { Sketcher } from "./sketcher.ts";

// What the sketchers of Java, Kotlin and C# have in common.

/** A comment's summary, without Javadoc's tags or C#'s XML. */
export function summaryAbove(node: SyntaxNode, out: Sketcher): string | undefined {
  const doc = out.doc(node) ?? "";
  const [summary = ""] = doc.split(/<\/summary>|<(?:param|returns|remarks|response)\b|(?:^|\s)@[a-z]+\b/, 1);
  return summary.replace(/<\/?(?:summary|inheritdoc|para|p|c)\s*\/?>/g, "").trim() || undefined;
}

/** A keyword that decides whether a field is sent, as a mark. */
export const keywordMark = (keyword: string, node: SyntaxNode, out: Sketcher): Mark =>
  out.call(node, out.name(node, keyword));

/** The constructor that is written in a class's head. */
export function primaryConstructor(
  node: SyntaxNode,
  parameters: Parameter[],
  body: Code[],
  out: Sketcher,
): FunctionCode {
  return { is: "function", isConstructor: true, parameters, body, ...out.span(node) };
}

/** `a = b` or `a += b`, for a node with the fields `left`, `operator` and `right`. */
export function assignment(node: SyntaxNode, out: Sketcher): Code {
  const target = out.code(node.get("left"));
  const value = out.code(node.get("right"));
  const isAdded = node.get("operator")?.text === "+=";
  return out.assign(target, isAdded ? { is: "join", parts: [target, value] } : value);
}

export function conditional(node: SyntaxNode, out: Sketcher): Code {
  return { is: "either", options: [out.code(node.get("consequence")), out.code(node.get("alternative"))] };
}

/** The character that an escape sequence stands for, as far as a path or a pattern can hold it. */
export const unescaped = (part: SyntaxNode): string =>
  part.type === "escape_sequence" ? part.text.replace(/^\\(?=\W)/, "") : part.text;
