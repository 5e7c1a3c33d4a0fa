import type { Language, Tree } from "web-tree-sitter";
import { attach, isCommentType, MAX_DEPTH, SyntaxNode, type SyntaxTree } from "./node.ts";

// Byte offsets in tree-sitter's structs on wasm32: `TSLanguage` in parser.h, `SubtreeHeapData` in subtree.h.
const LANGUAGE = { aliasWidth: 36, fieldSlices: 64, fieldEntries: 68, aliases: 84 };
const HEAP = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 };
const SUBTREE_BYTES = 8;
const [VISIBLE, NAMED, EXTRA] = [1, 2, 4];

/**
 * Gives what `copyByCursor` gives by reading the parser's memory. A cursor crosses into WASM several times a node and
 * costs almost as much as parsing. The layout is private to tree-sitter, so parser.ts checks one against the other.
 */
export function memoryCopier(language: Language, memory: () => ArrayBufferLike) {
  const address = Number(Reflect.get(language, 0));
  const isNamed = language.types.map((_, id) => language.nodeTypeIsNamed(id));
  const types = Array.from(language.types, (type, id) => type ?? language.nodeTypeForId(id) ?? "");

  const fields = Array.from(language.fields, (field) => field ?? undefined);
  const isComment = types.map(isCommentType);
  // The state of one copy. It lives out here so that the functions below are compiled once, not once for each file.
  let bytes: Uint8Array = new Uint8Array(0);
  let shorts: Uint16Array = new Uint16Array(0);
  let words: Int32Array = new Int32Array(0);
  let comments: SyntaxNode[] = [];
  const u8 = (at: number) => bytes[at] ?? 0;
  const u16 = (at: number) => shorts[at >> 1] ?? 0;
  const u32 = (at: number) => words[at >> 2] ?? 0;

  const fieldOf = (production: number, position: number): number => {
    const slice = u32(address + LANGUAGE.fieldSlices) + 4 * production;
    let entry = u32(address + LANGUAGE.fieldEntries) + 4 * u16(slice);
    for (let left = u16(slice + 2); left > 0; left--, entry += 4) {
      if (u8(entry + 2) === position && u8(entry + 3) === 0) return u16(entry);
    }
    return 0;
  };

  // `offset` is in bytes of UTF-16 and lies before the first child's leading space.
  const copyChildren = (subtree: number, offset: number, parent: SyntaxNode, outerField: number, depth: number) => {
    const count = u32(subtree + HEAP.childCount);
    if (count === 0 || depth >= MAX_DEPTH) return;
    const production = u16(subtree + HEAP.production);
    const aliases = u32(address + LANGUAGE.aliases) + 2 * production * u16(address + LANGUAGE.aliasWidth);
    let position = 0;
    for (let slot = subtree - count * SUBTREE_BYTES, end = offset; slot < subtree; slot += SUBTREE_BYTES) {
      const child = u32(slot);
      const isInline = (child & 1) === 1;
      const flags = isInline ? child >> 1 : u8(child + HEAP.flags);
      const before = end;
      const start = before + (isInline ? u8(slot + 6) : u32(child + HEAP.padding));
      end = start + (isInline ? u8(slot + 7) : u32(child + HEAP.size));
      let alias = 0;
      let field = 0;
      if (!(flags & EXTRA)) {
        if (production) alias = u16(aliases + 2 * position);
        field = (production && fieldOf(production, position)) || outerField;
        position++;
      }
      if (!alias && !(flags & VISIBLE)) {
        if (!isInline) copyChildren(child, before, parent, field, depth);
        continue;
      }
      if (!field && !(alias ? isNamed[alias] : flags & NAMED)) continue;
      const symbol = alias || (isInline ? u8(slot + 1) : u16(child + HEAP.symbol));
      const node = new SyntaxNode(types[symbol] ?? "ERROR", fields[field], start >> 1, end >> 1, parent.source, parent);
      if (isComment[symbol]) comments.push(node);
      else {
        attach(node, parent);
        if (!isInline) copyChildren(child, before, node, 0, depth + 1);
      }
    }
  };

  return (tree: Tree, text: string): SyntaxTree => {
    const rootSlot = tree.rootNode.id;
    const buffer = memory();
    [bytes, shorts, words] = [new Uint8Array(buffer), new Uint16Array(buffer), new Int32Array(buffer)];
    const copy = { root: new SyntaxNode("root", undefined, 0, text.length, text, undefined), comments };
    try {
      if ((u32(rootSlot) & 1) === 0) copyChildren(u32(rootSlot), 0, copy.root, 0, 0);
      return copy;
    } finally {
      comments = [];
    }
  };
}
