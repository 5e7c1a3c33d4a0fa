import { isGzip, unpack } from "@docent/common/net/body";
import { redirectOf } from "@docent/common/net/redirects";
import { isPageFault } from "../net/faults.ts";
import { MAX_PAGE_BYTES, mediaType } from "../net/fetcher.ts";
import { type CrawlContext, PAGE_LIMIT } from "./visit.ts";

const MAX_SITEMAPS = 50;

/** The pages that the site's sitemaps and `llms.txt` name, at its root and at the top of the scope. */
export async function listedPages(context: CrawlContext): Promise<string[]> {
  const { robots, worker, state } = context;
  const top = new URL(state.scope?.[0] ?? "");
  const hosts = new Set(state.scope?.map((prefix) => new URL(prefix).host));
  const usual = (name: string) => [new URL(name, top).href, new URL(`/${name}`, top).href];
  const found: string[][] = [];

  const read = async (text: string) => {
    let url = URL.parse(text, top.href) ?? undefined;
    try {
      // A listing is fetched only from the site's own hosts, and not again if a page linked to it.
      for (let hop = 0; url && hop < 5 && hosts.has(url.host) && state.frontier.claim(url); hop++) {
        await robots.check(url);
        const reply = await context.fetcher.get(url, { attempts: 2, headers: { accept: "*/*" } });
        const { statusCode, headers, body } = reply;
        // Many sites answer any URL with their front page.
        const isPage =
          mediaType(headers) === "text/html" && /<(?:html|body|script)/i.test(body.toString("latin1", 0, 2000));
        if (statusCode === 200 && !isPage)
          return { url: url.href, bytes: isGzip(body) ? await unpack(body, "gzip", MAX_PAGE_BYTES) : body };
        url = redirectOf(url, reply);
      }
    } catch (error) {
      if (!isPageFault(error)) throw error;
    }
    return undefined;
  };

  const named = await robots.sitemaps(top).catch(() => []);
  const sitemaps = [...new Set([...named, ...usual("sitemap.xml")])];
  for (let count = 0; count < MAX_SITEMAPS && sitemaps.length > 0; count++) {
    const file = await read(sitemaps.shift() ?? "");
    if (!file) continue;
    const listed = await worker.run("sitemap", file, PAGE_LIMIT);
    found.push(listed.pages);
    const near = (url: string) => Number(url.startsWith(top.href));
    sitemaps.push(...listed.sitemaps.sort((a, b) => near(b) - near(a)).slice(0, MAX_SITEMAPS));
  }
  if (sitemaps.length > 0) state.notes.add(`Only the first ${MAX_SITEMAPS} sitemaps were read.`);

  for (const url of new Set(usual("llms.txt"))) {
    const file = await read(url);
    if (!file) continue;
    const { outline } = await worker.run("convert", { ...file, format: "markdown", generatorRules: false }, PAGE_LIMIT);
    found.push(outline.links);
  }
  return found.flat();
}
