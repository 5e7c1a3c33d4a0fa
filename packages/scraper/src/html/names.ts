import { type Element, setOf } from "./tree.ts";

/** What the names that authors commonly give to classes and ids say about an element, as bits. */
export const Named = {
  furniture: 1,
  contents: 2,
  content: 4,
  control: 8,
  lineNumber: 16,
  line: 32,
  code: 64,
  math: 128,
  admonition: 256,
  caption: 512,
  panel: 1024,
  permalink: 2048,
  signature: 4096,
} as const;

const word = (words: string) => new RegExp(`(?:^|[ -])(?:${[...setOf(words)].join("|")})(?:$|[ -])`);
const whole = (names: string) => new RegExp(`(?:^| )(?:${[...setOf(names)].join("|")})(?:$| )`);

export const ADMONITION_KINDS = word("note tip hint info important warning caution danger attention error success");

const MEANINGS: [number, RegExp][] = [
  [
    Named.furniture,
    word(`(?:top|side|sub|main|site|page)?nav(?:bar|igation|header|footer|links|path)? [a-z]*sidebar[a-z]* [a-z]*menu
      menubar (?:site|page)?footer (?:site|page)?header masthead topbar toolbar banner announcement breadcrumbs? crumbs
      pager pagination prev(?:ious)?-?next related$ cookies? consent feedback rating share social newsletter ads? advert
      promo copyright colophon logo brand search(?:box|bar)? edit-?(?:this|page|link|on|meta) last-?(?:updated?|modified)
      (?:lang|language|version|theme)-(?:switch|select|pick|toggl)[a-z]* back-to-top skip`),
  ],
  [Named.contents, word("toc table-?of-?contents on-this-page (?:page|doc)-?(?:toc|outline)")],
  [Named.content, word("footnotes? endnotes? bibliography references abstract appendix sect\\d section chapter")],
  [
    Named.control,
    whole(`sr-only visually-?hidden screen-reader-(?:only|text) skip-?(?:link|nav|to)[a-z-]* [a-z-]*copy-?(?:button|btn)
      (?:btn|button)-(?:copy|clipboard) copy-to-clipboard material-(?:icons|symbols)[a-z-]* [a-z-]*tooltip-?text`),
  ],
  [
    Named.lineNumber,
    word("line-?(?:no|num|number)s? linenodiv line-numbers-(?:rows|wrapper) gutter lnt? ln-numbers? blob-num gl"),
  ],
  [Named.line, /(?:^| )(?:[a-z]+-)*(?:code)?line(?:$| )/],
  [Named.code, word("code code-?block highlight listing programlisting sourcecode fragment snippet cm-content")],
  [Named.math, whole("math arithmatex katex katex-display math-(?:inline|display|block|tex) formula-(?:inl|dsp) stem")],
  [
    Named.admonition,
    /(?:^| )(?:(?:[a-z]+-)*(?:admonition|callout)|admonitionblock|alert|custom-block|notecard|notice|markdown-alert|starlight-aside|note|tip|hint|important|warning|caution|danger|attention)(?:$| )/,
  ],
  [Named.caption, word("title heading label caption rubric")],
  [Named.panel, word("tabs? tab-?(?:panel|pane|item|content) tabbed panel collapse collapsible accordion toggle")],
  [Named.permalink, word("header-?link header-anchor hash-link anchor(?:js)?(?:-?link)? permalink self-link")],
  [Named.signature, word("sig signature")],
];

/** A layout's state, such as `has-sidebar`, and a utility class, such as `lg:pl-sidebar`, name no part. */
const NO_PART = /(?:^| )(?:(?:has|with|no|is|for|show|hide|below|under|[pm][trblxy]?)-\S+|\S*[:[]\S*)/g;
const known = new Map<string, number>();

/** `DocSidebar_x1` and `doc-sidebar__x1` both read `doc-sidebar-x1`. */
export function plainName(name: string): string {
  return name
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3-$2$4")
    .toLowerCase()
    .replace(/_+/g, "-")
    .replace(/\s+/g, " ");
}

export function meaningOf(name: string | undefined): number {
  if (!name || name.length > 1000) return 0;
  let meaning = known.get(name);
  if (meaning === undefined) {
    const plain = plainName(name).replace(NO_PART, "");
    meaning = MEANINGS.reduce((bits, [bit, pattern]) => (pattern.test(plain) ? bits | bit : bits), 0);
    if (known.size > 20_000) known.clear();
    // A slice of the page would keep the whole page in memory.
    known.set(Buffer.from(name).toString(), meaning);
  }
  return meaning;
}

export function isNamed(target: Element, bits: number): boolean {
  if (target.meaning < 0) target.meaning = meaningOf(target.attrs.class);
  return (target.meaning & bits) !== 0;
}

export function hasClass({ attrs }: Element, name: string): boolean {
  return attrs.class?.includes(name) === true && attrs.class.split(/\s+/).includes(name);
}
