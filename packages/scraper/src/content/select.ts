import { type Block, blocksOf, type Draft } from "../model/draft.ts";
import type { Repeats } from "./repeats.ts";
import { titleOf } from "./title.ts";
import { titleIn, trim } from "./trim.ts";
import { blocksIn, hasCopyright, hasHeading, isDated, isLinks, isRule, NO_HEADING, type Part, weigh } from "./weigh.ts";

/** The least share of a region's weight that makes a child its core: as `<main>`, with the page's title, or plain. */
const CORE_SHARE = { main: 0.1, titled: 0.4, plain: 0.6 };
/** Lengths of a page's own text, in characters. */
const OWN = { phrase: 40, sentence: 80, paragraph: 200, paragraphs: 400 };

export interface Content {
  title: string;
  blocks: Block[];
}

/** Walks down the layout to the region that holds the page's own text, and drops what lies beside the way. */
export function selectContent(draft: Draft, repeats: Repeats): Content {
  if (draft.verbatim) return { title: draft.title, blocks: blocksOf(draft.body) };
  const blocks = blocksIn(narrow(weigh(draft, repeats), repeats, false));
  while (blocks.at(-1)?.kind === "rule") blocks.pop();
  while (blocks[0]?.kind === "rule") blocks.shift();
  return { title: titleOf(draft, blocks, repeats), blocks };
}

function narrow(region: Part, repeats: Repeats, belowMain: boolean): Part[] {
  const core = coreOf(region);
  if (!core) return trim(region, repeats);
  const at = region.parts.indexOf(core);
  const inMain = belowMain || region.hint === "main" || region.hint === "article";
  const isMenu = (part: Part) => part !== core && (part.hint === "furniture" || isLinks(part));
  const place = { core, parent: region, repeats, inMain, isLayout: region.key === "body" || region.parts.some(isMenu) };
  const before = (part: Part) => {
    if (isTitleOf(part, core)) return titleIn(part);
    return belongsBefore(part, place) ? [part] : [];
  };
  return [
    ...region.parts.slice(0, at).flatMap(before),
    ...narrow(core, repeats, inMain),
    ...region.parts.slice(at + 1).filter((part) => belongsAfter(part, place)),
  ];
}

/** The one child that holds the content, or none where this region is the content's own flow of sections. */
function coreOf(region: Part): Part | undefined {
  const { parts } = region;
  const [main, another] = parts.filter((part) => part.hasMain);
  if (main && !another && main.weight > region.weight * CORE_SHARE.main) return main;
  const [core] = parts.toSorted((a, b) => b.weight - a.weight);
  if (!core || core.block) return undefined;
  if (parts.length === 1) return core;
  if (region.hint === "content" || (region.hint === "article" && core.hint !== "article")) return undefined;

  const others = parts.filter((part) => part !== core);
  const total = others.reduce((sum, part) => sum + part.weight, core.weight);
  const isBareTitle = blocksIn([core]).every(({ kind }) => kind === "heading");
  const leastShare = core.ownLevel === 1 ? CORE_SHARE.titled : CORE_SHARE.plain;
  if (isBareTitle || core.weight < leastShare * total) return undefined;
  if (others.some((part) => beginsContent(part, core, region))) return undefined;
  return region.key !== "body" && others.some((part) => isTitleOf(part, core)) ? undefined : core;
}

/** A heading, code or text beside the core, or a second section of its make, shows that the content has begun. */
function beginsContent(part: Part, core: Part, region: Part): boolean {
  if (!part.block) {
    const isLikeCore = part.key === core.key && part.hint === core.hint && !/^(?:div|t[dr])$/.test(part.key);
    return isLikeCore && isMostlyOwn(part);
  }
  if (part.code > 0 || part.ownLevel <= Math.min(core.ownLevel, 6)) return true;
  if (core.ownLevel === 1) return false;
  return part.own > OWN.sentence || (hasHeading(part) && region.key !== "body");
}

const isMostlyOwn = (part: Part) => part.own > part.chars / 2;

/** Many themes put the page's title in a region of its own, above the text. */
function isTitleOf(part: Part, core: Part): boolean {
  if (part.ownLevel >= core.ownLevel) return false;
  return part.ownLevel === 1 || (part.hint !== "furniture" && !isLinks(part));
}

interface Place {
  core: Part;
  parent: Part;
  repeats: Repeats;
  inMain: boolean;
  /** The parent holds furniture, so it is not just the content's wrapper. */
  isLayout: boolean;
}

/** What can be told of something beside the core, whichever side it is on. */
function verdict(part: Part, { core, parent, repeats, inMain, isLayout }: Place): boolean | undefined {
  const isOwn = isMostlyOwn(part);
  if (core.hasMain) return part.code > 0 && isOwn && part.hint !== "furniture";
  if (part.code > 0 && inMain) return true;
  if (part.hint === "furniture" || isRule(part)) return false;
  if (part.code > 0 && (isOwn || !isLayout)) return true;
  if (part.hint === "content" && (inMain || !isLayout || part.repeated < part.chars * 0.9)) return true;
  const isSection = hasHeading(part) && part.level > core.level && core.hint !== "article";
  if (isSection && (inMain || (!isLayout && part.level === 2))) return true;
  if (part.repeated > part.chars / 2 || isDated(part, parent.key, repeats)) return false;
  return undefined;
}

function belongsBefore(part: Part, place: Place): boolean {
  const { core, repeats, inMain } = place;
  const isMenu = isLinks(part) && part.code === 0 && part.ownLevel > Math.min(core.ownLevel, 2);
  if (isMenu && part.own < OWN.paragraphs) return false;
  const known = verdict(part, place);
  if (known !== undefined) return known;
  if (part.ownLevel < NO_HEADING && (repeats.pages > 1 || core.ownLevel > 1 || part.own > OWN.paragraph)) return true;
  // With no other page to compare, only its length tells a lead-in from a banner.
  return part.own > (repeats.pages > 1 || inMain ? OWN.phrase : OWN.paragraph);
}

function belongsAfter(part: Part, place: Place): boolean {
  const { parent, repeats, inMain, isLayout } = place;
  const known = verdict(part, place);
  if (known !== undefined) return known;
  const isSlot = !part.block && repeats.isSlot(parent.key, part.key);
  if (part.ownLevel < NO_HEADING && (part.own > part.chars / 4 || (part.ownLevel <= 2 && !isSlot))) return true;
  if (!isMostlyOwn(part)) return repeats.pages > 3 && !isSlot && !part.block;
  if (hasCopyright(part)) return false;
  if (repeats.pages > 1) return !isSlot || inMain || part.own > OWN.phrase;
  return inMain || !isLayout || part.own > OWN.paragraph || part.block?.kind === "table";
}
