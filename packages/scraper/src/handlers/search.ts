import { join } from "node:path";
import { DocentError } from "@docent/common/errors";
import type { EmbeddingsConfig } from "@docent/common/settings/embeddings";
import type { ToolReply } from "@docent/common/tools/definition";
import { estimateTokens } from "@docent/retrieval/tokens";
import type { z } from "zod";
import { FILES } from "../store/layout.ts";
import { type Scrape, type ScrapeStore, scrapesNamed } from "../store/scrapes.ts";
import type { searchScrapedDocs } from "../tools.ts";
import type { TaskWorker } from "../workers/pool.ts";

const DEFAULT_LIMIT = 5;
const MAX_LIMIT = 50;
const MAX_QUERY_LENGTH = 1000;
const MAX_SITES_NAMED = 30;
/** A call that asks for more results than the default gets twice this. */
const REPLY_TOKENS = 1900;

type Arguments = z.output<typeof searchScrapedDocs.input>;
type SearchReply = ToolReply<z.output<typeof searchScrapedDocs.output>>;

export interface SearchParts {
  store: ScrapeStore;
  worker: TaskWorker;
  indexFile: string;
  embeddings: EmbeddingsConfig;
  /** The URLs that are being scraped now. */
  running: string[];
}

export async function answerSearch(args: Arguments, parts: SearchParts): Promise<SearchReply> {
  const query = args.query.trim();
  if (query === "")
    throw new DocentError("INVALID_INPUT", '"query" is empty.', { fix: "Give some words, or the URL of a page." });
  const scrapes = chosenScrapes(args, parts);
  const isUrl = /^https?:\/\/\S+$/.test(query);
  const reply = isUrl
    ? await pageReply(query, args.offset ?? 0, scrapes, parts)
    : await searchReply(query, args, scrapes, parts);
  reply.notes?.push(...leftOutNotes(parts.store));
  return reply;
}

function leftOutNotes({ newer, damaged }: ScrapeStore): string[] {
  const notes: string[] = [];
  if (newer.length > 0)
    notes.push("Some sites were saved by a newer Docent and are left out. Upgrade Docent to use them.");
  const sites = [...new Set(damaged.map(({ site }) => site))].slice(0, MAX_SITES_NAMED);
  if (sites.length > 0) notes.push(`The scrape of ${sites.join(", ")} is damaged and left out. Scrape it again.`);
  return notes;
}

const foldersOf = (scrapes: Scrape[]) => scrapes.map(({ folder }) => join(folder, FILES.partials));

function chosenScrapes(args: Arguments, parts: SearchParts): Scrape[] {
  const { site, version } = args;
  const all = parts.store.refresh();
  let named = site?.trim() ? scrapesNamed(all, site) : all;
  if (site && named.length === 0) {
    named = all.filter((scrape) => scrape.site.split(/[._+-]+/).includes(site.toLowerCase()));
  }
  const chosen = named.filter(({ job }) => !version?.trim() || job.request.version === version.trim());
  if (chosen.length === 0) throw siteNotFound(args, parts);
  return chosen;
}

function siteNotFound({ site, version }: Arguments, { store, running }: SearchParts): DocentError {
  const { scrapes } = store;
  const sentences = leftOutNotes(store);
  if (scrapes.length > 0) {
    const wanted = [site && `site "${site.slice(0, 200)}"`, version && `version "${version.slice(0, 100)}"`];
    const names = scrapes.slice(0, MAX_SITES_NAMED).map((scrape) => `${scrape.site} (${scrape.job.request.version})`);
    const ending = scrapes.length > names.length ? ", …" : ".";
    sentences.unshift(`There is no ${wanted.filter(Boolean).join(" in ")}. Sites: ${names.join(", ")}${ending}`);
  }
  const cause = sentences.join(" ") || "No site has been scraped yet.";
  const fix = running.length > 0 ? `Still being scraped: ${running.join(", ")}.` : "Add one with scrape_documentation.";
  return new DocentError("SITE_NOT_FOUND", cause, { fix });
}

async function pageReply(url: string, part: number, scrapes: Scrape[], { worker }: SearchParts): Promise<SearchReply> {
  const page = await worker.run("readPage", { folders: foldersOf(scrapes), url, part });
  if (!page) {
    const problem = `${url.slice(0, 300)} is not among the scraped pages.`;
    throw new DocentError("RESOURCE_NOT_FOUND", problem, {
      fix: "Search with words, or scrape its site with a higher maxPages.",
    });
  }
  const { title, content, parts } = page;
  if (content === undefined) {
    throw new DocentError(
      "INVALID_INPUT",
      `"offset" counts this page's parts, and goes from 0 to ${Math.max(0, parts - 1)}.`,
    );
  }
  const nextOffset = part + 1 < parts ? part + 1 : undefined;
  const place = `Part ${part + 1} of ${parts}.`;
  const note = nextOffset ? `${place} For the next, pass offset ${nextOffset}.` : place;
  return {
    text: `${title}\n${page.url}\n\n${content}`,
    data: { results: [{ url: page.url, title, heading: title, content }], ...(nextOffset && { nextOffset }) },
    notes: parts === 1 ? [] : [note],
  };
}

async function searchReply(
  words: string,
  args: Arguments,
  scrapes: Scrape[],
  parts: SearchParts,
): Promise<SearchReply> {
  const { offset = 0, limit: asked = DEFAULT_LIMIT } = args;
  const limit = Math.min(asked, MAX_LIMIT);
  const { worker, indexFile, embeddings } = parts;
  const query = words.slice(0, MAX_QUERY_LENGTH);
  const request = { indexFile, embeddings, folders: foldersOf(scrapes), query, count: offset + limit + 1 };
  const { sections, notes } = await worker.run("search", request);

  const results: SearchReply["data"]["results"] = [];
  let budget = limit > DEFAULT_LIMIT ? 2 * REPLY_TOKENS : REPLY_TOKENS;
  for (const { url, title, heading, content } of sections.slice(offset, offset + limit)) {
    const result = { url, title: title.slice(0, 200), heading, content };
    budget -= estimateTokens(JSON.stringify(result));
    if (budget < 0 && results.length > 0) break;
    results.push(result);
  }
  const nextOffset = sections.length > offset + results.length ? offset + results.length : undefined;
  if (nextOffset) notes.push(`For more, pass offset ${nextOffset}.`);
  const shown = results.map(({ url, title, heading, content }) => {
    return `## ${heading === title ? title : `${title} › ${heading}`}\n${url}\n\n${content}`;
  });
  const text = shown.join("\n\n") || `No ${offset > 0 ? "more sections match" : "section matches"}. Try other words.`;
  return { text, data: { results, ...(nextOffset && { nextOffset }) }, notes };
}
