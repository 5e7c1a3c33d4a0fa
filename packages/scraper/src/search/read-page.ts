import { scanLines } from "../markdown/scan.ts";
import { pageIndex } from "../store/page-index.ts";
import { readPartial } from "../store/partial.ts";
import { listPartials } from "../store/partials-folder.ts";
import { cutIntoPieces } from "./pieces.ts";

const PART_TOKENS = 3500;

/** One part of the page at a URL, from the first of these folders that has it. */
export function readPage({ folders, url, part }: { folders: string[]; url: string; part: number }) {
  const [, address = url, rest = ""] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
  const spellings = [url, `${address}/${rest}`, address.replace(/\/$/, "") + rest, `${address}.html${rest}`, address];
  for (const spelling of spellings) {
    for (const folder of folders) {
      const { files, aliases } = listPartials(folder);
      const pages = files.map(({ path, listed }) => ({ path, url: listed?.url ?? readPartial(path).url }));
      const found = pages[pageIndex(pages, aliases)(spelling) ?? -1];
      if (!found) continue;
      const page = readPartial(found.path);
      const parts = cutIntoPieces(scanLines(page.body), PART_TOKENS);
      return { url: page.url, title: page.title, content: parts[part], parts: parts.length };
    }
  }
  return undefined;
}
