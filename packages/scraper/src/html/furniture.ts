import { isNamed, meaningOf, Named } from "./names.ts";
import { closest, type Element, find, findAll, HEADINGS, Holds, isElement, setOf, textOf } from "./tree.ts";

const NAVIGATION_ROLES = setOf("navigation search menubar toolbar dialog alertdialog tooltip doc-pagelist");
const FOLD_ROLES = setOf("tabpanel region");
const RUNNING_TEXT = setOf("p li td dd");
const HIDING_STYLE = /display:\s*none|visibility:\s*hidden/i;
const PERMALINK_MARK = /^[\s\u200b]*(?:[#¶§∞⚓◆]|🔗|[\ue000-\uf8ff])?[\ufe0e\ufe0f]?[\s\u200b]*$/u;

export function isHidden({ attrs }: Element): boolean {
  return attrs.hidden !== undefined || (attrs.style !== undefined && HIDING_STYLE.test(attrs.style));
}

/** What its markup alone shows to be no content, wherever it stands. `prose` is the page's text outside links. */
export function isFurniture(target: Element, prose: number): boolean {
  const { tag, attrs, holds } = target;
  if (holds & (Holds.code | Holds.main)) return false;
  if (tag === "button") return !isReadAsText(target);
  if (isNamed(target, Named.control)) return !(holds & Holds.heading) || HEADINGS.has(tag);
  if ((attrs["aria-hidden"] === "true" || isHidden(target)) && !isPermalink(target)) {
    // A closed tab or fold is one click away.
    const folded = FOLD_ROLES.has(attrs.role ?? "") || attrs.hidden === "until-found" || isNamed(target, Named.panel);
    if (!folded && !(holds & (Holds.title | Holds.table))) return true;
  }
  if (!(holds & Holds.block)) return tag === "a" && isBackToTop(target);
  // An unclosed <nav> can hold the whole page.
  if (holds & Holds.title && target.chars - target.linkChars > prose / 2) return false;
  if (tag === "nav" || NAVIGATION_ROLES.has(attrs.role ?? ""))
    return !find(target, ({ attrs }) => attrs.role === "tab");
  return (
    !(holds & Holds.title) && target.linkChars > 0 && (isOutline(target) || isOutlineBox(target) || isLinkBar(target))
  );
}

/** The `#` or `¶` beside a heading. */
export function isPermalink(link: Element): boolean {
  if (link.tag !== "a" || !link.attrs.href?.includes("#") || link.holds & Holds.block) return false;
  if (link.chars <= 3 && PERMALINK_MARK.test(textOf(link))) {
    return !find(link, ({ tag, attrs }) => tag === "code" || (tag === "img" && Boolean(attrs.alt)));
  }
  const { parent } = link;
  const besideHeading = parent !== undefined && HEADINGS.has(parent.tag) && parent.chars > link.chars;
  return besideHeading && isNamed(link, Named.permalink) && /^\W*(?:perma)?link\b/i.test(textOf(link));
}

function isBackToTop({ attrs: { href, role }, parent, chars }: Element): boolean {
  if (!href?.startsWith("#") || role === "tab" || parent?.chars !== chars) return false;
  return (parent.tag === "div" || parent.tag === "p") && (chars === 0 ? parent.children.length === 1 : href === "#top");
}

/** A tab's label, a fold's heading, or a button named in a sentence. */
function isReadAsText(button: Element): boolean {
  const { parent, attrs } = button;
  if (!parent || button.chars === 0 || isNamed(button, Named.control)) return false;
  if (attrs.role === "tab" || button.holds & Holds.heading) return true;
  if (HEADINGS.has(parent.tag)) return parent.chars === button.chars;
  if (closest(button, ({ tag }) => tag === "code")) return true;
  return RUNNING_TEXT.has(parent.tag) && parent.children.some((child) => !isElement(child) && child.trim() !== "");
}

const linksIn = (target: Element) => findAll(target, ({ tag, attrs }) => tag === "a" && attrs.href !== undefined);

/** A list of the page's own headings. */
function isOutline(target: Element): boolean {
  if (target.linkChars <= target.chars / 2 || HEADINGS.has(target.tag)) return false;
  const meaning = meaningOf(target.attrs.class) | meaningOf(target.attrs.id);
  if (target.tag !== "nav" && !(meaning & Named.contents)) return false;
  return linksIn(target).every(({ attrs }) => attrs.href?.startsWith("#"));
}

/** An outline with its label, and perhaps more links under small headings. */
function isOutlineBox(target: Element): boolean {
  const { tag, chars, linkChars, children } = target;
  if ((tag !== "div" && tag !== "details") || linkChars <= chars / 2 || chars - linkChars > 100) return false;
  const outline = children.filter(isElement).find((child) => child.linkChars > 0 && isOutline(child));
  return outline !== undefined && (outline.linkChars === linkChars || !find(target, (child) => child.tag === "h2"));
}

/** Links to the previous and next pages, known by their access keys, or to the page in other languages. */
function isLinkBar(target: Element): boolean {
  if (!(target.holds & Holds.hint) || (target.tag !== "table" && target.tag !== "p")) return false;
  if (target.chars - target.linkChars > (target.tag === "p" ? 40 : 250) || target.holds & Holds.heading) return false;
  const leadsAway = ({ attrs }: Element) =>
    attrs.accesskey === "n" || attrs.accesskey === "p" || (attrs.rel === "alternate" && attrs.hreflang !== undefined);
  return find(target, leadsAway) !== undefined;
}
