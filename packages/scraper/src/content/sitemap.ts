import { decodeText } from "@docent/common/text";
import { Parser } from "htmlparser2";

export interface Sitemap {
  pages: string[];
  sitemaps: string[];
}

export function readSitemap(bytes: Uint8Array, url: string): Sitemap {
  const found: Sitemap = { pages: [], sitemaps: [] };
  const text = decodeText(bytes);
  const add = (list: string[], location: string) => {
    const target = URL.parse(location.trim(), url);
    if (target) list.push(target.href);
  };
  if (!text.trimStart().startsWith("<")) {
    for (const line of text.split(/[\r\n]+/)) if (line.startsWith("http")) add(found.pages, line);
    return found;
  }
  let list = found.pages;
  let location = "";
  const handlers = {
    onopentag(name: string) {
      if (name === "sitemapindex") list = found.sitemaps;
      location = "";
    },
    ontext(part: string) {
      location += part;
    },
    onclosetag(name: string) {
      if (name === "loc") add(list, location);
    },
  };
  new Parser(handlers, { xmlMode: true }).end(text);
  return found;
}
