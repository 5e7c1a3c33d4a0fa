import type { Documentation } from "./rest/shapes.ts";

/** Ends the id of a page that has Intrig's tabs whole. */
export const GUIDES = ".guides";
/** About 500 tokens, which is what a contract takes. A hook's guide alone is four times as long. */
const GUIDE_CHARACTERS = 2000;

type Tab = Documentation["tabs"][number];

/** The start of Intrig's tabs, and how to get the rest. */
export function shortenGuides({ id, tabs }: Documentation): Tab[] {
  const shown: Tab[] = [];
  let room = GUIDE_CHARACTERS;
  for (const [index, tab] of tabs.entries()) {
    if (tab.content.length <= room) {
      shown.push(tab);
      room -= tab.content.length;
      continue;
    }
    const start = wholeBlocks(tab.content, room);
    const names = tabs.slice(index).map(({ name }) => name);
    const offer = `Cut to fit; for all of ${names.join(", ")} get id ${id}${GUIDES}`;
    return [...shown, { name: tab.name, content: `${start}\n\n${offer}` }];
  }
  return shown;
}

/** As many paragraphs as fit, without ending inside a block of code or on a heading. */
function wholeBlocks(markdown: string, room: number): string {
  const paragraphs = markdown.slice(0, room).split("\n\n").slice(0, -1);
  const isInsideCode = () => (paragraphs.join("\n").match(/^\s*```/gm) ?? []).length % 2 === 1;
  while (isInsideCode() || /^#[^\n]*$/.test(paragraphs.at(-1) ?? "")) paragraphs.pop();
  return paragraphs.join("\n\n");
}
