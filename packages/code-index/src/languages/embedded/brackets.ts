import type { HostProgram } from "./host-program.ts";

/** What must be told apart in a language's code to find the bracket that ends it. Both patterns are sticky. */
export interface CodeSyntax {
  /** A string or a comment, to its end or as far as it goes. */
  opaque: RegExp;
  /** Where markup begins inside the code. */
  markup?: RegExp;
  /** Reads that markup, and returns the offset after it. */
  readMarkup?(at: number): number;
}

export interface Closing {
  /** Where the code ends. */
  end: number;
  /** Where reading goes on. */
  next: number;
  /** The brackets that half-written code left open, innermost first and without the outermost. */
  missing: string;
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const PLAIN = /[^()[\]{}<@$"'`/]+/y;
const TEMPLATE_TEXT = /[^`\\$]*(?:(?:\\[\s\S]?|\$(?!\{))[^`\\$]*)*/y;

export const QUOTED = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?`;
export const COMMENTED = String.raw`//.*|/\*[\s\S]*?(?:\*/|$)`;
const REGEX_LITERAL = String.raw`/(?<=[(,=:[!&|?]\s{0,4}/)[^/\\\n]*(?:\\.[^/\\\n]*)*/?`;

export const JAVASCRIPT: CodeSyntax = { opaque: new RegExp(`${QUOTED}|${COMMENTED}|${REGEX_LITERAL}`, "y") };

/** What a sticky pattern matches at an offset, or the empty string. */
export function textAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

/**
 * Finds the partner of the bracket at `open`. Code that is not closed ends at a wrong bracket or a closing tag, and
 * nothing before that is read twice.
 */
export function findClosing(program: HostProgram, open: number, syntax: CodeSyntax): Closing {
  const { text } = program;
  const expected = [CLOSERS[text.charAt(open)] ?? ""];
  let at = open + 1;
  while (at < text.length) {
    if (expected.at(-1) === "`") {
      at += textAt(TEMPLATE_TEXT, text, at).length;
      if (text[at] === "`") expected.pop();
      else if (text[at] === "$") expected.push("}");
      at += text[at] === "$" ? 2 : 1;
      continue;
    }
    const skipped = textAt(PLAIN, text, at) || textAt(syntax.opaque, text, at);
    const sign = text.charAt(at);
    const closer = CLOSERS[sign];
    if (skipped) at += skipped.length;
    else if (syntax.markup && syntax.readMarkup && textAt(syntax.markup, text, at)) at = syntax.readMarkup(at);
    else if (sign === expected.at(-1)) {
      expected.pop();
      if (expected.length === 0) return { end: at, next: at + 1, missing: "" };
      at++;
    } else if (")]}".includes(sign) || text.startsWith("</", at)) break;
    else {
      if (closer || sign === "`") expected.push(closer ?? sign);
      at++;
    }
  }
  const end = Math.min(at, text.length);
  program.damage(open, end);
  return { end, next: end, missing: expected.slice(1).reverse().join("") };
}
