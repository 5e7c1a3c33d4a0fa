import { meaningOf, Named, plainName } from "../html/names.ts";
import { closest, type Element, find, HEADINGS, Holds, isMain, setOf, textOf } from "../html/tree.ts";
import type { Region } from "../model/draft.ts";

const LEAVES = setOf("p pre hr tex h1 h2 h3 h4 h5 h6 ul ol dl dt table blockquote summary figcaption caption");
const FURNITURE_TAGS = setOf("header footer aside nav form address");
const FURNITURE_ROLES = setOf("banner contentinfo complementary navigation");

/** The region that an element makes, if it is a container or says what it is for. */
export function regionFor(target: Element): Region | undefined {
  const { tag, attrs } = target;
  const hint = hintOf(target);
  if (LEAVES.has(tag) && (hint !== "furniture" || HEADINGS.has(tag))) return undefined;
  const name = attrs.class?.trim().split(" ", 1)[0] || (tag === "div" && !isIdOfHeading(target) && attrs.id);
  return { key: name ? `${tag}.${name}` : tag, hint, items: [] };
}

function hintOf(target: Element): Region["hint"] {
  const { tag, attrs } = target;
  if (isMain(target)) return "main";
  if (tag === "article" || attrs.itemprop === "articleBody") return "article";
  const byClass = meaningOf(attrs.class);
  const byId = tag === "section" || !attrs.id ? 0 : meaningOf(attrs.id);
  const isNote = byClass & Named.admonition || attrs.role === "note" || attrs.role?.startsWith("doc-");
  if (isNote && attrs.role !== "doc-toc") return "content";
  if (tag === "header" && closest(target, (at) => at.tag === "article" || at.tag === "section")) return undefined;
  if (byClass & Named.furniture && !(byClass & Named.content)) return "furniture";
  if ((byClass | byId) & Named.content) return "content";
  if (byId & Named.furniture && !isIdOfHeading(target)) return "furniture";
  return FURNITURE_TAGS.has(tag) || FURNITURE_ROLES.has(attrs.role ?? "") ? "furniture" : undefined;
}

/** A section about navigation may well have the id `navigation`: its wording says nothing of its part in the page. */
function isIdOfHeading(target: Element): boolean {
  const { id } = target.attrs;
  if (!id || !(target.holds & Holds.heading)) return false;
  const heading = HEADINGS.has(target.tag) ? target : find(target, ({ tag }) => HEADINGS.has(tag));
  const letters = (text: string) => plainName(text).replace(/[^\p{L}]/gu, "");
  return heading !== undefined && letters(textOf(heading)) === letters(id);
}
