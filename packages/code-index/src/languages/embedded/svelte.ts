import { UNKNOWN, wordSet } from "../expressions.ts";
import { typescript } from "../grammars/javascript.ts";
import type { Language, Rules } from "../language.ts";
import { findClosing, JAVASCRIPT, textAt } from "./brackets.ts";
import { ruleOf } from "./component.ts";
import type { Span } from "./host-program.ts";
import { type Dialect, readMarkup, type Tag } from "./markup.ts";
import { WEB_COMPONENT, WebComponent } from "./web-component.ts";

const BLOCK_END = /\{\/\w+\s*\}/y;
const KEYWORD = /\s*(?::else\s+if\b|[#:@]\w+)/y;
const EACH_NAMES = /^(\{[\s\S]*\}|\[[\s\S]*\]|[\w$]+)\s*(,\s*[\w$]+)?\s*(\([\s\S]*)?$/;
const NAMES_FUNCTION = /^(?:use|transition|in|out|animate):([\w$.]+)/;
const RUNES = wordSet("$state $derived $effect $props $bindable $inspect $host");

const usual = { identifier: ruleOf(typescript, "identifier"), call: ruleOf(typescript, "call_expression") };

const rules: Rules = {
  // `$cart` reads the store `cart`.
  identifier: (node, out) => {
    const isStore = /^\$[^$]/.test(node.text) && !RUNES.has(node.text) && out.locals.get(node.text) === undefined;
    if (!isStore) return usual.identifier(node, out);
    out.name(node, node.text.slice(1));
    return out.unnamed(UNKNOWN);
  },
  call_expression: (node, out) => {
    const callee = node.get("function");
    const holdsValue = callee?.type === "identifier" && (callee.text === "$state" || callee.text === "$derived");
    if (!holdsValue) return usual.call(node, out);
    const [declared] = out.visitEach(node.get("type_arguments")?.children);
    const [initial] = out.visitEach(node.get("arguments")?.children);
    return out.unnamed(declared ?? initial ?? UNKNOWN);
  },
};

export const svelte: Language = {
  ...WEB_COMPONENT,
  id: "svelte",
  extensions: ["svelte"],
  extract(text, parse, name) {
    const component = new WebComponent(text);
    const reader = new SvelteReader(component);
    readMarkup(component.template, 0, reader, "file");
    reader.finish();
    return component.read(parse, name, rules);
  },
};

/** Each of Svelte's blocks becomes one in braces. */
class SvelteReader implements Dialect {
  readonly sign = "{";
  /** Where each open block began. */
  readonly #blocks: number[] = [];

  constructor(readonly component: WebComponent) {}

  open(tag: Tag): number | undefined {
    if (/^[A-Z]|\./.test(tag.name)) this.component.tag(tag.name, tag.start);
    for (const { name, start, value } of tag.attributes) {
      const action = NAMES_FUNCTION.exec(name)?.[1];
      const shorthand = value ? undefined : /^(?:bind|class|style):([\w$]+)$/.exec(name)?.[1];
      if (action) this.component.template.write(`${action}();`, start);
      if (shorthand) this.component.template.write(`void ${shorthand};`, start);
    }
    return this.component.block(tag);
  }

  code(at: number, attribute = ""): number {
    const { text, template } = this.component;
    const blockEnd = textAt(BLOCK_END, text, at);
    if (blockEnd) {
      if (this.#blocks.pop() !== undefined) template.write("}", at);
      return at + blockEnd.length;
    }
    const { end, next, missing } = findClosing(template, at, JAVASCRIPT);
    const keyword = textAt(KEYWORD, text, at + 1);
    const span = { start: Math.min(end, at + 1 + keyword.length), end };
    if (keyword.includes("#")) this.#blocks.push(at);
    if (keyword.includes("#") && missing) template.write("{", at);
    if (keyword && !missing) this.#block(keyword.trim(), span);
    else if (!attribute.startsWith("on") || !this.component.namedHandler(span))
      this.component.expression(span, missing);
    return next;
  }

  finish(): void {
    const { text, template } = this.component;
    for (const start of this.#blocks) {
      template.write("}", text.length);
      template.damage(start, start);
    }
  }

  #block(keyword: string, span: Span): void {
    const { template } = this.component;
    if (keyword === "#each") this.#each(span);
    else if (keyword === "#await") this.#await(span);
    else if (keyword === "#snippet") template.wrap("function ", span, "{");
    else if (keyword === "@const") template.wrap("const ", span, ";");
    else if (keyword === ":then" || keyword === ":catch") this.#declare(span);
    else {
      this.component.expression(span);
      if (keyword.startsWith("#")) template.write("{", span.end);
    }
  }

  /** `items as item, index (key)` */
  #each({ start, end }: Span): void {
    const { text, template } = this.component;
    const split = [...text.slice(start, end).matchAll(/\sas\s/g)].at(-1);
    const names = split ? text.slice(start + split.index + split[0].length, end).trim() : "";
    const [, item = "$item", index = "", key = ""] = EACH_NAMES.exec(names.slice(0, 500)) ?? [];
    const items = { start, end: split ? start + split.index : end };
    template.wrap(`for (const ${item} of (`, items, `)) { let $index${index}; void [${key}];`);
  }

  /** `promise then value` */
  #await({ start, end }: Span): void {
    const { text, template } = this.component;
    const split = /\s(?:then|catch)(?=\s|$)/.exec(text.slice(start, end));
    this.component.expression({ start, end: split ? start + split.index : end });
    template.write("{", end);
    if (split) this.#declare({ start: start + split.index + split[0].length, end });
  }

  #declare(pattern: Span): void {
    const { text, template } = this.component;
    if (text.slice(pattern.start, pattern.end).trim()) template.wrap("let ", pattern, "= void 0;");
  }
}
