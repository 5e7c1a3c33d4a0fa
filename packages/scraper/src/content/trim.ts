import type { Repeats } from "./repeats.ts";
import { blocksIn, hasCopyright, hasHeading, isDated, isLinks, isRule, NO_HEADING, type Part } from "./weigh.ts";

interface Edge {
  region: Part;
  /** The content as a whole. */
  whole: Part;
  repeats: Repeats;
}

/**
 * Drops furniture from the two ends of the content, such as breadcrumbs and pagers. Code always stays, and so does a
 * heading, unless it is in a part that is named as furniture or comes before the page's title.
 */
export function trim(region: Part, repeats: Repeats, ends = { start: true, end: true }, whole = region): Part[] {
  const edge = { region, whole, repeats };
  let parts = withoutSidebars(edge).filter((part) => !isNamedMenu(part));
  if (ends.start) parts = withoutLead(parts, edge);
  while (ends.end && isTrailer(parts.at(-1), parts.at(-2), edge)) parts.pop();
  // The furniture may be wrapped together with the first or last section.
  return parts.flatMap((part, at) => {
    const inner = { start: ends.start && at === 0, end: ends.end && at === parts.length - 1 };
    return part.block || part.hint === "content" ? [part] : trim(part, repeats, inner, whole);
  });
}

/** The title from a region that may hold furniture too, and whatever text comes after it there. */
export function titleIn(part: Part): Part[] {
  const at = part.parts.findIndex((inner) => inner.ownLevel === part.ownLevel);
  const title = part.parts[at];
  if (!title) return [part];
  const isText = (inner: Part) =>
    inner.code > 0 ||
    (inner.hint !== "furniture" && !isLinks(inner) && (hasHeading(inner) || inner.repeated < inner.chars / 2));
  const after = part.parts.slice(at + 1).filter((inner) => isText(inner) || isFacts(inner));
  return [...part.parts.slice(0, at).filter(isFacts), ...titleIn(title), ...after];
}

/** A table with hardly a link leads nowhere, so beside the title it describes the page, even where others have the same. */
const isFacts = ({ block, chars, linkChars }: Part) => block?.kind === "table" && linkChars < chars / 10;

/** Where the title stands above the columns, a sidebar comes after it. It is known by links that other pages have too. */
function withoutSidebars({ region, whole }: Edge): Part[] {
  const { parts } = region;
  const column = parts.findIndex((part) => !part.block && part.weight > whole.weight / 2);
  if (column < 0) return parts;
  return parts.filter((part, at) => {
    const isShared = !part.block && part.repeated >= 30;
    const mayGo = at < column ? part.level > 2 : !hasHeading(part) && parts[at - 1]?.block?.kind !== "heading";
    return at === column || !(isShared && mayGo && isLinks(part) && part.code === 0);
  });
}

function withoutLead(parts: Part[], edge: Edge): Part[] {
  const { whole } = edge;
  const title = whole.ownLevel > 2 ? -1 : parts.findIndex((part) => part.ownLevel === whole.ownLevel);
  const isLead = (part: Part, aboveTitle: boolean) => {
    if (!isMinor(part, edge) || part.hint === "content" || isNotice(part, edge)) return false;
    if (part.hint === "furniture" || isRule(part)) return true;
    if (!aboveTitle) return !hasHeading(part) && isApart(part, edge) && isTemplate(part, edge);
    // A site's name above the page's title.
    if (part.block?.kind === "heading")
      return isApart(part, edge) && whole.ownLevel === 1 && part.ownLevel === NO_HEADING;
    if (hasHeading(part) && whole.ownLevel > 1 && !isLinks(part)) return false;
    return isTemplate(part, edge) || isLinks(part) || (part.chars === 0 && isApart(part, edge));
  };
  const heading = parts[title];
  if (!heading)
    return parts.slice(
      Math.max(
        0,
        parts.findIndex((part) => !isLead(part, false)),
      ),
    );
  const above = parts.slice(0, title).filter((part) => !isLead(part, true));
  return [
    ...above,
    ...(heading.hint === "furniture" && isMinor(heading, edge) ? titleIn(heading) : [heading]),
    ...parts.slice(title + 1),
  ];
}

function isTrailer(last: Part | undefined, previous: Part | undefined, edge: Edge): boolean {
  if (!last || !previous || !isMinor(last, edge) || last.hint === "content") return false;
  const { region, whole, repeats } = edge;
  if (isRule(last) || (last.hint === "furniture" && !isRemark(last) && !isOwnSection(last, edge))) return true;
  const flat = region.key === "body";
  if (
    previous.block?.kind === "heading" ||
    last.key.startsWith("section") ||
    (!last.block && last.key === previous.key && last.key !== "div")
  )
    return false;
  if (hasHeading(last)) return flat && !last.block && last.level > 2 && isLinks(last) && isTemplate(last, edge);
  if (isPager(last) || (flat && hasCopyright(last))) return true;
  if (!flat && last.parts.length === 1 && last.parts.every(isFacts)) return false;
  if (!isApart(last, edge) || last.chars === 0 || last.chars > 500) return false;
  return isTemplate(last, edge) || (last.weight < whole.weight / 10 && isDated(last, region.key, repeats));
}

const isMinor = (part: Part, { whole }: Edge) =>
  part.code === 0 && !part.hasMain && (part.weight < whole.weight * 0.4 || part.linkChars > part.chars * 0.8);

/** A bare paragraph in the content's own container is content, however often it recurs. */
const isApart = (part: Part, { region }: Edge) => !part.block || region.key === "body";

function isTemplate(part: Part, { region, repeats }: Edge): boolean {
  if (part.block) return part.repeated > part.chars * 0.6;
  const isSlot = repeats.isSlot(region.key, part.key);
  return isSlot && part.repeated > part.chars * 0.3 && part.own < part.chars * 0.5;
}

/** An `aside` of the page's own prose is no sidebar. */
const isRemark = ({ key, own, chars }: Part) => /^aside|sidebar/.test(key) && own > chars * 0.7;

/** Whatever its name, a heading over prose that no other page has is a section, such as one on cookies. */
function isOwnSection(part: Part, { region, repeats }: Edge): boolean {
  const prose = blocksIn([part]).some(({ kind, chars, linkChars }) => kind !== "heading" && chars - linkChars > 20);
  const isOwn = part.ownLevel < NO_HEADING && part.own > part.chars * 0.7;
  return repeats.pages > 1 && prose && isOwn && !repeats.isSlot(region.key, part.key);
}

/** A banner that only this page has, within the marked content, is about this page: that it is deprecated, say. */
function isNotice({ key, own, chars, parts }: Part, { region, whole, repeats }: Edge): boolean {
  const isMarked = whole.hint === "main" || whole.hint === "article";
  const isOwn = parts.length > 0 && own > 30 && own > chars * 0.7;
  return isMarked && isOwn && repeats.pages > 2 && !repeats.isSlot(region.key, key);
}

function isNamedMenu(part: Part): boolean {
  return part.hint === "furniture" && part.code === 0 && part.ownLevel > 1 && part.linkChars > part.chars * 0.7;
}

/** A few links with arrows. */
function isPager(part: Part): boolean {
  if (part.chars > 200 || part.linkChars < part.chars * 0.7) return false;
  return blocksIn([part]).some(({ markdown }) => /(?:^|\[)[«‹←]|[»›→](?:$|\])/.test(markdown));
}
