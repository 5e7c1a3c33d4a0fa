import type { Language } from "../language.ts";
import { findClosing, JAVASCRIPT } from "./brackets.ts";
import { attributeText, type Dialect, rawContent, readMarkup } from "./markup.ts";
import { WEB_COMPONENT, WebComponent } from "./web-component.ts";

/** A `<` where a value may begin, and so no comparison or type argument. */
const MARKUP = /<(?=[A-Za-z>]|!--)(?<=(?:[(,?:&|>{[]|\breturn)\s{0,200}<|\n[ \t]{0,200}<)/y;
const SIBLING = /\s*(?=<(?:[A-Za-z>]|!--))/y;

export const astro: Language = {
  ...WEB_COMPONENT,
  id: "astro",
  extensions: ["astro"],
  extract(text, parse, name) {
    const component = new WebComponent(text);
    readMarkup(component.template, readFrontMatter(component), dialectFor(component), "file");
    return component.read(parse, name);
  },
};

/** Returns where the template begins. */
function readFrontMatter({ text, scripts }: WebComponent): number {
  const start = /^\s*(?:<!--[\s\S]{0,2000}?-->\s*)?---/.exec(text)?.[0].length;
  if (start === undefined) return 0;
  const fence = text.slice(start).search(/^[ \t]*---[ \t]*$/m);
  const end = fence < 0 ? text.length : start + fence;
  if (fence < 0) scripts.damage(start, end);
  scripts.wrap("", { start, end }, ";\n");
  return end;
}

function dialectFor(component: WebComponent): Dialect {
  const { text, template } = component;

  /** Elements inside an expression become a function that holds their code. */
  const readElements = (start: number): number => {
    template.write("(() => {", start);
    let end = readMarkup(template, start, dialect, "element");
    for (SIBLING.lastIndex = end; SIBLING.test(text); SIBLING.lastIndex = end) {
      end = readMarkup(template, SIBLING.lastIndex, dialect, "element");
    }
    template.write("})", end - 1);
    return end;
  };

  const dialect: Dialect = {
    sign: "{",
    open(tag) {
      if (/^[A-Z]|\./.test(tag.name)) component.tag(tag.name, tag.start);
      return attributeText(text, tag, "is:raw") === undefined ? component.block(tag) : rawContent(template, tag).end;
    },
    code(at) {
      let copied = at + 1;
      const readMarkup = (start: number) => {
        template.copy(copied, start);
        copied = readElements(start);
        return copied;
      };
      template.write("void [", at);
      const { end, next, missing } = findClosing(template, at, { ...JAVASCRIPT, markup: MARKUP, readMarkup });
      template.wrap("", { start: copied, end }, `${missing}];`);
      return next;
    },
  };
  return dialect;
}
