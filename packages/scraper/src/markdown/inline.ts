import type { Resolve } from "../html/links.ts";
import { type Element, find, Holds, isElement, type Node, setOf, squeeze, textOf } from "../html/tree.ts";
import { codeSpan, destination, escapeLabel, escapeText } from "./escape.ts";

export interface Context {
  resolve: Resolve;
  /** The page has a script that typesets `\( … \)` in its text. */
  texInText: boolean;
  /** The link that wraps these blocks, as a card's does. */
  href?: string | undefined;
}

interface Style {
  href: string | undefined;
  mark: string;
}

interface Run extends Style {
  kind: "text" | "code" | "markdown";
  text: string;
}

const CODE = setOf("code kbd samp tt pre");
const SET_APART = setOf("label button");
const MARKS = new Map(Object.entries({ em: "*", i: "*", var: "*", strong: "**", b: "**", del: "~~", s: "~~" }));
const TEX_IN_TEXT = /\\\((.+?)\\\)|\\\[(.+?)\\\]|\$\$(.+?)\$\$|\$(?! )([^$]*[\\^_][^$]*)(?<! )\$/g;
const WHITESPACE = /[ \t\n\f\u00a0]{2,}|[\t\n\f\u00a0]/g;

export interface InlineOptions {
  /** Emphasis for the whole text. */
  mark?: string;
  /** For headings: a link's text stays, without the link. */
  unlinked?: boolean;
}

/** Markdown for running text. Each `br` becomes a bare newline, for the caller to write as its block needs. */
export function inline(nodes: Node[], context: Context, { mark = "", unlinked }: InlineOptions = {}): string {
  const runs: Run[] = [];
  let last: Run | undefined;
  let afterSpace = true;

  const add = (kind: Run["kind"], text: string, { href, mark }: Style) => {
    if (text === "") return;
    if (last?.kind === kind && last.href === href && last.mark === mark) last.text += text;
    else {
      last = { kind, text, href, mark };
      runs.push(last);
    }
    afterSpace = text.endsWith(" ") || text === "\n";
  };
  const addText = (source: string, style: Style) => {
    const text = source.replace(WHITESPACE, " ");
    add("text", afterSpace && text.startsWith(" ") ? text.slice(1) : text, style);
  };
  const addProse = (source: string, style: Style) => {
    const text = context.texInText ? source.replace(WHITESPACE, " ") : source;
    let from = 0;
    if (context.texInText && /[\\$]/.test(text)) {
      for (const { 0: whole, 1: a, 2: b, 3: c, 4: d, index } of text.matchAll(TEX_IN_TEXT)) {
        addText(text.slice(from, index), style);
        add("markdown", formula(a ?? b ?? c ?? d ?? "", (b ?? c) !== undefined), style);
        from = index + whole.length;
      }
    }
    addText(from === 0 ? text : text.slice(from), style);
  };
  const linkOf = (link: Element | undefined) => {
    const url = unlinked || link?.attrs.href === undefined ? undefined : context.resolve(link.attrs.href);
    return url && /^(?:https?|mailto|ftp):/.test(url) ? url : undefined;
  };

  const visit = (node: Node, style: Style): void => {
    if (!isElement(node)) {
      addProse(node, style);
      return;
    }
    const { tag, attrs } = node;
    if (tag === "br") add("text", "\n", { href: undefined, mark: "" });
    else if (tag === "tex") add("markdown", formula(textOf(node), attrs.display !== undefined), style);
    else if (tag === "img") add("markdown", image(node, context), style);
    else if (tag === "input") add("text", attrs.type === "checkbox" ? checkbox(node) : "", style);
    else if (CODE.has(tag) && !find(node, (child) => child.tag === "br" || child.tag === tag)) {
      const text = textOf(node).replace(/\s*\n\s*|\u00a0/g, " ");
      const link = node.linkChars === node.chars ? find(node, (child) => child.tag === "a") : undefined;
      if (text.startsWith(" ")) addText(" ", style);
      add("code", text.trim(), { mark: style.mark, href: style.href ?? linkOf(link) });
      if (text.endsWith(" ")) addText(" ", style);
    } else if (CODE.has(tag)) {
      for (const child of node.children) {
        visit(isElement(child) && child.tag === "br" ? child : wrapped(node, child), style);
      }
    } else {
      const script = (tag === "sup" || tag === "sub") && node.chars > node.linkChars;
      const apart = node.holds & Holds.block || SET_APART.has(tag);
      const href = tag === "a" ? (linkOf(node) ?? style.href) : style.href;
      const inner = { href, mark: style.mark || (MARKS.get(tag) ?? "") };
      if (apart) addText(" ", style);
      if (script) add("markdown", `<${tag}>`, style);
      if (tag === "q") add("text", "“", style);
      for (const child of node.children) visit(child, inner);
      if (tag === "q") add("text", "”", style);
      if (script) add("markdown", `</${tag}>`, style);
      if (apart) addText(" ", style);
    }
  };
  const start = { href: unlinked ? undefined : context.href, mark };
  for (const node of nodes) visit(node, start);
  return withLinks(runs).trim();
}

/** One child of a code element, as code of its own. */
const wrapped = (code: Element, child: Node): Element => ({ ...code, children: [textOf(child)], linkChars: 0 });

const formula = (tex: string, display: boolean) => (display ? `$$${squeeze(tex)}$$` : `$${squeeze(tex)}$`);

function checkbox({ parent, attrs }: Element): string {
  if (parent?.tag !== "li" && parent?.tag !== "td" && attrs.disabled === undefined) return "";
  return attrs.checked === undefined ? "[ ] " : "[x] ";
}

function image({ attrs }: Element, { resolve }: Context): string {
  const alt = escapeLabel(squeeze(attrs.alt ?? ""));
  const source = attrs["data-src"] ?? attrs.src;
  // An empty `alt` marks a decoration.
  if (!source || attrs.alt?.trim() === "") return alt;
  const url = resolve(source);
  return url?.startsWith("http") ? `![${alt}](${destination(url)})` : alt;
}

function groupsOf(runs: Run[], key: "href" | "mark"): Run[][] {
  const groups: Run[][] = [];
  let group: Run[] = [];
  for (const run of runs) {
    if (group.length > 0 && group[0]?.[key] === run[key]) group.push(run);
    else {
      group = [run];
      groups.push(group);
    }
  }
  return groups;
}

/** Markup may not have a space just inside it. */
function around(text: string, wrap: (core: string) => string): string {
  const core = text.trim();
  if (core === "") return text;
  return `${text.startsWith(core) ? "" : " "}${wrap(core)}${text.endsWith(core) ? "" : " "}`;
}

function withLinks(runs: Run[]): string {
  const [only] = runs;
  if (runs.length === 1 && only?.kind === "text" && !only.href && !only.mark) return escapeText(only.text);
  const parts: string[] = [];
  for (const group of groupsOf(runs, "href")) {
    const href = group[0]?.href;
    const text = withEmphasis(group, href ? escapeLabel : escapeText);
    if (href && parts.at(-1)?.endsWith("!")) parts.push(`${parts.pop()?.slice(0, -1)}\\!`);
    parts.push(href ? around(text, (label) => `[${label}](${destination(href)})`) : text);
  }
  return parts.join("");
}

const isWordChar = (char: string | undefined) => char !== undefined && /[\p{L}\p{N}\p{M}\p{Cs}]/u.test(char);

/** Emphasis that CommonMark would not recognise is left out, since its marks would be read as text. */
function withEmphasis(runs: Run[], escaped: (text: string) => string): string {
  const groups = groupsOf(runs, "mark");
  let result = "";
  let before = "";
  for (const [at, group] of groups.entries()) {
    let text = "";
    for (const run of group) {
      if (run.kind === "text") text += escaped(run.text);
      else text += run.kind === "code" ? codeSpan(run.text) : run.text;
    }
    const mark = group[0]?.mark;
    if (mark) {
      const next = groups[at + 1]?.[0]?.text[0];
      const opens = text.startsWith(" ") || !(isWordChar(before) || before === "*" || before === "~");
      const closes = text.endsWith(" ") || !isWordChar(next);
      if (opens && closes) text = around(text, (core) => `${mark}${core}${mark}`);
    }
    // Two code spans that touch would be read as one with backticks inside.
    result += before === "`" && text.startsWith("`") ? `<!---->${text}` : text;
    before = text.at(-1) ?? before;
  }
  return result;
}
