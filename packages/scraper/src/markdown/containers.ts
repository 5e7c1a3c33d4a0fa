import { ADMONITION_KINDS, isNamed, Named, plainName } from "../html/names.ts";
import { type Element, find, HEADINGS, Holds, isElement, type Node, textOf } from "../html/tree.ts";
import { blocksOf, markdownOf } from "../model/draft.ts";
import { type FlowContext, flow } from "./blocks.ts";

const blocksIn = (nodes: Node[], context: FlowContext) => blocksOf({ key: "", items: flow(nodes, context) });
const markdownIn = (nodes: Node[], context: FlowContext) => markdownOf({ key: "", items: flow(nodes, context) });

function item(marker: string, content: string): string {
  return `${marker} ${content.replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length + 1)}`)}`;
}

const joined = (items: string[]) => items.join(items.some((text) => text.includes("\n\n")) ? "\n\n" : "\n");

export function list({ tag, attrs, children }: Element, context: FlowContext): string {
  // Whatever stands between two `li`, such as a nested list, belongs to the first.
  const entries: Node[][] = [];
  for (const child of children) {
    if (!isElement(child) && child.trim() === "") continue;
    if (isElement(child) && child.tag === "li") entries.push([...child.children]);
    else if (entries.length === 0) entries.push([child]);
    else entries.at(-1)?.push(child);
  }
  const start = /^\d{1,8}$/.test(attrs.start ?? "") ? Number(attrs.start) : 1;
  const items = entries.flatMap((nodes, at) => {
    let content = "";
    let afterText = false;
    for (const { kind, markdown } of blocksIn(nodes, context)) {
      const tight = afterText && kind === "list" && /^(?:-|1\.) /.test(markdown);
      if (content !== "") content += tight ? "\n" : "\n\n";
      content += markdown;
      afterText = kind === "text";
    }
    const marker = tag === "ol" ? `${start + at}.` : "-";
    return content === "" ? [] : [item(marker, content)];
  });
  return joined(items);
}

/** Markdown has no definition lists, so each entry is a list item that begins with its terms in bold. */
export function definitions(target: Element, context: FlowContext): string {
  const isWrapper = (node: Node): node is Element => isElement(node) && node.tag === "div";
  const entries: string[][] = [];
  let afterTerm = false;
  for (const part of target.children.flatMap((child) => (isWrapper(child) ? child.children : [child]))) {
    const markdown = markdownIn([part], context);
    const isTerm = isElement(part) && part.tag === "dt";
    if (markdown !== "") {
      if ((isTerm && !afterTerm) || entries.length === 0) entries.push([]);
      entries.at(-1)?.push(markdown);
    }
    if (isElement(part)) afterTerm = isTerm && markdown !== "" && part.linkChars < part.chars;
  }
  return joined(entries.map((parts) => item("-", parts.join("\n\n"))));
}

const quoted = (markdown: string) => (markdown === "" ? "" : markdown.replace(/(?<=^|\n)(?=(\n)?)/g, quoteMark));
const quoteMark = (_: string, blank?: string) => (blank ? ">" : "> ");

export const quote = (target: Element, context: FlowContext) => quoted(markdownIn(target.children, context));

export function isAdmonition(target: Element): boolean {
  if (target.holds & (Holds.title | Holds.main) || target.chars > 8000) return false;
  const named = isNamed(target, Named.admonition) || (target.tag === "aside" && target.attrs.role === "note");
  return (
    named && /^(?:div|aside|p|details|blockquote|section)$/.test(target.tag) && !/footnote/.test(kindNames(target))
  );
}

const kindNames = ({ attrs }: Element) => plainName(`${attrs.class ?? ""} ${attrs["data-type"] ?? ""}`);

/** A quote that begins with its kind, which many themes show only by colour or icon. */
export function admonition(target: Element, context: FlowContext): string {
  const kind = ADMONITION_KINDS.exec(kindNames(target))?.[0].replace(/[ -]/g, "");
  const title = find(target, (at) => HEADINGS.has(at.tag) || at.tag === "summary" || isNamed(at, Named.caption));
  const opening = textOf(target).trimStart().slice(0, 40).toLowerCase();
  const body = markdownIn(target.children, context);
  if (!kind || body === "" || opening.includes(kind) || (title?.chars && /^(?:note|info)$/.test(kind))) {
    return quoted(body);
  }
  return quoted(`**${kind.charAt(0).toUpperCase()}${kind.slice(1)}**\n\n${body}`);
}
