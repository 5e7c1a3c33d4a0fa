export interface Line {
  text: string;
  /** Inside a code block, or one of its fences. */
  code: boolean;
  /** The fence that is still open after this line, with its language. */
  open?: string | undefined;
}

const FENCE = /^(?:[ \t>]|[-+*] |\d{1,9}[.)] )*(`{3,}|~{3,})(.*)$/s;

/** The lines of Markdown, each known as code or not, so that code is never rewritten or split unawares. */
export function scanLines(markdown: string): Line[] {
  let fence: { marks: string; opening: string; column: number } | undefined;
  let inList = false;
  let mayIndent = true;
  return markdown.split("\n").map((text) => {
    const [, marks, rest = ""] = (text.includes("```") || text.includes("~~~") ? FENCE.exec(text) : null) ?? [];
    const column = marks ? text.indexOf(marks) : 0;
    if (fence) {
      const bare = marks && rest.trim() === "" && /^[ \t>]*$/.test(text.slice(0, column));
      if (bare && marks.startsWith(fence.marks) && column < fence.column + 4) fence = undefined;
      return { text, code: true, open: fence?.opening };
    }
    if (marks && !(marks.startsWith("`") && rest.includes("`"))) {
      fence = { marks, opening: marks + rest, column };
      return { text, code: true, open: fence.opening };
    }
    const indented = mayIndent && !inList && /^(?: {4}|\t)/.test(text);
    if (!indented && /^ {0,3}\S/.test(text))
      inList = /^ {0,3}(?:[-+*]|\d+[.)]) /.test(text) || (inList && text[0] === " ");
    mayIndent = indented || text.trim() === "";
    return { text, code: indented };
  });
}

const SPAN_OR_LINK = /\\.|(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|\]\(\s*(<[^<>]*>|(?:[^\s()]|\([^\s()]*\))+)/g;
const DEFINITION = /^( {0,3}\[[^\]^][^\]]*\]:\s*)(\S+)(\s*|\s+["'(].*)$/;

/** Passes each link's and image's destination in a line of prose through `change`. */
export function changeLinks(line: string, change: (url: string) => string): string {
  const apply = (url: string) => {
    const bare = url.replace(/^<(.*)>$/, "$1");
    const changed = change(bare);
    return changed === bare ? url : changed;
  };
  const [, label, defined, title] = (line.includes("]:") ? DEFINITION.exec(line) : null) ?? [];
  if (defined) return `${label}${apply(defined)}${title}`;
  if (!line.includes("](")) return line;
  return line.replace(SPAN_OR_LINK, (whole, _ticks, url?: string) => (url ? `](${apply(url)}` : whole));
}

export function headingOf({ text, code }: Line): { level: number; text: string } | undefined {
  const [, marks, rest] = (code || !text.startsWith("#") ? null : /^(#{1,6}) +(.*)/.exec(text)) ?? [];
  return marks && rest ? { level: marks.length, text: plainText(rest) } : undefined;
}

/** A line's words without their markup. */
export function plainText(markdown: string): string {
  const markup = /\\([^\w\s]|_)|(`+) ?(.+?) ?\2(?!`)|\]\([^\s)]*\)|!?\[(?=[^[\]]*\]\()|\*+(?! )|(?<! )\*+|<\/?su[bp]>/g;
  return markdown.replace(markup, "$1$3").trim();
}
