import { type Block, type Draft, type Item, isRegion, type Region } from "../model/draft.ts";
import type { Repeats } from "./repeats.ts";
import { levelOf, settleTitle } from "./title.ts";

/** A block or region, with sums over all that it holds. */
export interface Part {
  block: Block | undefined;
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
  /** The rank of its highest heading: 1 for `h1`, and `NO_HEADING` for none. */
  level: number;
  /** The same, among the headings that other pages lack. */
  ownLevel: number;
  hasMain: boolean;
}

export const NO_HEADING = 7;
/** Weights are in characters of the page's own text. */
const TITLE_BONUS = 100;
const HEADING_OR_CODE_BONUS = 30;

export function weigh(draft: Draft, repeats: Repeats): Part {
  const { siteName, promoted } = settleTitle(draft, repeats);
  const weighItem = (item: Item, parentKey: string): Part => {
    if (!isRegion(item)) {
      const level = Math.max(levelOf(item), promoted && item !== promoted ? 2 : 1);
      return weighBlock(item, level, item === siteName ? 1 : repeats.share(item, parentKey));
    }
    return weighRegion(
      item,
      item.items.map((inner) => weighItem(inner, item.key)),
      repeats,
    );
  };
  return weighItem(draft.body, "");
}

function weighRegion({ key, hint }: Region, parts: Part[], repeats: Repeats): Part {
  const sums = { chars: 0, linkChars: 0, repeated: 0, own: 0, weight: 0, code: 0 };
  const part: Part = {
    block: undefined,
    key,
    hint,
    parts,
    ...sums,
    level: NO_HEADING,
    ownLevel: NO_HEADING,
    hasMain: hint === "main",
  };
  for (const inner of parts) {
    part.chars += inner.chars;
    part.linkChars += inner.linkChars;
    part.repeated += inner.repeated;
    part.own += inner.own;
    part.weight += inner.weight;
    part.code += inner.code;
    part.level = Math.min(part.level, inner.level);
    part.ownLevel = Math.min(part.ownLevel, inner.ownLevel);
    part.hasMain ||= inner.hasMain;
  }
  if (!hint && key !== "body" && parts.every((inner) => inner.hint === "furniture")) part.hint = "furniture";
  if (hint !== "furniture" || part.hasMain) return part;
  // A name only tips the scale: a section may be about menus, and some themes name the whole page for its sidebar.
  const isProse =
    part.own > part.chars * 0.7 && (repeats.pages > 1 ? part.own > 200 : part.own > 400 && part.ownLevel < NO_HEADING);
  if (isProse) part.hint = undefined;
  else if (part.code === 0 && !(part.ownLevel === 1 && part.own > 300)) part.weight *= 0.2;
  return part;
}

function weighBlock(block: Block, level: number, share: number): Part {
  const { kind, chars } = block;
  const linkChars = kind === "heading" ? 0 : block.linkChars;
  const own = (chars - linkChars) * (1 - share);

  const ownLevel = share < 0.9 ? level : NO_HEADING;
  let bonus = 0;
  if (ownLevel === 1) bonus = TITLE_BONUS;
  else if (ownLevel < NO_HEADING || kind === "code") bonus = HEADING_OR_CODE_BONUS;
  const weight = own + bonus + linkChars * (1 - share) * 0.1 + (chars - linkChars) * share * 0.05;
  const sums = { chars, linkChars, repeated: chars * share, own, weight, code: kind === "code" ? 1 : 0 };
  return { block, key: "", hint: undefined, parts: [], ...sums, level, ownLevel, hasMain: false };
}

export function blocksIn(parts: Part[], blocks: Block[] = []): Block[] {
  for (const part of parts) {
    if (part.block) blocks.push(part.block);
    else blocksIn(part.parts, blocks);
  }
  return blocks;
}

export const hasHeading = (part: Part) => part.level < NO_HEADING;
export const isLinks = ({ chars, linkChars }: Part) => linkChars > chars / 2;
export const isRule = (part: Part) => part.block?.kind === "rule";
export const hasCopyright = (part: Part) =>
  part.chars < 400 && blocksIn([part]).some(({ markdown }) => markdown.includes("©"));

/** It recurs but for its numbers, as the date of the last change does. */
export function isDated(part: Part, parentKey: string, repeats: Repeats): boolean {
  if (part.block) return isRule(part) || repeats.isDated(part.block, parentKey);
  return part.parts.every((inner) => isDated(inner, part.key, repeats));
}
