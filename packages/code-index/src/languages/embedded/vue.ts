import { isHTMLTag, isMathMLTag, isSVGTag } from "@vue/shared";
import type { Language } from "../language.ts";
import { findClosing, JAVASCRIPT } from "./brackets.ts";
import { pascalCase } from "./component.ts";
import type { Span } from "./host-program.ts";
import { type Attribute, attributeText, type Dialect, rawContent, readMarkup, type Tag } from "./markup.ts";
import { vueRules } from "./vue-options.ts";
import { WEB_COMPONENT, WebComponent } from "./web-component.ts";

const LOOP = /^(\s*\(?)(\{[^}]*\}|\[[^\]]*\]|[\w$]+)((?:\s*,\s*[\w$]+)*)\s*(?:\)\s*|\s)(?:in|of)\s/;
const SLOT = /^(?:#|v-slot|slot-scope$)/;
const PUG_PART = /^[ \t]*([A-Za-z][\w-]*)|(?<![^\s(,])((?:[:@#]|v-)[\w:.-]*)=("[^"]*"|'[^']*')|\{\{([^{}]*)\}\}/gm;

export const vue: Language = {
  ...WEB_COMPONENT,
  id: "vue",
  extensions: ["vue"],
  extract(text, parse, name) {
    const component = new WebComponent(text);
    const reader = new VueReader(component);
    readMarkup(component.template, 0, reader, "file");
    return component.read(parse, name, vueRules(reader.hasScriptSetup));
  },
};

class VueReader implements Dialect {
  readonly sign = "{";
  readonly plainAttributes = true;
  hasScriptSetup = false;
  /** For each open element of the template, the code that ends the scopes that its directives began. */
  readonly #endings = new Map<Tag, string>();
  /** The element with `v-pre`, whose content is shown as it is written. */
  #verbatim: Tag | undefined;

  constructor(readonly component: WebComponent) {}

  code(at: number): number {
    const { text, template } = this.component;
    if (text[at + 1] !== "{" || this.#verbatim || this.#endings.size === 0) return at + 1;
    const { end, next, missing } = findClosing(template, at + 1, JAVASCRIPT);
    this.component.expression({ start: at + 2, end }, missing);
    return next;
  }

  open(tag: Tag): number | undefined {
    const { text, template } = this.component;
    if (tag.name === "script") this.hasScriptSetup ||= attributeText(text, tag, "setup") !== undefined;
    const blockEnd = this.component.block(tag);
    if (blockEnd !== undefined || this.#verbatim) return blockEnd;
    const isHtml = tag.name === "template" && (attributeText(text, tag, "lang") ?? "html") === "html";
    if (this.#endings.size === 0 && !isHtml) {
      const content = rawContent(template, tag);
      if (tag.name === "template") this.#readPug(content);
      return content.end;
    }
    if (attributeText(text, tag, "v-pre") !== undefined) this.#verbatim = tag;
    this.#tag(tag.name, tag.start);
    // A loop's variables hold for the element's other attributes, and a slot's only for its content.
    const rank = ({ name }: Attribute) => Number(SLOT.test(name)) - Number(name === "v-for");
    const endings = tag.attributes.toSorted((a, b) => rank(a) - rank(b)).map((one) => this.#directive(one));
    this.#endings.set(tag, endings.reverse().join(""));
    return undefined;
  }

  close(tag: Tag, at: number): void {
    const ending = this.#endings.get(tag);
    if (ending) this.component.template.write(ending, at);
    this.#endings.delete(tag);
    if (tag === this.#verbatim) this.#verbatim = undefined;
  }

  #tag(name: string, at: number): void {
    const isNative = isHTMLTag(name) || isSVGTag(name) || isMathMLTag(name) || name === "component";
    if (!isNative) this.component.tag(pascalCase(name), at);
  }

  /** Returns the code that ends the scope that the directive begins, if it begins one. */
  #directive({ name, value }: Attribute): string {
    const { template } = this.component;
    if (!value) return "";
    if (name === "v-for") return this.#loop(value);
    if (SLOT.test(name)) {
      template.wrap("void ((", value, ") => {");
      return "});";
    }
    if (/^(?:@|v-on:)/.test(name)) this.#handler(value);
    else if (/^(?::|v-)/.test(name)) this.component.expression(value);
    return "";
  }

  #handler(value: Span): void {
    if (!this.component.namedHandler(value)) this.component.template.wrap("{", value, "}");
  }

  #loop({ start, end }: Span): string {
    const { text, template } = this.component;
    const [head, , item, others] = LOOP.exec(text.slice(start, Math.min(end, start + 300))) ?? [];
    if (!head) {
      template.damage(start, end);
      return "";
    }
    template.wrap(`for (const ${item} of (`, { start: start + head.length, end }, `)) { let $item${others};`);
    return "}";
  }

  /** Pug and the like are read for their tags, directives and interpolations, without their nesting. */
  #readPug({ start, end }: Span): void {
    const { text, template } = this.component;
    for (const match of text.slice(start, end).matchAll(PUG_PART)) {
      const [whole, tag, name, quoted = "", interpolated = ""] = match;
      const last = start + match.index + whole.length;
      if (tag) this.#tag(tag, last - 1);
      else if (name) {
        const value = { start: last - quoted.length + 1, end: last - 1 };
        template.write(this.#directive({ name, start: value.start, value }), last - 1);
      } else this.component.expression({ start: last - 2 - interpolated.length, end: last - 2 });
    }
  }
}
