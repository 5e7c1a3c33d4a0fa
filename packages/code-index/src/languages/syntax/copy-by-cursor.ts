import type { Tree } from "web-tree-sitter";
import { attach, isCommentType, MAX_DEPTH, SyntaxNode, type SyntaxTree } from "./node.ts";

/** Copies a tree through tree-sitter's public interface. */
export function copyByCursor(tree: Tree, text: string): SyntaxTree {
  const cursor = tree.walk();
  const comments: SyntaxNode[] = [];
  const copyChildren = (parent: SyntaxNode, depth: number) => {
    if (depth >= MAX_DEPTH || !cursor.gotoFirstChild()) return;
    do {
      const field = cursor.currentFieldName ?? undefined;
      if (!cursor.nodeIsNamed && !field) continue;
      const node = new SyntaxNode(cursor.nodeType, field, cursor.startIndex, cursor.endIndex, text, parent);
      if (isCommentType(node.type)) comments.push(node);
      else {
        attach(node, parent);
        copyChildren(node, depth + 1);
      }
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  const root = new SyntaxNode("root", undefined, 0, text.length, text, undefined);
  copyChildren(root, 0);
  cursor.delete();
  return { root, comments };
}
