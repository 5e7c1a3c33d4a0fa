export type Node = Element | string;

export interface Element {
  tag: string;
  attrs: Record<string, string | undefined>;
  children: Node[];
  parent: Element | undefined;
  /** What lies at or below it, as `Holds` bits. Set by `measure`, like the two counts. */
  holds: number;
  chars: number;
  linkChars: number;
}

export const Holds = { block: 1, code: 2, heading: 4, title: 8, table: 16, main: 32 } as const;

export const setOf = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

export const HEADINGS = setOf("h1 h2 h3 h4 h5 h6");
export const BLOCKS = setOf(`address article aside blockquote caption center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary
  table tbody td tfoot th thead tr ul`);

export function element(tag: string, attrs: Element["attrs"] = {}, parent?: Element): Element {
  return { tag, attrs, children: [], parent, holds: 0, chars: 0, linkChars: 0 };
}

export const isElement = (node: Node | undefined): node is Element => typeof node === "object";

export function textOf(node: Node): string {
  if (typeof node === "string") return node;
  let text = "";
  for (const child of node.children) text += textOf(child);
  return text;
}

export const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

/** The first descendant that passes the test, in document order. */
export function find(root: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of root.children) {
    if (!isElement(child)) continue;
    const found = test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** The outermost descendants that pass the test. */
export function findAll(root: Element, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of root.children) {
    if (!isElement(child)) continue;
    if (test(child)) found.push(child);
    else findAll(child, test, found);
  }
  return found;
}

export function closest(from: Element, test: (element: Element) => boolean): Element | undefined {
  for (let at = from.parent; at; at = at.parent) if (test(at)) return at;
  return undefined;
}

export const isMain = ({ tag, attrs }: Element) => tag === "main" || attrs.role === "main";

/** Sums up an element from its children, which must be measured already. */
export function measure(target: Element): void {
  const { tag } = target;
  let holds = BLOCKS.has(tag) ? Holds.block : 0;
  let chars = 0;
  let linkChars = 0;
  if (tag === "pre") holds |= Holds.code;
  else if (tag === "table") holds |= Holds.table;
  else if (HEADINGS.has(tag)) holds |= tag === "h1" ? Holds.heading | Holds.title : Holds.heading;
  else if (isMain(target)) holds |= Holds.main;
  for (const child of target.children) {
    if (isElement(child)) {
      holds |= child.holds;
      chars += child.chars;
      linkChars += child.linkChars;
    } else chars += child.trim().length;
  }
  target.holds = holds;
  target.chars = chars;
  target.linkChars = tag === "a" && target.attrs.href !== undefined ? chars : linkChars;
}
