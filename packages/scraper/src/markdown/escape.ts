import { longestBackticks } from "./code.ts";

// Only what a parser would misread is escaped, since each backslash costs a token and hides a word from grep.
const SPECIAL = /[\\`*_<&~\]]/;
const MISREAD =
  /\\(?![\p{L}\p{N}])|`|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}_])_+|_+(?![\p{L}\p{N}_])|<(?![ =\d])|&(?=#?\w+;)|\](?=\()|(?<! )~|~(?=~)/gu;

export function escapeText(text: string): string {
  if (!SPECIAL.test(text)) return text;
  return text.replace(MISREAD, (found) => (found.length === 1 ? `\\${found}` : found.replaceAll("_", "\\_")));
}

/** For the text of a link, where any bracket counts. */
export function escapeLabel(text: string): string {
  return text.replace(/[^[\]]+|[[\]]/g, (part) => (part === "[" || part === "]" ? `\\${part}` : escapeText(part)));
}

/** Keeps a line of prose from being read as a heading, list, quote, rule or link definition. */
export function escapeLineStart(line: string): string {
  if (/^(?:#{1,6}(?: |$)|>|[-+*](?: |$)|[-=|: ]*[-=][-=|: ]*$|~~~|\[[^\]`]*\]:)/.test(line)) return `\\${line}`;
  return line.replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2");
}

export function codeSpan(code: string): string {
  const ticks = "`".repeat(longestBackticks(code) + 1);
  const pad = code.startsWith("`") || code.endsWith("`") ? " " : "";
  return `${ticks}${pad}${code}${pad}${ticks}`;
}

export function destination(url: string): string {
  return url
    .replace(/[\s<>\\|`]/g, encodeURIComponent)
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
}
