import { docText, LeadIns } from "../extraction/lead-ins.ts";
import type { Lines } from "../syntax/lines.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Assign, CallCode, Code, Group, Item, Literal, Mark, Member, Name } from "./code.ts";

export type SketchRule = (node: SyntaxNode, out: Sketcher) => Code;

/** By node type; a key may list several, with spaces between. A node without a rule becomes a group of its children. */
export type SketchRules = Record<string, SketchRule>;

export const NOTHING: Group = { is: "group", parts: [] };

export const literal = (text: string, kind?: Literal["kind"]): Literal => ({
  is: "literal",
  text,
  ...(kind && { kind }),
});

/** What a language's rules use while they sketch one file. */
export class Sketcher {
  readonly #rules = new Map<string, SketchRule>();
  /** By line and name: where each member starts, and how many were met before it. */
  readonly #members = new Map<string, Map<number, number>>();
  readonly #lines: Lines;
  readonly #leadIns: LeadIns;

  constructor(rules: SketchRules, lines: Lines, comments: SyntaxNode[]) {
    for (const [types, rule] of Object.entries(rules)) for (const type of types.split(" ")) this.#rules.set(type, rule);
    this.#lines = lines;
    this.#leadIns = new LeadIns(lines, comments);
  }

  code(node: SyntaxNode | undefined): Code {
    if (!node) return NOTHING;
    return this.#rules.get(node.type)?.(node, this) ?? { is: "group", parts: this.all(node.children) };
  }

  /** The code of several nodes, with plain groups taken apart. */
  all(nodes: (SyntaxNode | undefined)[] | undefined): Code[] {
    return (nodes ?? []).flatMap((node) => {
      const code = this.code(node);
      const isPlain = code.is === "group" && !code.isBranch && !code.isBlock && !code.namespace;
      return isPlain ? code.parts : code;
    });
  }

  line(node: SyntaxNode): number {
    return this.#lines.at(node.start);
  }

  span(node: SyntaxNode, name = node): { line: number; end: number } {
    return { line: this.line(name), end: this.#lines.at(node.end - 1) };
  }

  /** The comment right above a node. */
  doc(node: SyntaxNode): string | undefined {
    return docText(this.#leadIns.above(this.line(node)).comment) || undefined;
  }

  name(node: SyntaxNode, name = node.text): Name {
    return { is: "name", name, line: this.line(node) };
  }

  member(of: Code, node: SyntaxNode | undefined, name = node?.text): Member | Group {
    if (!node || !name) return { is: "group", parts: [of] };
    const line = this.line(node);
    const key = `${line} ${name}`;
    const starts = this.#members.get(key) ?? new Map<number, number>();
    this.#members.set(key, starts);
    const nth = starts.get(node.start) ?? starts.size;
    const followsSign = /[.:>]/.test(node.source[node.start - 1] ?? "");
    if (followsSign) starts.set(node.start, nth);
    return { is: "member", of, name, line, ...(followsSign && nth > 0 && { nth }) };
  }

  /** `a[b]`, which is a member where the key is a literal. */
  element(of: Code, key: SyntaxNode | undefined): Code {
    const code = this.code(key);
    return code.is === "literal"
      ? this.member(of, key, code.text)
      : { is: "group", parts: [of, code], isElement: true };
  }

  call(node: SyntaxNode, callee: Code, args: Item[] = []): CallCode {
    return { is: "call", callee, args, ...this.span(node) };
  }

  mark(node: SyntaxNode, code: Code): Mark {
    return code.is === "call" ? code : this.call(node, code);
  }

  assign(target: Code, value: Code | undefined, more: Partial<Assign> = {}): Code {
    if (target.is === "name" || target.is === "member") return { is: "assign", target, value, ...more };
    return { is: "group", parts: value ? [value] : [] };
  }
}

/** Rules that most languages have a node for. */
export const common = {
  name: (node, out) => out.name(node),
  self: (node, out) => out.name(node, "this"),
  number: (node) => literal(node.text, "number"),
  boolean: (node) => literal(node.text.toLowerCase(), "boolean"),
  null: () => literal("", "null"),
  nothing: () => NOTHING,
  /** For brackets, `await`, a cast and the like, which have the value of what is in them. */
  first: (node, out) => out.code(node.first),
  last: (node, out) => out.code(node.last),
  branch: (node, out) => ({ is: "group", parts: out.all(node.children), isBranch: true }),
  return: (node, out) => ({ is: "return", value: out.code(node.first) }),
  list: (node, out) => ({ is: "list", items: node.children.map((child) => ({ value: out.code(child) })) }),
  /** For a node with the fields `left` and `right`. */
  binary(node, out) {
    const [left, right] = [node.get("left"), node.get("right")];
    const sign = left && right ? node.source.slice(left.end, right.start).trim() : "";
    const parts = [out.code(left), out.code(right)];
    if (sign === "+" || sign === ".") return { is: "join", parts };
    return ["||", "??", "?:", "or"].includes(sign) ? { is: "either", options: parts } : { is: "group", parts };
  },
} satisfies SketchRules;

/** A string with code in it. `textOf` gives undefined for the parts that are code. */
export function template(parts: SyntaxNode[], out: Sketcher, textOf: (part: SyntaxNode) => string | undefined): Code {
  const codes = parts.map((part) => {
    const text = textOf(part);
    return text === undefined ? out.code(part) : literal(text);
  });
  const texts = codes.flatMap((code) => (code.is === "literal" ? code.text : []));
  return texts.length === codes.length ? literal(texts.join("")) : { is: "join", parts: codes };
}
