import { isNamed, Named } from "../html/names.ts";
import { type Element, HEADINGS, Holds, isElement, type Node, squeeze, textOf } from "../html/tree.ts";
import { type Block, type Item, isRegion, type Region } from "../model/draft.ts";
import { codeBlocks } from "./code.ts";
import { admonition, definitions, isAdmonition, list, quote } from "./containers.ts";
import { codeSpan, escapeLineStart } from "./escape.ts";
import { type Context, inline } from "./inline.ts";
import { regionFor } from "./regions.ts";
import { table } from "./table.ts";

export interface FlowContext extends Context {
  /** Ids that wait for the next block. The blocks within a list or a quote take none. */
  ids: string[] | undefined;
}

/** The Markdown blocks for a run of nodes, grouped in the regions that hold them. */
export function flow(nodes: Node[], context: FlowContext, items: Item[] = [], mark = ""): Item[] {
  let running: Node[] = [];
  const flush = () => {
    if (running.length === 0) return;
    paragraph(running, context, items, mark);
    running = [];
  };
  for (const node of nodes) {
    if (isElement(node) && (node.holds & Holds.block || (node.tag === "tex" && node.attrs.display !== undefined))) {
      flush();
      addElement(node, context, items);
    } else if (running.length > 0 || isElement(node) || node.trim() !== "") running.push(node);
  }
  flush();
  return items;
}

export function block(kind: Block["kind"], markdown: string, size: Size, context: FlowContext): Block {
  const made: Block = { kind, markdown, chars: size.chars, linkChars: context.href ? size.chars : size.linkChars };
  if (context.ids?.length) made.ids = context.ids.splice(0);
  return made;
}

type Size = Pick<Block, "chars" | "linkChars">;

function noteIds(target: Element, context: FlowContext, deep: boolean): void {
  if (!context.ids || !(target.holds & Holds.id)) return;
  const id = target.attrs.id ?? (target.tag === "a" ? target.attrs.name : undefined);
  if (id) context.ids.push(id);
  if (deep) for (const child of target.children) if (isElement(child)) noteIds(child, context, true);
}

function paragraph(nodes: Node[], context: FlowContext, items: Item[], mark: string): void {
  const size = { chars: 0, linkChars: 0 };
  for (const node of nodes) {
    if (isElement(node)) noteIds(node, context, false);
    size.chars += isElement(node) ? node.chars : node.trim().length;
    size.linkChars += isElement(node) ? node.linkChars : 0;
  }
  const text = inline(nodes, context, { mark });
  if (text === "") return;
  const parts = text.includes("\n") ? text.split(/ ?\n(?: ?\n)+ ?/) : [text];
  const lines = (part: string) => part.split("\n").map((line) => escapeLineStart(line.trim()));
  items.push(block("text", parts.map((part) => lines(part).join("  \n")).join("\n\n"), size, context));
}

function addElement(target: Element, context: FlowContext, items: Item[]): void {
  noteIds(target, context, HEADINGS.has(target.tag));
  const region = context.ids && regionFor(target);
  contentOf(target, context, region?.items ?? items);
  if (region && region.items.length > 0) items.push(simplified(region));
}

/** A nameless wrapper around one region says nothing. */
function simplified(region: Region): Region {
  const [only] = region.items;
  return region.key === "div" && !region.hint && region.items.length === 1 && only && isRegion(only) ? only : region;
}

function contentOf(target: Element, context: FlowContext, items: Item[]): void {
  const { tag, children } = target;
  const add = (kind: Block["kind"], markdown: string) => {
    if (markdown !== "") items.push(block(kind, markdown, target, context));
  };
  // Containers are one block, which takes every id within them.
  const whole = (kind: Block["kind"], render: (target: Element, context: FlowContext) => string) => {
    const markdown = render(target, context.ids ? { ...context, ids: undefined } : context);
    for (const child of children) if (isElement(child)) noteIds(child, context, true);
    add(target.holds & Holds.code ? "code" : kind, markdown);
  };

  if (HEADINGS.has(tag) && !(target.holds & Holds.code)) add("heading", heading(target, context));
  else if (tag === "pre") for (const code of codeBlocks(target)) add("code", code);
  else if (tag === "tex") add("text", displayMath(textOf(target)));
  else if (tag === "hr") add("rule", "***");
  else if (tag === "table") table(target, context, items);
  else if (tag === "ul" || tag === "ol" || tag === "menu" || tag === "dir") whole("list", list);
  else if (tag === "dl") whole("list", definitions);
  else if (isAdmonition(target)) whole("text", admonition);
  else if (tag === "blockquote" && !(target.holds & Holds.title)) whole("text", quote);
  else if (tag === "dt" && isNamed(target, Named.signature)) add("text", signature(target));
  else if (tag === "a" && target.attrs.href !== undefined) {
    const href = context.resolve(target.attrs.href);
    flow(children, { ...context, href: href?.startsWith("http") ? href : undefined }, items);
  } else flow(children, context, items, isLabel(target) ? "**" : "");
}

function isLabel(target: Element): boolean {
  const { tag } = target;
  if (tag === "dt" || tag === "summary" || tag === "caption" || tag === "legend") return true;
  const isLeaf = !target.children.some((child) => isElement(child) && child.holds & Holds.block);
  return isLeaf && target.chars < 100 && isNamed(target, Named.caption);
}

function heading(target: Element, context: FlowContext): string {
  const text = inline(target.children, context, { unlinked: true }).replace(/ ?\n ?/g, " ");
  if (text === "") return "";
  const href = target.chars === target.linkChars || context.href ? linkedPage(target, context) : undefined;
  const label = href ? inline(target.children, context).replace(/ ?\n ?/g, " ") : text;
  return `${"#".repeat(Number(target.tag[1]))} ${label.replace(/(^| )(#+)$/, "$1\\$2")}`;
}

/** A heading that is a link to another page, as in a list of cards, stays one. */
function linkedPage(target: Element, context: FlowContext): string | undefined {
  const href = context.href ?? target.children.find(isElement)?.attrs.href;
  return href && !href.includes("#") ? href : undefined;
}

function signature(target: Element): string {
  const text = squeeze(textOf(target));
  return text === "" ? "" : `**${codeSpan(text)}**`;
}

function displayMath(tex: string): string {
  const lines = tex.split("\n").flatMap((line) => line.trim() || []);
  // A line that begins with `+` or `-` would start a list.
  return `$$\n${lines.join("\n").replace(/\n(?=[-+*=>#]|\d+[.)])/g, " ")}\n$$`;
}
