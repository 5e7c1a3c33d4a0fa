import { Language, type Node, Parser, type Tree } from "web-tree-sitter";
import { copyByCursor } from "./copy-by-cursor.ts";
import { memoryCopier } from "./copy-from-memory.ts";
import { readGrammar } from "./grammar-files.ts";
import type { Span, SyntaxNode, SyntaxTree } from "./node.ts";

type Copy = (tree: Tree, text: string) => SyntaxTree;

export interface ParsedText extends SyntaxTree {
  errors: Span[];
}

export interface Grammar {
  /** Undefined when the text needs too much work. `shown` is the text that the nodes hold, if that is another. */
  parse(text: string, options?: { copy?: Copy; shown?: string }): ParsedText | undefined;
  /** False when this tree-sitter lays its trees out in an unknown way, so that the slower cursor is used. */
  readsMemory: boolean;
}

/** In reports of progress. It is about ten seconds' worth, and five times what 2 MB of ordinary code need. */
const MAX_WORK = 100_000;
const READ_LENGTH = 4096;
const WORK_OF_READ = 3;

/** Emscripten fills in the object that it is given, and replaces its views whenever the memory grows. */
const runtime: { HEAPU8?: Uint8Array } = {};
let started: Promise<void> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

export function loadGrammar(name: string): Promise<Grammar> {
  const grammar = grammars.get(name) ?? load(name);
  grammars.set(name, grammar);
  return grammar;
}

async function load(name: string): Promise<Grammar> {
  started ??= Parser.init(runtime);
  await started;
  const language = await Language.load(await readGrammar(name));
  const parser = new Parser().setLanguage(language);
  const copyFromMemory = memoryCopier(language, () => runtime.HEAPU8?.buffer ?? new ArrayBuffer(0));

  const parse = (text: string, copy: Copy, shown = text): ParsedText | undefined => {
    const tree = parseWithinLimit(parser, text);
    try {
      return tree && { ...copy(tree, shown), errors: errorsIn(tree.rootNode) };
    } finally {
      tree?.delete();
    }
  };

  const readsMemory = agree((copy) => parse(PROBE, copy), copyFromMemory);
  const usual = readsMemory ? copyFromMemory : copyByCursor;
  return { readsMemory, parse: (text, { copy = usual, shown } = {}) => parse(text, copy, shown) };
}

/** Work is counted and time is not, so that a text gets the same verdict on a busy or a paused machine. */
function parseWithinLimit(parser: Parser, text: string): Tree | undefined {
  let work = 0;
  // A scanner can read on for long without reporting progress, so the text also ends at the limit.
  const read = (offset: number) => {
    work += WORK_OF_READ;
    return work > MAX_WORK ? "" : text.slice(offset, offset + READ_LENGTH);
  };
  parser.reset();
  const tree = parser.parse(read, null, { progressCallback: () => ++work > MAX_WORK });
  if (tree && work <= MAX_WORK) return tree;
  tree?.delete();
  return undefined;
}

/** The spans that the grammar skipped, and the places at which it had to assume a missing token. */
function errorsIn(root: Node): Span[] {
  const errors: Span[] = [];
  const open = root.hasError ? [root] : [];
  for (let node = open.pop(); node; node = open.pop()) {
    if (node.isError || node.isMissing) errors.push({ start: node.startIndex, end: node.endIndex });
    else for (const child of node.children) if (child.hasError) open.push(child);
  }
  return errors.reverse();
}

/** Every grammar finds some fields, aliases and errors in this. */
const PROBE = '<?php\nclass A { int b(c) { return c.d("é", 1); } }\n\ndef e(f):\n  g = f.h(2)\n';

function agree(parse: (copy: Copy) => SyntaxTree | undefined, fast: Copy): boolean {
  const outline = (node?: SyntaxNode): unknown =>
    node && [node.type, node.field, node.start, node.end, node.children.map(outline)];
  try {
    return JSON.stringify(outline(parse(fast)?.root)) === JSON.stringify(outline(parse(copyByCursor)?.root));
  } catch {
    return false;
  }
}
