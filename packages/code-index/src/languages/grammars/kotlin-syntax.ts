import { blank } from "../syntax/blank.ts";
import { SyntaxNode } from "../syntax/node.ts";

// Where the grammar reads Kotlin otherwise than the compiler does.

const CONSTRUCTOR_ON_NEXT_LINE =
  /(\bclass \w+(?:<[^\n]{0,300}>)?)([ \t\r]*\n\s*(?:(?:@[\w.]+(?:\([^()]*\))?|private|internal|protected|public|actual)\s+)*)(?=constructor\b)/g;
/** In `class A : B by b {`, the body would be read as a block that `b` is called with. */
const LAST_DELEGATE = / by [\w.]+(?= \{)/g;
const PROPERTY_HEAD = /\bva[lr] [\w.<>]+(?::[^()=]*|: \(.*)?$/;
/** A type's last member must end in a line break or a semicolon. */
const MEMBER_ON_ONE_LINE =
  /\b(?:class|object|interface)\b[^{}\n]{0,300}\{(?=[^\n]{0,300}\b(?:fun|val|var)\b)[^\n]{0,600}\}/g;
/** These are names too, but at the start of a statement they are read as keywords. */
const KEYWORD_AS_NAME =
  /(?<=^[ \t]{1,80})(?:[gs]et|open|data|value|inner|final|public|private|internal|abstract|actual|expect|external|operator|annotation|override|sealed|suspend|inline|infix|const|enum)(?= [-+]?=|\??\.)/gm;

export function prepareKotlin(text: string): string {
  const lineBefore = (offset: number) =>
    text
      .slice(Math.max(0, offset - 300), offset)
      .split("\n")
      .at(-1) ?? "";
  return text
    .replace(CONSTRUCTOR_ON_NEXT_LINE, (_all, head: string, gap: string) => head + gap.replace(/\s/g, " "))
    .replace(LAST_DELEGATE, (delegate, offset: number) =>
      PROPERTY_HEAD.test(lineBefore(offset)) ? delegate : blank(delegate),
    )
    .replace(KEYWORD_AS_NAME, (word) => word.toUpperCase())
    .replace(MEMBER_ON_ONE_LINE, (line) => line.replace(/(?<=[^\s{;]) \}/g, ";}"));
}

/** The grammar reads `${name}` in a string, but takes `$name` for text. */
export function namesInTemplate({ text, start, source, parent }: SyntaxNode): SyntaxNode[] {
  return [...text.matchAll(/(?<!\\)\$([\p{L}_][\p{L}\p{N}_]*)/gu)].map(
    ({ 0: written, index }) =>
      new SyntaxNode("identifier", undefined, start + index + 1, start + index + written.length, source, parent),
  );
}

/** What is called, and its arguments with the block after them. For a node that is no call, the node itself. */
export function callParts(node: SyntaxNode): { callee: SyntaxNode | undefined; given: SyntaxNode[] } {
  const [left, right] = [node.get("left"), node.get("right")];
  // `make<Cart>(1)` is read as two comparisons.
  const isGeneric = left?.get("operator")?.text === "<" && node.get("operator")?.text === ">";
  if (isGeneric && right?.type === "parenthesized_expression")
    return { callee: left?.get("left"), given: right.children };
  if (node.type !== "call_expression") return { callee: node, given: [] };

  const list = node.find("value_arguments");
  const values = list?.children.flatMap((argument) => argument.last ?? []) ?? [];
  const given = [...values, ...node.findAll("annotated_lambda")];
  const inner = !list && node.first ? callParts(node.first) : undefined;
  return inner ? { callee: inner.callee, given: [...inner.given, ...given] } : { callee: node.first, given };
}
