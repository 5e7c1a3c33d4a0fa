import { texOf } from "../markdown/math.ts";
import { generatorTreatment } from "./generators.ts";
import { isNamed, meaningOf, Named } from "./names.ts";
import { closest, type Element, find, findAll, HEADINGS, Holds, isElement, measure, setOf, textOf } from "./tree.ts";

const NEVER_READ = setOf(`script style link meta base title template noscript svg canvas iframe object embed audio video
  select datalist option map dialog progress rp colgroup col`);
const NAVIGATION_ROLES = setOf("navigation search menubar toolbar dialog alertdialog tooltip doc-pagelist");
const RUNNING_TEXT = setOf("p li td dd");
const HIDING_STYLE = /display:\s*none|visibility:\s*hidden/i;
const PERMALINK_MARK = /^[\s\u200b]*(?:[#¶§∞⚓◆]|🔗|[\ue000-\uf8ff])?[\ufe0e\ufe0f]?[\s\u200b]*$/u;

interface Page {
  generatorRules: boolean;
  /** Characters outside links. */
  prose: number;
}

/** Removes what is no content on any site, and brings code and maths into one form each. */
export function clean(root: Element, generatorRules: boolean): void {
  const unread = findAll(root, ({ tag }) => NEVER_READ.has(tag)).reduce((sum, { chars }) => sum + chars, 0);
  cleanBelow(root, { generatorRules, prose: root.chars - root.linkChars - unread }, false);
}

function cleanBelow(parent: Element, page: Page, inCode: boolean): void {
  let kept = 0;
  const { children } = parent;
  for (const child of children) {
    if (!isElement(child) || keep(child, page, inCode)) children[kept++] = child;
  }
  children.length = kept;
  measure(parent);
}

function keep(target: Element, page: Page, inCode: boolean): boolean {
  const math = inCode ? undefined : texOf(target);
  if (math) {
    target.tag = "tex";
    target.attrs = math.display ? { display: "" } : {};
    target.children = [math.tex];
    measure(target);
    return true;
  }
  if (NEVER_READ.has(target.tag)) return false;
  const treatment = page.generatorRules ? generatorTreatment(target) : undefined;
  if (treatment === "drop") return false;
  if (treatment === "keep") Object.assign(target, { tag: "div", attrs: { id: target.attrs.id, class: "section" } });
  if (inCode ? isBesideCode(target) : isFurniture(target, page)) return false;
  if (!inCode && isCodeWithoutPre(target)) target.tag = "pre";
  if (target.attrs.role === "heading") target.tag = `h${/^[1-6]$/.exec(target.attrs["aria-level"] ?? "") ?? 2}`;
  cleanBelow(target, page, inCode || target.tag === "pre");
  return true;
}

function isHidden({ attrs }: Element): boolean {
  return attrs.hidden !== undefined || (attrs.style !== undefined && HIDING_STYLE.test(attrs.style));
}

/** Line numbers, copy buttons and hover cards. */
function isBesideCode(target: Element): boolean {
  const { tag, attrs } = target;
  if (tag === "button" || tag === "input" || attrs.role === "tooltip") return true;
  if (tag === "code" || tag === "pre") return false;
  if (isHidden(target) || isNamed(target, Named.control)) return true;
  const apart =
    isNamed(target, Named.lineNumber) ||
    attrs["aria-hidden"] === "true" ||
    /user-select:\s*none/.test(attrs.style ?? "");
  return apart && /^[\d\s]*\d[\d\s:.|]*$/.test(textOf(target));
}

function isFurniture(target: Element, page: Page): boolean {
  const { tag, attrs, holds } = target;
  if (isGutter(target)) return true;
  if (holds & (Holds.code | Holds.main)) return false;
  if (tag === "a" && isPermalink(target)) return true;
  if (tag === "button") return !isReadAsText(target);
  if (isNamed(target, Named.control)) return !(holds & Holds.heading) || HEADINGS.has(tag);
  if (attrs["aria-hidden"] === "true" || isHidden(target)) {
    // A closed tab or fold is one click away.
    const folded = attrs.role === "tabpanel" || attrs.hidden === "until-found" || isNamed(target, Named.panel);
    if (!folded && !(holds & (Holds.title | Holds.table))) return true;
  }
  if (!(holds & Holds.block)) return false;
  // An unclosed <nav> can hold the whole page.
  if (holds & Holds.title && target.chars - target.linkChars > page.prose / 2) return false;
  if (tag === "nav" || NAVIGATION_ROLES.has(attrs.role ?? ""))
    return !find(target, ({ attrs }) => attrs.role === "tab");
  return !(holds & Holds.title) && (isOutline(target) || isPager(target));
}

/** Line numbers in a column of their own. */
function isGutter(target: Element): boolean {
  const { tag, parent } = target;
  if (target.chars === 0 || !parent || !(parent.holds & Holds.code)) return false;
  if (tag !== "td" && tag !== "pre" && !isNamed(target, Named.lineNumber)) return false;
  const beside = parent.children.find((child) => isElement(child) && child !== target && child.holds & Holds.code);
  if (!beside || target.chars > 100_000) return false;
  const text = textOf(target).trim();
  if (!/^\d[\d\s]*$/.test(text)) return false;
  if (isNamed(target, Named.lineNumber)) return true;
  const rows = parent.parent?.children.filter(isElement).length;
  return tag === "td" && rows === 1 && text.split(/\s+/).every((number, at) => Number(number) === at + 1);
}

function isPermalink(link: Element): boolean {
  if (!link.attrs.href?.includes("#") || link.holds & Holds.block) return false;
  if (link.chars <= 3 && PERMALINK_MARK.test(textOf(link))) {
    if (find(link, ({ tag, attrs }) => tag === "code" || (tag === "img" && Boolean(attrs.alt)))) return false;
    // Other pages may link to its id.
    link.children = [];
    link.attrs = { id: link.attrs.id ?? link.attrs.name };
    return false;
  }
  const { parent } = link;
  return isNamed(link, Named.permalink) && link.chars < 12 && parent !== undefined && parent.chars > link.chars
    ? HEADINGS.has(parent.tag) && /^\W*(?:perma)?link\W*$/i.test(textOf(link))
    : false;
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
  if (!((meaningOf(target.attrs.class) | meaningOf(target.attrs.id)) & Named.contents)) return false;
  return linksIn(target).every(({ attrs }) => attrs.href?.startsWith("#"));
}

/** A bar of links to the previous and next pages, known by their access keys. */
function isPager(target: Element): boolean {
  if (target.tag !== "table" && target.tag !== "p") return false;
  if (target.chars - target.linkChars > (target.tag === "p" ? 40 : 250) || target.holds & Holds.heading) return false;
  return find(target, ({ attrs }) => /^[np]$/i.test(attrs.accesskey ?? "")) !== undefined;
}

/** Some highlighters write a `div` for each line, and others leave the line breaks to a style. */
function isCodeWithoutPre(target: Element): boolean {
  const { tag, attrs, holds, children } = target;
  if (tag === "xmp" || tag === "listing") return true;
  if (holds & (Holds.code | Holds.heading) || target.chars === 0) return false;
  if (tag === "code") {
    if (holds & Holds.block) return true;
    const { parent } = target;
    const alone = parent?.chars === target.chars && (parent.tag === "div" || parent.tag === "figure");
    const styled = /(?:^| )(?:block|hljs|language-\S+)(?: |$)/.test(attrs.class ?? "") && parent?.tag !== "p";
    const broken = find(target, (child) => child.tag === "br") !== undefined;
    if (broken) return parent?.chars === target.chars && parent.tag !== "td" && parent.tag !== "th";
    return (alone || styled) && textOf(target).trim().includes("\n");
  }
  if (tag !== "div" && tag !== "table") return false;
  if (/white-space:\s*pre\s*(?:;|$)/.test(attrs.style ?? "")) return true;
  if (!isNamed(target, Named.code)) return false;
  if (tag === "table") {
    const rows = findAll(target, (child) => child.tag === "tr");
    return rows.every((row) => find(row, (cell) => isNamed(cell, Named.lineNumber)));
  }
  const lines = children.filter((child) => isElement(child) && isNamed(child, Named.line));
  if (lines.length > 0) return children.every((child) => isElement(child) || child.trim() === "");
  return (
    !children.some((child) => isElement(child) && child.holds & Holds.block) && textOf(target).trim().includes("\n")
  );
}
