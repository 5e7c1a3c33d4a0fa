import { SyntaxNode } from "../syntax/node.ts";

/**
 * The grammar lays the parts of `a.b(c)`, of `a.B<C>` and of a function side by side. This nests them, as nodes of the
 * types `member`, `index`, `call`, `cascade`, `unchanged`, `type` and `function`.
 */
export function nest(parent: SyntaxNode): void {
  const nested: SyntaxNode[] = [];
  for (const child of parent.children) {
    nest(child);
    const previous = nested.at(-1);
    const joined = previous && join(previous, child);
    if (joined) nested[nested.length - 1] = joined;
    else nested.push(child.type === "type_identifier" ? nodeOf("type", child, child, [child]) : child);
  }
  if (nested.length > 0) parent.children = nested;
}

/** Longer chains stay side by side, which keeps the recursion over them short. */
const MAX_CHAIN = 200;

function join(previous: SyntaxNode, next: SyntaxNode): SyntaxNode | undefined {
  if (next.type === "function_body" && previous.type.endsWith("_signature")) {
    const parts = previous.type === "method_signature" ? previous.children : [previous];
    return nodeOf("function", previous, next, [...parts, next]);
  }
  if (previous.type === "type") {
    const isQualified = next.type === "type_identifier" && next.source.slice(previous.end, next.start) === ".";
    const goesOn = isQualified || next.type === "type_arguments" || next.type === "nullable_type";
    if (goesOn) return nodeOf("type", previous, next, [...previous.children, next]);
  }
  const isInCascade = next.type === "argument_part" && next.parent?.type === "cascade_section";
  const isLink = /^(?:selector|cascade_section|\w+_assignable_selector)$/.test(next.type) || isInCascade;
  if (!isLink || depthOf(previous) > MAX_CHAIN) return undefined;
  if (next.type === "cascade_section") return nodeOf("cascade", previous, next, [previous, next]);
  const selector = next.type === "selector" ? next.first : next;
  if (selector?.type === "argument_part") return nodeOf("call", previous, next, [previous, ...selector.children]);
  const name = selector?.type.endsWith("assignable_selector") ? selector.first : undefined;
  if (!name) return nodeOf("unchanged", previous, next, [previous]);
  return nodeOf(name.type === "identifier" ? "member" : "index", previous, next, [previous, name]);
}

function depthOf(node: SyntaxNode): number {
  let depth = 0;
  for (let inner = node.first; inner; inner = inner.first) depth++;
  return depth;
}

function nodeOf(type: string, first: SyntaxNode, last: SyntaxNode, children: SyntaxNode[]): SyntaxNode {
  const node = new SyntaxNode(type, first.field, first.start, last.end, first.source, first.parent);
  node.children = children;
  return node;
}
