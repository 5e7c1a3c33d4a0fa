const CODE_TAG = /<\/?code>/gi;
const INLINE_TAG = /<\/?(a|b|i|u|em|strong|span|sup|sub|font|small)(\s[^<>]*)?>/gi;
const BLOCK_TAG =
  /<\/?(p|br|ul|ol|li|div|h\d|table|thead|tbody|tr|td|th|pre|img|hr|dl|dt|dd|note|important|aside|details|summary|blockquote)(\s[^<>]*)?\/?>/gi;
const LINK = /!?\[([^[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)/g;
const DECORATION = /^[ \t]*(?:#{1,6} |> ?(?:\[!\w+\])?)|(?<![/*])\*\*(?=[\w`])|(?<=[\w`.:])\*\*|`{3,}\w*/gm;
const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", apos: "'", nbsp: " " }));
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|No|approx))[.!?]["')]?(?= [^a-z])|[。！？]/g;

/** Half a sentence says little, so the first may run this far over. */
const FIRST_SENTENCE_SLACK = 90;

export const oneLine = (text: string) => text.replace(/[\s\u0085]+/g, " ").trim();

/** A description's words on one line, without markup or the targets of links. */
export function plainText(markup: string): string {
  let text = markup;
  if (text.includes("<")) text = text.replace(CODE_TAG, "`").replace(INLINE_TAG, "").replace(BLOCK_TAG, " ");
  if (text.includes("](")) text = text.replace(LINK, "$1");
  if (text.includes("&")) text = text.replace(/&(\w+|#39);/g, (whole, name: string) => ENTITIES.get(name) ?? whole);
  return oneLine(text.replace(DECORATION, ""));
}

/** As many whole sentences as fit in about `length` characters; a long first one is cut at a word. */
export function shorten(markup: string, length: number): { text: string; isCut: boolean } {
  if (length === 0 || markup === "") return { text: "", isCut: markup !== "" };
  const window = length * 4 + 400;
  const text = plainText(markup.slice(0, window));
  if (text.length <= length) return { text, isCut: markup.length > window };
  let end = 0;
  for (const match of `${text} X`.matchAll(SENTENCE_END)) {
    const next = match.index + match[0].length;
    if (next > (end === 0 ? length + FIRST_SENTENCE_SLACK : length)) break;
    end = next;
  }
  if (end > 0) return { text: text.slice(0, end), isCut: end < text.length };
  if (text.length <= length + FIRST_SENTENCE_SLACK) return { text, isCut: false };
  return { text: `${text.slice(0, length).replace(/\s\S{0,20}$|[\ud800-\udbff]$/, "")}…`, isCut: true };
}

export function firstSentence(markup: string, length: number): string {
  const { text } = shorten(markup, length);
  const [end] = text.matchAll(SENTENCE_END);
  return end ? text.slice(0, end.index + end[0].length) : text;
}

/** The first few entries, and how many more there are. */
export function someOf(entries: string[], count: number, separator = ", "): string {
  const rest = entries.length - count;
  return (rest > 0 ? [...entries.slice(0, count), `… ${rest} more`] : entries).join(separator);
}

export const codeBlock = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

export function sameWords(a: string, b: string): boolean {
  const letters = (text: string) => text.toLowerCase().replace(/\b(a|an|the)\b|[^\p{L}\p{N}]/gu, "");
  return Math.abs(a.length - b.length) < 16 && letters(a) === letters(b);
}
