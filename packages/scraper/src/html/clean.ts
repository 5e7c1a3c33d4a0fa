import { attributesOf } from "./attributes.ts";
import { isBesideCode, isGutter, markCodeBlock } from "./code-shapes.ts";
import { isFurniture, isPermalink } from "./furniture.ts";
import { generatorTreatment } from "./generators.ts";
import { texOf } from "./math.ts";

import { type Element, Holds, isElement, measure, NEVER_READ } from "./tree.ts";

const TABLE_ROLES = new Map(
  Object.entries({ table: "table", row: "tr", columnheader: "th", rowheader: "th", cell: "td" }),
);

interface Page {
  generatorRules: boolean;
  /** Characters outside links. */
  prose: number;
}

/** Removes what is no content on any site, and brings code and maths into one form each. */
export function clean(root: Element, generatorRules: boolean): void {
  cleanBelow(root, { generatorRules, prose: root.chars - root.linkChars - unreadChars(root) }, false);
}

function unreadChars(target: Element): number {
  if (NEVER_READ.has(target.tag)) return target.chars;
  return target.holds & Holds.unread
    ? target.children.filter(isElement).reduce((sum, child) => sum + unreadChars(child), 0)
    : 0;
}

function cleanBelow(parent: Element, page: Page, inCode: boolean): void {
  let dropped: Set<Element> | undefined;
  for (const child of parent.children) {
    if (isElement(child) && !keep(child, page, inCode)) dropped = (dropped ?? new Set()).add(child);
  }
  if (dropped) parent.children = parent.children.filter((child) => !(isElement(child) && dropped.has(child)));
  measure(parent);
}

function keep(target: Element, page: Page, inCode: boolean): boolean {
  const { attrs } = target;
  const math = inCode ? undefined : texOf(target);
  if (math)
    Object.assign(target, {
      tag: "tex",
      attrs: attributesOf(math.display ? { display: "" } : {}),
      children: [math.tex],
      meaning: 0,
    });
  if (NEVER_READ.has(target.tag)) return false;
  const treatment = page.generatorRules ? generatorTreatment(target) : undefined;
  if (treatment === "drop") return false;
  if (treatment === "keep")
    Object.assign(target, { tag: "div", attrs: attributesOf({ id: attrs.id, class: "section" }), meaning: 0 });

  if (inCode ? isBesideCode(target) : isGutter(target) || isFurniture(target, page.prose)) return false;
  // Other pages may link to its id.
  if (!inCode && isPermalink(target))
    Object.assign(target, { attrs: attributesOf({ id: attrs.id ?? attrs.name }), children: [] });
  if (!inCode) markCodeBlock(target);
  if (target.tag === "div" && attrs.role) target.tag = TABLE_ROLES.get(attrs.role) ?? "div";
  if (attrs.role === "heading") target.tag = `h${/^[1-6]$/.exec(attrs["aria-level"] ?? "") ?? 2}`;
  cleanBelow(target, page, inCode || target.tag === "pre");
  return true;
}
