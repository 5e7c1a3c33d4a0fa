import { escapeText } from "../markdown/escape.ts";
import { plainText } from "../markdown/scan.ts";
import { type Block, type Draft, type Item, isRegion } from "../model/draft.ts";
import type { Repeats } from "./repeats.ts";

const FIRST_BLOCKS = 40;

export const levelOf = (block: Block) => (block.kind === "heading" ? block.markdown.indexOf(" ") : 7);
const wordsOf = (block: Block) => plainText(block.markdown.replace(/^#+ /, ""));

/**
 * Reads the page's first blocks beside its `<title>`, which is usually "Page | Site" or "Site: Page". It finds a
 * heading that only names the site, and makes a heading of a title that only a style sheet shows as one.
 */
export function settleTitle({ title, body }: Draft, repeats: Repeats): { siteName?: Block; promoted?: Block } {
  const named: { block: Block; text: string; key: string; inFurniture: boolean }[] = [];
  let seen = 0;
  const visit = (item: Item, key: string, inFurniture: boolean) => {
    if (isRegion(item)) {
      const within = item.hint === "furniture" || (inFurniture && item.hint !== "main");
      for (const inner of item.items) if (seen < FIRST_BLOCKS) visit(inner, item.key, within);
      return;
    }
    seen++;
    const text = item.chars <= title.length && (item.kind === "heading" || item.kind === "text") ? wordsOf(item) : "";
    if (text.length > 1 && title.includes(text)) named.push({ block: item, text, key, inFurniture });
  };
  visit(body, "", false);

  const [first, second] = named.filter(({ block }) => block.kind === "heading");
  if (first) {
    if (!second || second.inFurniture || first.text === second.text) return {};
    const isSuffix = first.key !== second.key && title.endsWith(first.text) && title.startsWith(second.text);
    return first.inFurniture || isSuffix ? { siteName: first.block } : {};
  }

  const styled = named.findLast(({ block, text, key }) => {
    const looksLikeOne = /title/i.test(key) || /^\*\*[^*]*\*\*$/.test(block.markdown);
    return (
      looksLikeOne &&
      block.linkChars < block.chars / 2 &&
      text.length >= title.length / 3 &&
      repeats.share(block, key) === 0
    );
  });
  if (!styled) return {};
  Object.assign(styled.block, {
    kind: "heading",
    markdown: `# ${escapeText(styled.text)}`,
  });
  return { promoted: styled.block };
}

/** The `<title>` without the site's name, which is what the first heading usually says. */
export function titleOf({ title }: Draft, blocks: Block[], repeats: Repeats): string {
  const headings = blocks.filter(({ kind }) => kind === "heading").slice(0, 3);
  const first = headings.find((block) => levelOf(block) === 1) ?? headings[0];
  const heading = first && wordsOf(first);
  if (!first || !heading) return title;
  const named = levelOf(first) === 1 ? title.includes(heading) : title.startsWith(heading);
  return named || !title || repeats.isCommonTitle(title) ? heading : title;
}
