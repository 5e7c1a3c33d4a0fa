import { type Block, blocksOf, type Draft } from "../model/draft.ts";
import type { Repeats } from "./repeats.ts";
import { titleOf } from "./title.ts";
import { titleIn, trim } from "./trim.ts";
import { blocksIn, hasCopyright, hasHeading, isDated, isLinks, isRule, NO_HEADING, type Part, weigh } from "./weigh.ts";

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
  const before = (part: Part) => (isTitleOf(part, core) ? titleIn(part) : belongsBefore(part, place) ? [part] : []);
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
  if (main && !another && main.weight > region.weight * 0.1) return main;
  const core = parts.reduce<Part | undefined>(
    (best, part) => (best && best.weight >= part.weight ? best : part),
    undefined,
  );
  if (!core || core.block) return undefined;
  if (parts.length === 1) return core;
  if (region.hint === "content" || (region.hint === "article" && core.hint !== "article")) return undefined;

  const others = parts.filter((part) => part !== core);
  const total = others.reduce((sum, part) => sum + part.weight, core.weight);
  const isBareTitle = blocksIn([core]).every(({ kind }) => kind === "heading");
  if (isBareTitle || core.weight < (core.ownLevel === 1 ? 0.4 : 0.6) * total) return undefined;
  // A heading or text of its own, or a second section of the same make, shows that the content has begun.
  const isFlow = (part: Part) =>
    part.block
      ? part.ownLevel <= Math.min(core.ownLevel, 6) ||
        (hasHeading(part) && core.ownLevel > 1 && region.key !== "body") ||
        part.code > 0 ||
        (part.own > 80 && core.ownLevel > 1)
      : part.key === core.key &&
        part.hint === core.hint &&
        !/^(?:div|t[dr])$/.test(part.key) &&
        part.own > part.chars / 2;
  if (others.some(isFlow)) return undefined;
  return region.key !== "body" && others.some((part) => isTitleOf(part, core)) ? undefined : core;
}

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
  const isOwn = part.own > part.chars / 2;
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
  if (isLinks(part) && part.code === 0 && part.ownLevel > Math.min(core.ownLevel, 2) && part.own < 400) return false;
  const known = verdict(part, place);
  if (known !== undefined) return known;
  if (part.ownLevel < NO_HEADING && (repeats.pages > 1 || core.ownLevel > 1 || part.own > 200)) return true;
  // With no other page to compare, only its length tells a lead-in from a banner.
  return part.own > (repeats.pages > 1 || inMain ? 40 : 200);
}

function belongsAfter(part: Part, place: Place): boolean {
  const { parent, repeats, inMain, isLayout } = place;
  const known = verdict(part, place);
  if (known !== undefined) return known;
  const isSlot = !part.block && repeats.isSlot(parent.key, part.key);
  if (part.ownLevel < NO_HEADING && (part.own > part.chars / 4 || (part.ownLevel <= 2 && !isSlot))) return true;
  if (part.own <= part.chars / 2) return repeats.pages > 3 && !isSlot && !part.block;
  if (hasCopyright(part)) return false;
  if (repeats.pages > 1) return !isSlot || inMain || part.own > 40;
  return inMain || !isLayout || part.own > 200 || part.block?.kind === "table";
}
