import type { Repeats } from "./repeats.ts";
import { blocksIn, type Part } from "./weigh.ts";

/**
 * Drops furniture from the two ends of the content, such as breadcrumbs and pagers. Code always stays, and so does a
 * heading, unless it is in a part that is named as furniture or comes before the page's title.
 */
export function trim(region: Part, repeats: Repeats, ends = { start: true, end: true }, whole = region): Part[] {
  const parts = region.parts.filter((part) => !isNamedMenu(part));
  const isMinor = (part: Part) => part.code === 0 && !part.hasMain && part.weight < whole.weight * 0.4;
  const isTemplate = (part: Part) => {
    if (part.block) return part.repeated > part.chars * 0.6;
    return repeats.isSlot(region.key, part.key) && part.repeated > part.chars * 0.3 && part.own < part.chars * 0.5;
  };
  const flat = region.key === "body";

  if (ends.start) {
    const title = parts.findIndex((part) => part.ownLevel < 7 && part.ownLevel === whole.ownLevel);
    const leading = (part: Part, at: number) => {
      if (!isMinor(part) || part.hint === "content" || (at === title && part.ownLevel === 1)) return false;
      if (part.hint === "furniture") return at !== title || part.linkChars > part.chars / 2;
      if (at >= title || whole.ownLevel > 2) return part.headings === 0 && (flat || !part.block) && isTemplate(part);
      if (part.block?.kind === "heading") return flat && whole.ownLevel === 1 && part.ownLevel === 7;
      if (part.headings > 0 && whole.ownLevel > 1 && !isLinks(part)) return false;
      return part.chars === 0 ? part.block?.kind === "rule" : isTemplate(part) || isLinks(part);
    };
    const lead = Math.max(
      title,
      parts.findIndex((part, at) => !leading(part, at)),
    );
    const kept = parts.slice(0, Math.max(lead, 0)).filter((part, at) => !leading(part, at));
    parts.splice(0, Math.max(lead, 0), ...kept);
  }

  while (ends.end && parts.length > 1) {
    const [previous, last] = parts.slice(-2);
    if (!previous || !last || !isMinor(last) || last.hint === "content") break;
    const blocks = blocksIn([last]);
    const isApart = !last.block || flat;
    const isFooter =
      last.block?.kind === "rule" ||
      (last.hint === "furniture" && !isAside(last)) ||
      (last.headings === 0 &&
        previous.block?.kind !== "heading" &&
        (isPager(last) ||
          (isApart && last.chars > 0 && last.chars < 500 && previous.key !== (last.key || "-") && isTemplate(last)) ||
          (flat && last.chars < 300 && blocks.some(({ markdown }) => markdown.includes("©"))) ||
          (flat &&
            blocks.every((block) => repeats.isDated(block, last.key || region.key)) &&
            last.weight < whole.weight / 10)));
    if (!isFooter) break;
    parts.pop();
  }

  // The furniture may be wrapped together with the first or last section.
  return parts.flatMap((part, at) => {
    const inner = { start: ends.start && at === 0, end: ends.end && at === parts.length - 1 };
    return part.block || part.hint === "content" ? [part] : trim(part, repeats, inner, whole);
  });
}

const isLinks = ({ chars, linkChars }: Part) => linkChars > chars / 2;

/** An `aside` of the page's own prose is a remark, not a sidebar. */
const isAside = ({ key, own, chars }: Part) => /^aside|sidebar/.test(key) && own > chars * 0.7;

function isNamedMenu(part: Part): boolean {
  return part.hint === "furniture" && part.code === 0 && part.ownLevel > 1 && part.linkChars > part.chars * 0.7;
}

/** A few links with arrows. */
function isPager(part: Part): boolean {
  if (part.chars > 200 || part.linkChars < part.chars * 0.7) return false;
  return blocksIn([part]).some(({ markdown }) => /(?:^|\[)[«‹←]|[»›→](?:$|\])/.test(markdown));
}
