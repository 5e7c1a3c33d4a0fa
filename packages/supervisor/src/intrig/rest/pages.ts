import type { SearchHit, SearchReply } from "@docent/common/api-routes";
import type { ApiClient } from "./client.ts";
import { anySearch, type SearchPage, toHit } from "./shapes.ts";

export interface SearchRequest {
  query: string;
  type?: SearchHit["type"];
  source?: string;
  limit: number;
}

export const PAGE_SIZE = 100;
const MAX_PAGES = 50;

export function readPage(client: ApiClient, request: SearchRequest, page: number): Promise<SearchPage> {
  const { query, type, source, limit } = request;
  const parameters = new URLSearchParams({ query, page: String(page), size: String(limit) });
  if (type) parameters.set("type", type);
  if (source) parameters.set("source", source);
  return client.read(`/api/data/search?${parameters}`, anySearch);
}

/** The best hits of Intrig's daemon. */
export async function firstHits(client: ApiClient, request: SearchRequest): Promise<SearchReply> {
  const { reply } = await readFirstPage(client, request);
  const hits = hitsOf(reply, request);
  // Intrig's total can be far above what paging yields.
  const isLastPage = reply.data.length < request.limit;
  return { data: hits.slice(0, request.limit), total: isLastPage ? hits.length : Math.max(reply.total, hits.length) };
}

/** The hits that `fits` accepts, read page by page until there are `enough` or no more. The others are not kept. */
export async function collectHits(
  client: ApiClient,
  question: Omit<SearchRequest, "limit">,
  fits: (hit: SearchHit) => boolean,
  enough: (hits: SearchHit[]) => boolean,
): Promise<SearchHit[]> {
  const request = { ...question, limit: PAGE_SIZE };
  const first = await readFirstPage(client, request);
  const seen = new Set<string>();
  const kept: SearchHit[] = [];
  for (let index = 0; index < MAX_PAGES; index++) {
    const reply = index === 0 ? first.reply : await readPage(client, request, first.number + index);
    const fresh = hitsOf(reply, request).filter(({ id }) => !seen.has(id));
    for (const { id } of fresh) seen.add(id);
    kept.push(...fresh.filter(fits));
    if (reply.data.length < PAGE_SIZE || fresh.length === 0 || enough(kept)) break;
  }
  return kept;
}

/** Intrig's specification counts pages from 0. Its daemon counts from 1, and gives an empty page 0 with a total. */
async function readFirstPage(
  client: ApiClient,
  request: SearchRequest,
): Promise<{ reply: SearchPage; number: number }> {
  if (!client.unit.link?.countsFromOne) {
    const reply = await readPage(client, request, 0);
    const isBeforeFirst = reply.data.length === 0 && (reply.total > 0 || reply.totalPages !== undefined);
    if (!isBeforeFirst) return { reply, number: 0 };
  }
  const reply = await readPage(client, request, 1);
  if (client.link && reply.data.length > 0) client.link.countsFromOne = true;
  return { reply, number: 1 };
}

function hitsOf(reply: SearchPage, { type }: SearchRequest): SearchHit[] {
  return reply.data.map(toHit).filter((hit) => !type || hit.type === type);
}
