import { plainText } from "../markdown/scan.ts";
import { type Block, blocksOf, type Draft } from "./draft.ts";
import type { Repeats } from "./repeats.ts";
import { trim } from "./trim.ts";
import { blocksIn, levelOf, type Part, weigh } from "./weigh.ts";

export interface Content {
  title: string;
  blocks: Block[];
}

/** Walks down the layout to the region that holds the page's own text, and drops what lies beside the way. */
export function selectContent(draft: Draft, repeats: Repeats): Content {
  if (draft.verbatim) return { title: draft.title, blocks: blocksOf(draft.body) };
  const body = weigh(draft.body, repeats);
  const blocks = blocksIn(narrow(body, repeats, false));
  while (blocks.at(-1)?.kind === "rule") blocks.pop();
  while (blocks[0]?.kind === "rule") blocks.shift();
  return { title: titleOf(draft, blocks, repeats), blocks };
}

function narrow(region: Part, repeats: Repeats, inMain: boolean): Part[] {
  const core = coreOf(region);
  if (!core) return trim(region, repeats);
  const at = region.parts.indexOf(core);
  const within = inMain || region.hint === "main" || region.hint === "article";
  const beside = (part: Part, before: boolean): Part[] => {
    if (before && isTitleOf(part, core)) return titleIn(part, repeats);
    return belongsWith(part, core, { repeats, parent: region, inMain: within, before }) ? [part] : [];
  };
  return [
    ...region.parts.slice(0, at).flatMap((part) => beside(part, true)),
    ...narrow(core, repeats, within),
    ...region.parts.slice(at + 1).flatMap((part) => beside(part, false)),
  ];
}

/** The one child that holds the content, or none where this region is the content's own flow of sections. */
function coreOf(region: Part): Part | undefined {
  const { parts } = region;
  const mains = parts.filter((part) => part.hasMain);
  if (mains.length === 1 && mains[0] && mains[0].weight > region.weight * 0.1) return mains[0];
  const core = parts.reduce<Part | undefined>(
    (best, part) => (best && best.weight >= part.weight ? best : part),
    undefined,
  );
  if (!core || core.block) return undefined;
  if (parts.length === 1) return core;
  const others = parts.filter((part) => part !== core);
  if (region.hint === "article" && core.ownLevel > 1) return undefined;
  if (core.weight < (core.ownLevel === 1 ? 0.4 : 0.6) * others.reduce((sum, part) => sum + part.weight, core.weight)) {
    return undefined;
  }
  // A heading or text of its own, or a second section of the same make, shows that the content has begun.
  const isFlow = (part: Part) =>
    part.block
      ? (part.ownLevel <= core.ownLevel && part.ownLevel < 7) || part.code > 0 || (part.own > 80 && core.ownLevel > 1)
      : part.key === core.key && part.hint === core.hint && part.key !== "div" && part.key !== "td" && !isMenu(part);
  if (others.some(isFlow)) return undefined;
  const titled = region.key !== "body" && others.some((part) => isTitleOf(part, core));
  return titled ? undefined : core;
}

const isMenu = ({ chars, linkChars, headings }: Part) => headings === 0 && linkChars > chars / 2;

/** Many themes put the page's title in a region of its own, above the text. */
function isTitleOf(part: Part, core: Part): boolean {
  if (part.ownLevel >= core.ownLevel) return false;
  return part.ownLevel === 1 || (part.hint !== "furniture" && part.linkChars < part.chars / 2);
}

function titleIn(part: Part, repeats: Repeats): Part[] {
  if (part.block) return [part];
  if (part.hint !== "furniture") return trim(part, repeats);
  return part.parts.flatMap((inner) => {
    if (inner.ownLevel === part.ownLevel) return titleIn(inner, repeats);
    return inner.own > inner.chars * 0.7 && inner.hint !== "furniture" ? [inner] : [];
  });
}

interface Place {
  repeats: Repeats;
  parent: Part;
  inMain: boolean;
  before: boolean;
}

/** Whether something beside the core is content all the same. */
function belongsWith(part: Part, core: Part, { repeats, parent, inMain, before }: Place): boolean {
  const isOwn = part.own > part.chars / 2;
  if (core.hasMain) return part.code > 0 && isOwn && part.hint !== "furniture";
  if (part.code > 0 && (inMain || isOwn)) return true;
  if (part.hint === "furniture") return false;
  if (part.hint === "content") return inMain || part.repeated < part.chars * 0.9 || part.headings > 0;
  if (part.block?.kind === "rule") return false;
  if (inMain && !before && core.hint !== "article" && part.headings > 0) return true;

  const isSlot = !part.block && repeats.isSlot(parent.key, part.key);
  const isDated = blocksIn([part]).every(
    (block) => block.kind === "rule" || repeats.isDated(block, part.key || parent.key),
  );
  if (isDated || part.repeated > part.chars / 2) return false;
  // The core's title opens the content.
  if (before && core.ownLevel === 1) return inMain && isOwn && !isSlot && part.own > 40;
  if (part.ownLevel < 7 && part.own > part.chars / 4) return true;
  if (!isOwn) return repeats.pages > 3 && !isSlot && !part.block && !before;
  if (blocksIn([part]).some(({ markdown }) => markdown.includes("©"))) return false;
  if (inMain || core.ownLevel > 1 || repeats.pages > 1) return !isSlot || part.own > 40 || inMain;
  return part.own > 200 || part.block?.kind === "table";
}

/** The `<title>` without the site's name, which is what the first heading usually says. */
function titleOf({ title, url }: Draft, blocks: Block[], repeats: Repeats): string {
  const headings = blocks.filter(({ kind }) => kind === "heading").slice(0, 3);
  const first = headings.find((block) => levelOf(block) === 1) ?? headings[0];
  const heading = first && plainText(first.markdown.replace(/^#+ /, ""));
  const leads = first && (levelOf(first) === 1 || title.startsWith(heading ?? ""));
  if (heading && ((leads && title.includes(heading)) || !title || repeats.isCommonTitle(title))) return heading;
  return title || url;
}
