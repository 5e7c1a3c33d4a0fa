import { type Element, find, Holds, isMain } from "../html/tree.ts";
import { blocksOf, type Item, isRegion, type Region } from "../model/draft.ts";

/** `shell`: nothing to read until its scripts run. `routes`: some text, and more pages behind `#/` links. */
export type Scripted = "shell" | "routes";

const MOUNT_ID = /^(?:root|app|__[a-z]+|___gatsby|(?:main-)?content|main|swagger-ui|redoc[\w-]*)$/;

const holdsMain = (item: Item): boolean => isRegion(item) && (item.hint === "main" || item.items.some(holdsMain));

function outsideFurniture(item: Item): Item {
  if (!isRegion(item)) return item;
  const isFurniture = item.hint === "furniture" && !holdsMain(item);
  return { key: "", items: isFurniture ? [] : item.items.map(outsideFurniture) };
}

/** Whether a page that has scripts depends on them. */
export function scriptedKind(root: Element, body: Region, links: string[], url: string): Scripted | undefined {
  if (!(root.holds & (Holds.code | Holds.table)) && isShell(root, body)) return "shell";
  const page = `${url.split("#", 1)[0]}#`;
  return links.some((link) => link.startsWith(page)) ? "routes" : undefined;
}

function isShell(root: Element, body: Region): boolean {
  // Names can mislead, so a page with this much text anywhere is never a shell.
  if (root.chars - root.linkChars > 600) return false;
  const blocks = blocksOf(outsideFurniture(body));
  if (blocks.reduce((sum, { chars }) => sum + chars, 0) > 200) return false;
  const said = blocks.filter(({ markdown, kind }) => kind !== "rule" && !/\bloading\b|\bjavascript\b/i.test(markdown));
  if (said.length === 0) return !blocks.some(({ kind }) => kind === "heading") || blocks.length === 1;
  const isMount = (at: Element) => isMain(at) || (at.tag === "div" && MOUNT_ID.test(at.attrs.id ?? ""));
  const isWaiting = (at: Element) => isMount(at) && (at.chars === 0 || (at.chars < 30 && said.length < blocks.length));
  const isWritten = said.length > 1 && said.some(({ kind }) => kind === "heading");
  return !isWritten && find(root, isWaiting) !== undefined;
}
