import type { Lines } from "../syntax/lines.ts";
import { COMMENTED, findClosing, QUOTED, textAt } from "./brackets.ts";
import { HostProgram, type Span } from "./host-program.ts";
import { type Attribute, attributeText, type Dialect, readMarkup, type Tag } from "./markup.ts";

/** Wraps the name of a handler or a tag, which counts as called whatever its parameters are. */
export const CALLED = "__called";

const OPAQUE = new RegExp(String.raw`"""[\s\S]*?(?:"""|$)|\$?@\$?"[^"]*(?:""[^"]*)*"?|${QUOTED}|${COMMENTED}`, "y");
const STATEMENT_START = String.raw`(?<=[{};:>]\s{0,8}.|\n[ \t]{0,200}.|\*@\s{0,8}.)`;
/** Inside code, markup begins with `@<`, `@*` or `@:`, or with a tag or an expression where a statement could. */
const MARKUP = new RegExp(String.raw`@[<*:]|(?:<(?=[A-Za-z!])|@(?=[A-Za-z_({])(?!\w+\s*=))${STATEMENT_START}`, "y");
const WORD = /[\p{L}_][\p{L}\d_]*/uy;
const NEXT_MEMBER = /[?!]?\.[\p{L}_][\p{L}\d_]*|[?!](?=\[)/uy;
const SPACE = /\s*(?:@\*[\s\S]*?\*@\s*)*/y;
const REST_OF_LINE = /.*/y;
const COMMENT = /@\*[\s\S]*?(?:\*@|$)/y;
const STATEMENT = /(?:(?:await\s+)?(?:foreach|using)|if|for|while|switch|lock)\s*(?=\()|(?:try|do)\s*(?=\{)/y;
const NEXT_CLAUSE = /\s*(?:(?:else\s+if|catch|when|while)\s*(?=\()|(?:else|catch|finally)\s*(?=\{))/y;
const DIRECTIVE =
  /(?<=(?:^|\n)[ \t\ufeff]{0,40}@)(?:using|inject|model|inherits|implements|layout|namespace|attribute|page|typeparam|rendermode|section|preservewhitespace|addTagHelper|removeTagHelper|tagHelperPrefix)(?=[ \t\r\n]|$)/y;
const NAME_PATH = /^[\p{L}_][\p{L}\d_]*(?:\.[\p{L}_][\p{L}\d_]*)*$/u;
const HANDLER = /^@on\w+$|^On[A-Z]|Changed$|:(?:after|set)$/;

/** Sorts the C# in a Razor file into the parts of a class. */
export class RazorReader implements Dialect {
  readonly sign = "@";
  readonly usings: HostProgram;
  readonly members: HostProgram;
  readonly markup: HostProgram;
  readonly bases: Span[] = [];
  namespace: string | undefined;
  readonly #text: string;
  /** Where code goes now. Markup inside `@code` stays with the members. */
  #out: HostProgram;

  constructor(file: Lines) {
    this.#text = file.text;
    this.usings = new HostProgram(file);
    this.members = new HostProgram(file);
    this.markup = new HostProgram(file);
    this.#out = this.markup;
  }

  open(tag: Tag): undefined {
    const isComponent = /^[A-Z]/.test(tag.name);
    const partial = tag.name === "partial" ? attributeText(this.#text, tag, "name") : undefined;
    const used = isComponent ? tag.name : (partial ?? "");
    if (NAME_PATH.test(used)) this.#out.write(`${CALLED}(${used});`, tag.start);
    for (const attribute of tag.attributes) this.#attribute(attribute, isComponent);
  }

  code(at: number, attribute = ""): number {
    const text = this.#text;
    const start = at + 1;
    if (text[start] === "@") return start + 1;
    if (text[start] === "*") return at + textAt(COMMENT, text, at).length;
    if (text[start] === "{") return this.#bracketed(start);
    if (text[start] === "(") return this.#statement("return ", start, () => this.#bracketed(start));
    const word = textAt(WORD, text, start);
    const isAddress = /[\p{L}\d]/u.test(text.charAt(at - 1));
    if (!word || isAddress) return start;
    if (textAt(STATEMENT, text, start)) return this.#control(start);
    if (textAt(DIRECTIVE, text, start)) return this.#directive(word, start + word.length);
    const afterWord = this.#skipSpace(start + word.length);
    if ((word === "code" || word === "functions") && text[afterWord] === "{") return this.#members(afterWord);
    const first = word === "await" ? afterWord : start;
    return this.#statement(HANDLER.test(attribute) ? `${CALLED}(` : "return ", first, () => this.#implicit(first));
  }

  /** Without an `@`, a value is code in a directive such as `@onclick`, and in a parameter that is no string. */
  #attribute({ name, value }: Attribute, ofComponent: boolean): void {
    const code = value ? this.#text.slice(value.start, value.end) : "";
    if (!value || !code || code.includes("@")) return;
    const isDirective = /^@(?:on|bind|ref|key|attributes)/.test(name) && !/:(?:event|format)$/.test(name);
    const looksLikeCode = /=>|^!?[a-z_]\w*$|^!?\w+(?:\.[A-Z]\w*)+$|^[\w.]+\(.*\)$/.test(code);
    if ((isDirective || ofComponent) && HANDLER.test(name) && NAME_PATH.test(code))
      this.#out.wrap(`${CALLED}(`, value, ");");
    else if (isDirective || (ofComponent && looksLikeCode && code !== "default")) this.#out.wrap("return ", value, ";");
  }

  #statement(opening: string, at: number, read: () => number): number {
    this.#out.write(opening, at);
    const end = read();
    this.#out.write(opening.endsWith("(") ? ");" : ";", end - 1);
    return end;
  }

  /** `@cart.Lines[0].Total()` ends at the first character that cannot go on with it. */
  #implicit(start: number): number {
    let at = start;
    for (let part = textAt(WORD, this.#text, at); part; part = textAt(NEXT_MEMBER, this.#text, at)) {
      this.#out.copy(at, at + part.length);
      at += part.length;
      while (this.#text[at] === "(" || this.#text[at] === "[") at = this.#bracketed(at);
    }
    return at;
  }

  /** `@if (…) { … } else { … }` and the like. */
  #control(start: number): number {
    const text = this.#text;
    let at = start;
    for (let head = textAt(STATEMENT, text, at); head; head = textAt(NEXT_CLAUSE, text, at)) {
      this.#out.copy(at, at + head.length);
      at += head.length;
      if (text[at] === "(") at = this.#bracketed(at);
      const body = this.#skipSpace(at);
      if (text[body] === "{") at = this.#bracketed(body);
      else if (!head.includes("catch")) this.#out.write(";", at - 1);
    }
    return at;
  }

  #members(open: number): number {
    const outer = this.#out;
    this.#out = this.members;
    const next = this.#inside(open);
    this.#out = outer;
    return next;
  }

  #bracketed(open: number): number {
    const bracket = this.#text.charAt(open);
    this.#out.write(bracket, open);
    const next = this.#inside(open);
    this.#out.write(")]}".charAt("([{".indexOf(bracket)), next - 1);
    return next;
  }

  /** Copies the code between two brackets, with the markup in it turned into code as well. */
  #inside(open: number): number {
    let copied = open + 1;
    const readMarkup = (at: number) => {
      this.#out.copy(copied, at);
      copied = this.#markupInCode(at);
      return copied;
    };
    const { end, next, missing } = findClosing(this.#out, open, { opaque: OPAQUE, markup: MARKUP, readMarkup });
    this.#out.wrap("", { start: copied, end }, missing);
    return next;
  }

  #markupInCode(at: number): number {
    const text = this.#text;
    if (text[at] === "<") return readMarkup(this.#out, at, this, "element");
    if (text[at + 1] === "<") {
      this.#out.write("() => {", at);
      const end = readMarkup(this.#out, at + 1, this, "element");
      this.#out.write("}", end - 1);
      return end;
    }
    if (text[at + 1] !== ":") return this.code(at);
    let next = at + 2;
    while (next < text.length && text[next] !== "\n") next = text[next] === "@" ? this.code(next) : next + 1;
    return next;
  }

  #directive(word: string, start: number): number {
    if (word === "section") return start;
    const line = textAt(REST_OF_LINE, this.#text, start);
    const argument = (line.split("@*", 1)[0] ?? "").trimEnd().replace(/;$/, "");
    const span = { start, end: start + argument.length };
    if (word === "using") this.usings.wrap("using ", span, ";");
    else if (word === "inject") this.members.wrap("", span, "{ get; }\n");
    else if (word === "model") this.members.write(`${argument} Model { get; }\n`, start);
    else if (word === "inherits") this.bases.unshift(span);
    else if (word === "implements") this.bases.push(span);
    else if (word === "layout") this.markup.wrap(`${CALLED}(`, span, ");");
    else if (word === "attribute") this.markup.wrap("", span, "() => 0;");
    else if (word === "namespace" && NAME_PATH.test(argument.trim())) this.namespace = argument.trim();
    return span.end;
  }

  #skipSpace(at: number): number {
    return at + textAt(SPACE, this.#text, at).length;
  }
}
