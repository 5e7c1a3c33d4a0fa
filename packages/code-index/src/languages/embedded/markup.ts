import { isVoidTag } from "@vue/shared";
import { textAt } from "./brackets.ts";
import type { HostProgram, Span } from "./host-program.ts";

export interface Attribute {
  name: string;
  start: number;
  value?: Span;
}

export interface Tag {
  name: string;
  start: number;
  end: number;
  attributes: Attribute[];
  /** It has no content and no closing tag. */
  isEmpty: boolean;
}

/** How one kind of template puts code into HTML. An HTML parser cannot read these, as the code holds `>` and quotes. */
export interface Dialect {
  /** The character with which code begins. */
  sign: "{" | "@";
  /** Reads the code at a sign, in text or in an attribute, and returns the offset after it. */
  code(at: number, attribute?: string): number;
  /** Attribute values are plain text up to their closing quote. */
  plainAttributes?: boolean;
  /** Returns an offset if it has read the element's content itself. */
  open(tag: Tag): number | undefined;
  close?(tag: Tag, at: number): void;
}

const TAG_NAME = /[A-Za-z][^\s/<>{@"'=]*/y;
const ATTRIBUTE_NAME = /[^\s/<>="'{]+/y;
const EQUALS = /\s*=\s*/y;
const SPACE = /\s+/y;
const TEXT = /[^<{@]+/y;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/y;
const CLOSING_TAG = /<\/[^<>]*>?/y;

/** Reads markup to the end of the file, or only the element at `start`. Returns the offset after what it read. */
export function readMarkup(program: HostProgram, start: number, dialect: Dialect, extent: "file" | "element"): number {
  const { text } = program;
  const open = new OpenElements(dialect);
  let at = start;
  while (at < text.length) {
    const closing = textAt(CLOSING_TAG, text, at);
    if (closing) {
      open.close(closing.slice(2).replace(">", "").trim(), at);
      at += closing.length;
    } else if (text[at] === "<" && (textAt(TAG_NAME, text, at + 1) || text[at + 1] === ">")) {
      const tag = readTag(program, at, dialect);
      at = dialect.open(tag) ?? tag.end;
      if (tag.isEmpty) dialect.close?.(tag, tag.end - 1);
      else open.add(tag);
    } else if (text[at] === dialect.sign) at = dialect.code(at);
    else if (text.startsWith("<!--", at)) at = skipComment(program, at);
    else at += textAt(TEXT, text, at).length || 1;
    if (extent === "element" && open.isEmpty) return at;
  }
  if (extent === "element") program.damage(start, text.length);
  open.closeAll(text.length);
  return text.length;
}

function skipComment(program: HostProgram, at: number): number {
  const comment = textAt(COMMENT, program.text, at);
  if (!comment.endsWith("-->")) program.damage(at, at + comment.length);
  return at + comment.length;
}

/** As in HTML, a closing tag also closes what was left open inside it, and one that closes nothing is passed over. */
class OpenElements {
  readonly #stack: Tag[] = [];
  readonly #counts = new Map<string, number>();

  constructor(readonly dialect: Dialect) {}

  get isEmpty(): boolean {
    return this.#stack.length === 0;
  }

  add(tag: Tag): void {
    this.#stack.push(tag);
    this.#counts.set(tag.name, (this.#counts.get(tag.name) ?? 0) + 1);
  }

  close(name: string, at: number): void {
    const count = this.#counts.get(name);
    while (count && this.#counts.get(name) === count) this.#closeLast(at);
  }

  closeAll(at: number): void {
    while (!this.isEmpty) this.#closeLast(at);
  }

  #closeLast(at: number): void {
    const tag = this.#stack.pop();
    if (!tag) return;
    this.#counts.set(tag.name, (this.#counts.get(tag.name) ?? 1) - 1);
    this.dialect.close?.(tag, at);
  }
}

function readTag(program: HostProgram, start: number, dialect: Dialect): Tag {
  const { text } = program;
  const name = textAt(TAG_NAME, text, start + 1);
  const attributes: Attribute[] = [];
  let at = start + 1 + name.length;
  while (at < text.length && text[at] !== ">" && text[at] !== "<") {
    const word = textAt(ATTRIBUTE_NAME, text, at);
    const equals = word && textAt(EQUALS, text, at + word.length);
    if (equals) {
      const { value, next } = readValue(program, at + word.length + equals.length, dialect, word);
      attributes.push({ name: word, start: at, value });
      at = next;
    } else if (text[at] === dialect.sign && !dialect.plainAttributes) at = dialect.code(at);
    else {
      if (word) attributes.push({ name: word, start: at });
      at += word.length || textAt(SPACE, text, at).length || 1;
    }
  }
  const isClosed = text[at] === ">";
  if (!isClosed) program.damage(start, at);
  const isEmpty = !isClosed || text[at - 1] === "/" || isVoidTag(name);
  return { name, start, end: isClosed ? at + 1 : at, attributes, isEmpty };
}

function readValue(program: HostProgram, from: number, dialect: Dialect, attribute: string) {
  const { text } = program;
  const quote = text[from] === '"' || text[from] === "'" ? text.charAt(from) : "";
  const ends = quote || " \t\r\n>";
  const start = from + quote.length;
  let at = start;
  while (at < text.length && !ends.includes(text.charAt(at))) {
    at = text[at] === dialect.sign && !dialect.plainAttributes ? dialect.code(at, attribute) : at + 1;
  }
  return { value: { start, end: at }, next: Math.min(text.length, at + quote.length) };
}

/** The content of an element such as `script`, in which tags mean nothing. */
export function rawContent(program: HostProgram, tag: Tag): Span {
  if (tag.isEmpty) return { start: tag.end, end: tag.end };
  const closing = program.text.indexOf(`</${tag.name}`, tag.end);
  if (closing < 0) program.damage(tag.start, program.text.length);
  return { start: tag.end, end: closing < 0 ? program.text.length : closing };
}

/** Undefined if the tag lacks the attribute, and empty if that has no value. */
export function attributeText(text: string, tag: Tag, name: string): string | undefined {
  const attribute = tag.attributes.find((one) => one.name === name);
  return attribute && text.slice(attribute.value?.start ?? 0, attribute.value?.end ?? 0);
}
