import { createRequire } from "node:module";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { copyByCursor } from "./copy-by-cursor.ts";
import { memoryCopier } from "./copy-from-memory.ts";
import type { SyntaxNode, SyntaxTree } from "./node.ts";

export interface Grammar {
  /** Undefined when time runs out. */
  parse(text: string, milliseconds: number, copy?: typeof copyByCursor): SyntaxTree | undefined;
  /** False when this tree-sitter lays its trees out in an unknown way, so that the slower cursor is used. */
  readsMemory: boolean;
}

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
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
  const language = await Language.load(file);
  const parser = new Parser().setLanguage(language);
  const copyFromMemory = memoryCopier(language, () => runtime.HEAPU8?.buffer ?? new ArrayBuffer(0));

  const parse = (text: string, milliseconds: number, copy: (tree: Tree, text: string) => SyntaxTree) => {
    const deadline = performance.now() + milliseconds;
    const isLate = () => performance.now() > deadline;
    // A scanner can read on for long without reporting progress, so the text also ends when time is up.
    const read = (offset: number) => (isLate() ? "" : text.slice(offset, offset + 4096));
    let steps = 0;
    parser.reset();
    const tree = parser.parse(read, null, { progressCallback: () => ++steps % 16 === 0 && isLate() });
    try {
      return tree && !isLate() ? copy(tree, text) : undefined;
    } finally {
      tree?.delete();
    }
  };

  const readsMemory = agree((copy) => parse(PROBE, Number.POSITIVE_INFINITY, copy), copyFromMemory);
  const usual = readsMemory ? copyFromMemory : copyByCursor;
  return { readsMemory, parse: (text, limit, copy = usual) => parse(text, limit, copy) };
}

/** Every grammar finds some fields, aliases and errors in this. */
const PROBE = '<?php\nclass A { int b(c) { return c.d("é", 1); } }\n\ndef e(f):\n  g = f.h(2)\n';

function agree(parse: (copy: typeof copyByCursor) => SyntaxTree | undefined, fast: typeof copyByCursor): boolean {
  const outline = (node?: SyntaxNode): unknown =>
    node && [node.type, node.field, node.start, node.end, node.children.map(outline)];
  try {
    return JSON.stringify(outline(parse(fast)?.root)) === JSON.stringify(outline(parse(copyByCursor)?.root));
  } catch {
    return false;
  }
}
