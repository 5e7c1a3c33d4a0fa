import MarkdownIt from "markdown-it";
import { convert } from "../../src/content/convert.ts";
import { learnRepeats } from "../../src/content/repeats.ts";
import { selectContent } from "../../src/content/select.ts";
import { markdownOf } from "../../src/model/draft.ts";

export const commonMark = new MarkdownIt({ html: true });

export const convertHtml = (html, options = {}) =>
  convert({
    url: "https://docs.example/guide/page.html",
    format: "html",
    bytes: Buffer.from(html),
    generatorRules: true,
    ...options,
  });

/** A fragment's Markdown, before any choice of content. */
export const toMarkdown = (html, options) => markdownOf(convertHtml(html, options).draft.body);

/** The content of each page of a site, by the general rules alone. */
export function contentsOf(...pages) {
  const drafts = pages.map((html) => convertHtml(html, { generatorRules: false }).draft);
  const repeats = learnRepeats(drafts);
  return drafts.map((draft) => {
    const { title, blocks } = selectContent(draft, repeats);
    return { title, markdown: blocks.map(({ markdown }) => markdown).join("\n\n") };
  });
}

/** The code blocks as a CommonMark parser reads them. */
export const codeIn = (markdown) =>
  commonMark
    .parse(markdown, {})
    .filter(({ type }) => type === "fence" || type === "code_block")
    .map(({ info, content }) => ({ language: info, code: content.replace(/\n$/, "") }));

export const escapeHtml = (text) => commonMark.utils.escapeHtml(text);
