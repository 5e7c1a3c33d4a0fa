import { readSitemap } from "../content/sitemap.ts";
import { writePartials } from "../store/finish.ts";
import { decodeDraft } from "../store/pack.ts";
import { convertPage, outlineOf } from "./convert-page.ts";

/** Loaded on first use, so that a crawl's worker has no SQLite and no schemas in it. */
function lazy<Input, Output>(load: () => Promise<(input: Input) => Output>) {
  return async (input: Input) => (await load())(input);
}

/** All the work that would hold up the main thread. */
export const tasks = {
  convert: convertPage,
  outline: (draft: Uint8Array) => outlineOf(decodeDraft(draft)),
  sitemap: ({ bytes, url }: { bytes: Uint8Array; url: string }) => readSitemap(bytes, url),
  finish: writePartials,
  compile: lazy(async () => (await import("../compile/compile.ts")).compile),
  readPage: lazy(async () => (await import("../search/read-page.ts")).readPage),
  search: lazy(async () => (await import("../search/searcher.ts")).search),
  rankTexts: lazy(async () => (await import("../search/rank-texts.ts")).rankTexts),
  pruneIndex: lazy(async () => (await import("../search/open-index.ts")).pruneIndex),
  isIndexDamaged: lazy(async () => (await import("../search/open-index.ts")).isIndexDamaged),
};
