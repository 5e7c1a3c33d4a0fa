import { isHidden } from "./furniture.ts";
import { hasClass, isNamed, Named } from "./names.ts";
import { type Element, find, findAll, Holds, isElement, textOf } from "./tree.ts";

/** Line numbers, copy buttons and hover cards within a code block. */
export function isBesideCode(target: Element): boolean {
  const { tag, attrs } = target;
  if (tag === "button" || tag === "input" || attrs.role === "tooltip") return true;
  if (tag === "code" || tag === "pre") return false;
  if (isHidden(target) || isNamed(target, Named.control) || isCodeLabel(target)) return true;
  const unselectable = attrs.style !== undefined && /user-select:\s*none/.test(attrs.style);
  const apart = unselectable || attrs["aria-hidden"] === "true" || isNamed(target, Named.lineNumber);
  return apart && /^\s*\d[\d\s:.|]*$/.test(textOf(target));
}

const LABEL = /copy|clipboard|toolbar|header|title|label|file-?name|\blang\b/i;

/** A toolbar or title that stands in the `pre`, outside its `code`. */
function isCodeLabel({ parent, attrs, chars }: Element): boolean {
  if (parent?.tag !== "pre" || chars > 100 || !LABEL.test(attrs.class ?? "")) return false;
  const others = parent.children.filter((child) => isElement(child) || child.trim() !== "");
  return others.length <= 4 && others.some((child) => isElement(child) && child.tag === "code");
}

/** Line numbers in a column of their own. */
export function isGutter(target: Element): boolean {
  const { tag, parent, chars } = target;
  if (chars === 0 || chars > 100_000 || !parent || !(parent.holds & Holds.code)) return false;
  const named = isNamed(target, Named.lineNumber);
  if (tag !== "td" && !named) return false;
  const text = textOf(target).trim();
  if (!/^\d[\d\s]*$/.test(text)) return false;
  if (!parent.children.some((child) => isElement(child) && child !== target && child.holds & Holds.code)) return false;
  if (named) return true;
  const onlyRow = parent.parent?.children.filter(isElement).length === 1;
  const isFirst = parent.children.find(isElement) === target;
  return onlyRow && isFirst && text.split(/\s+/).every((number, at) => Number(number) === at + 1);
}

/** Turns into a `pre` what only a style sheet shows as one. */
export function markCodeBlock(target: Element): void {
  const { tag, holds, children } = target;
  if (holds & (Holds.code | Holds.heading) || target.chars === 0) return;
  const lines = tag === "div" && isNamed(target, Named.code) ? children.map(isLineElement) : [];
  // What follows the last line is the block's hover cards.
  if (lines.includes(true))
    Object.assign(target, { tag: "pre", children: children.slice(0, lines.lastIndexOf(true) + 1) });
  else if (tag === "code" ? isLoneCode(target) : isPreformatted(target)) target.tag = "pre";
}

const isLineElement = (node: Element | string) => isElement(node) && node.tag === "div" && isNamed(node, Named.line);

function isLoneCode(code: Element): boolean {
  const { parent, holds, attrs } = code;
  if (holds & Holds.block) return true;
  const alone =
    parent?.chars === code.chars && parent.tag !== "td" && parent.tag !== "th" && parent.holds & Holds.block;
  if (alone && find(code, ({ tag }) => tag === "br")) return true;
  const styled = attrs.class !== undefined && /(?:^| )(?:block|hljs|language-\S+)(?: |$)/.test(attrs.class);
  const wrapped = parent?.tag === "div" || parent?.tag === "figure";
  return wrapped && Boolean(alone || styled) && textOf(code).trim().includes("\n");
}

function isPreformatted(target: Element): boolean {
  const { tag, attrs, children } = target;
  if (tag === "xmp" || tag === "listing") return true;
  if (tag !== "div" && tag !== "table") return false;
  if (attrs.style !== undefined && /white-space:\s*pre\s*(?:;|$)/.test(attrs.style)) return true;
  if (hasClass(target, "mermaid")) return true;
  if (!isNamed(target, Named.code)) return false;
  if (tag === "table") {
    const rows = findAll(target, (child) => child.tag === "tr");
    return rows.every((row) => find(row, (cell) => isNamed(cell, Named.lineNumber)));
  }
  if (children.some((child) => isElement(child) && child.holds & Holds.block)) return false;
  // A highlighted remark is prose.
  if (!/code|listing/i.test(attrs.class ?? "")) return false;
  return textOf(target).trim().includes("\n") || find(target, (child) => child.tag === "br") !== undefined;
}
