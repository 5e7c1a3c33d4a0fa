import type { Lines } from "../syntax/lines.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const MAX_DOC = 400;
const MAX_SIGNATURE = 240;

/** The comments and attributes that stand on the lines right above a definition. */
export class LeadIns {
  readonly #lines: Lines;
  readonly #byFirstLine = new Map<number, SyntaxNode>();
  readonly #byLastLine = new Map<number, { node: SyntaxNode; isComment: boolean }>();

  constructor(lines: Lines, comments: SyntaxNode[]) {
    this.#lines = lines;
    for (const comment of comments) {
      this.add(comment, true);
      this.#byFirstLine.set(lines.at(comment.start), comment);
    }
  }

  /** A definition's head on one line, without its comments. */
  signature(start: number, end: number): string {
    const { text } = this.#lines;
    const last = Math.min(end, start + 4 * MAX_SIGNATURE);
    let head = "";
    let from = start;
    for (let line = this.#lines.at(start); this.#lines.startOf(line) < last; line++) {
      const comment = this.#byFirstLine.get(line);
      if (!comment || comment.start < from || comment.start >= last) continue;
      head += text.slice(from, comment.start);
      from = comment.end;
    }
    return oneLine(head + text.slice(from, last), MAX_SIGNATURE).replace(/ ?(?:[{:;=,]|=>)$/, "");
  }

  add(node: SyntaxNode, isComment = false): void {
    const line = this.#lines.at(node.start);
    if (this.#lines.startOf(line) + this.#lines.indent(line) < node.start) return;
    this.#byLastLine.set(this.#lines.at(node.end - 1), { node, isComment });
  }

  above(line: number): { start: number; comment: string } {
    let start = line;
    let comment = "";
    for (let lead = this.#byLastLine.get(start - 1); lead; lead = this.#byLastLine.get(start - 1)) {
      if (lead.isComment) comment = `${lead.node.text}\n${comment}`;
      start = this.#lines.at(lead.node.start);
    }
    return { start, comment: withoutMarks(comment) };
  }
}

const COMMENT_MARKS = /^[ \t]*(?:\/\*+!?|\/\/+!?|#+|^--+|\*+(?!\/))|\*+\/|<\/?(?:summary|remarks|para)>/gm;

export const withoutMarks = (comment: string): string => comment.slice(0, 4 * MAX_DOC).replace(COMMENT_MARKS, "");

export const docText = (text: string) => oneLine(text, MAX_DOC);

function oneLine(text: string, limit: number): string {
  const line = text
    .slice(0, 4 * limit)
    .replace(/\s\s+|[^\S ]/g, " ")
    .trim();
  return line.length > limit ? `${line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…` : line;
}
