import type { Lines } from "../syntax/lines.ts";
import { SyntaxNode } from "../syntax/node.ts";
import { Collector } from "./collector.ts";

/** For a language that is read with patterns and no grammar. */
export interface PlainReader {
  out: Collector;
  /** A node for a part of the text, as the collector wants one. */
  at(start: number, end: number): SyntaxNode;
}

/** `comment` is a global pattern. The comments above a definition become its doc. */
export function plainReader(lines: Lines, comment: RegExp): PlainReader {
  const at = (start: number, end: number) => new SyntaxNode("text", undefined, start, end, lines.text, undefined);
  const comments = [...lines.text.matchAll(comment)].map(({ 0: text, index }) => at(index, index + text.length));
  return { out: new Collector(lines, comments, new Map(), []), at };
}

/** The first group of each match within a node, as nodes. The pattern needs the flags `d` and `g`. */
export function matchesIn(node: SyntaxNode, pattern: RegExp, { at }: PlainReader, text = node.text): SyntaxNode[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const span = match.indices?.[1];
    return span ? [at(node.start + span[0], node.start + span[1])] : [];
  });
}
