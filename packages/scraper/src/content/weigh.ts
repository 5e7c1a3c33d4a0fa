import { type Block, type Item, isRegion, type Region } from "./draft.ts";
import type { Repeats } from "./repeats.ts";

/** A block or region, with sums over all that it holds. */
export interface Part {
  block?: Block;
  key: string;
  hint: Region["hint"];
  parts: Part[];
  chars: number;
  linkChars: number;
  /** Characters that other pages have too. */
  repeated: number;
  /** Characters that are neither repeated nor in a link. */
  own: number;
  /** How much it looks like the page's content. */
  weight: number;
  code: number;
  headings: number;
  /** The rank of its highest heading that other pages lack: 1 for `h1`, and 7 for none. */
  ownLevel: number;
  hasMain: boolean;
}

export const levelOf = (block: Block) => (block.kind === "heading" ? block.markdown.indexOf(" ") : 7);

export function weigh(item: Item, repeats: Repeats, parentKey = ""): Part {
  if (!isRegion(item)) return weighBlock(item, repeats.share(item, parentKey));
  const part: Part = {
    key: item.key,
    hint: item.hint,
    parts: item.items.map((inner) => weigh(inner, repeats, item.key)),
    chars: 0,
    linkChars: 0,
    repeated: 0,
    own: 0,
    weight: 0,
    code: 0,
    headings: 0,
    ownLevel: 7,
    hasMain: item.hint === "main",
  };
  for (const inner of part.parts) {
    part.chars += inner.chars;
    part.linkChars += inner.linkChars;
    part.repeated += inner.repeated;
    part.own += inner.own;
    part.weight += inner.weight;
    part.code += inner.code;
    part.headings += inner.headings;
    part.ownLevel = Math.min(part.ownLevel, inner.ownLevel);
    part.hasMain ||= inner.hasMain;
  }
  // A name only tips the scale: some themes wrap the whole page in a `div` named for its menu.
  if (item.hint === "furniture" && !part.hasMain && part.code === 0 && !(part.ownLevel === 1 && part.own > 300)) {
    part.weight *= 0.2;
  }
  return part;
}

function weighBlock(block: Block, share: number): Part {
  const { kind, chars } = block;
  const linkChars = kind === "heading" ? 0 : block.linkChars;
  const own = (chars - linkChars) * (1 - share);
  const level = share < 0.9 ? levelOf(block) : 7;
  const bonus = level === 1 ? 100 : level < 7 || kind === "code" ? 30 : 0;
  return {
    block,
    key: "",
    hint: undefined,
    parts: [],
    chars,
    linkChars,
    repeated: chars * share,
    own,
    weight: own + bonus + linkChars * (1 - share) * 0.1 + (chars - linkChars) * share * 0.05,
    code: kind === "code" ? 1 : 0,
    headings: kind === "heading" ? 1 : 0,
    ownLevel: level,
    hasMain: false,
  };
}

export function blocksIn(parts: Part[], blocks: Block[] = []): Block[] {
  for (const part of parts) {
    if (part.block) blocks.push(part.block);
    else blocksIn(part.parts, blocks);
  }
  return blocks;
}
