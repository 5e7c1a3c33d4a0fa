import { type Block, type Draft, type Item, isRegion } from "../model/draft.ts";

/** What a site's pages have in common. */
export interface Repeats {
  pages: number;
  /** How much of a block's text, from 0 to 1, stands in the same kind of region on many pages. */
  share(block: Block, key: string): number;
  /** Whether a short block recurs but for its numbers, as a date does. */
  isDated(block: Block, key: string): boolean;
  /** Whether most pages have this region in this parent. */
  isSlot(parentKey: string, key: string): boolean;
  isCommonTitle(title: string): boolean;
}

const SHORT = 200;

function hash(text: string, seed: number): number {
  let value = seed;
  // The start and the length tell long texts apart well enough.
  for (let at = 0; at < text.length && at < 300; at++) value = Math.imul(value ^ text.charCodeAt(at), 16777619);
  return (value ^ text.length) >> 1;
}

/** A block's text between its links and cells, since a menu or pager repeats only in parts. */
function piecesOf({ kind, markdown, chars, linkChars }: Block): string[] {
  if (kind === "code" || chars > 1000 || (linkChars === 0 && kind !== "table")) return [markdown];
  return markdown.split(/\]\([^\s)]*\)|[[|\n]/).filter((piece) => /[^\s*\\-]/.test(piece));
}

const lengthOf = (pieces: string[]) => pieces.reduce((sum, piece) => sum + piece.length, 0);

const undated = ({ markdown }: Block) => `0${markdown.replace(/\]\([^\s)]*\)/g, "").replace(/\d+/g, "0")}`;

export function learnRepeats(drafts: Iterable<Draft>): Repeats {
  const counts = new Map<number, number>();
  let pages = 0;
  for (const draft of drafts) {
    if (draft.verbatim) continue;
    pages++;
    const seen = new Set([hash(draft.title, 1)]);
    const visit = (item: Item, seed: number) => {
      if (isRegion(item)) {
        seen.add(hash(`>${item.key}`, seed));
        for (const inner of item.items) visit(inner, hash(item.key, 0));
        return;
      }
      for (const piece of piecesOf(item)) seen.add(hash(piece, seed));
      if (item.chars < SHORT) seen.add(hash(undated(item), seed));
    };
    for (const item of draft.body.items) visit(item, hash(draft.body.key, 0));
    for (const value of seen) counts.set(value, (counts.get(value) ?? 0) + 1);
  }

  const isOn = (share: number, text: string, seed: number) => {
    return (counts.get(hash(text, seed)) ?? 0) >= Math.max(2, pages * share);
  };
  return {
    pages,
    share(block, key) {
      const seed = hash(key, 0);
      const pieces = piecesOf(block);
      const repeated = pieces.filter((piece) => isOn(0.3, piece, seed));
      if (repeated.length === 0) return 0;
      const share = lengthOf(repeated) / lengthOf(pieces);
      // A pager's fixed labels are short beside the titles that it shows.
      const isBar = block.chars < SHORT && repeated.filter((piece) => /^\P{L}*\p{L}+\P{L}*$/u.test(piece)).length >= 2;
      return isBar && block.linkChars > 0 && repeated.length >= pieces.length / 3 ? Math.max(share, 0.7) : share;
    },
    isDated: (block, key) => block.chars < SHORT && isOn(0.5, undated(block), hash(key, 0)),
    isSlot: (parentKey, key) => isOn(0.5, `>${key}`, hash(parentKey, 0)),
    isCommonTitle: (title) => isOn(0.5, title, 1),
  };
}
