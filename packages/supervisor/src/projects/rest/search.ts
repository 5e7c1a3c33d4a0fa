import type { SearchHit, SearchReply } from "@docent/common/api-routes";
import type { ApiClient } from "./client.ts";
import { type ApiLink, PROBE_ROUTE } from "./http.ts";
import { anySearch, emptyIndex, toHit } from "./shapes.ts";

export interface SearchRequest {
  query: string;
  type?: SearchHit["type"];
  source?: string;
  limit: number;
}

const LEADING_METHOD = /^(GET|POST|PUT|PATCH|DELETE)(?:\s+|$|(?=\/))/i;
const PAGE_SIZE = 100;
const MAX_PAGES = 50;

export async function searchDaemon(client: ApiClient, request: SearchRequest): Promise<SearchReply> {
  const direct = await fetchPage(client, request, 0);
  if (direct.data.length > 0 || client.link?.token) return direct;

  // Intrig's daemon finds nothing for a query that starts with a method.
  const method = LEADING_METHOD.exec(request.query.trim())?.[1];
  const found = method ? await searchByMethod(client, request, method) : [];
  if (found.length > 0) return { data: found.slice(0, request.limit), total: found.length };

  const isEmpty = emptyIndex.safeParse((await client.request(PROBE_ROUTE)).body).success;
  const notes = isEmpty ? ["The daemon's index is empty. Run `intrig sync --all` in the project."] : undefined;
  return { data: [], total: 0, notes };
}

async function fetchPage(client: ApiClient, request: SearchRequest, index: number): Promise<SearchReply> {
  const { query, type, source, limit } = request;
  let askedFrom = 0;
  const route = ({ firstPage = 0 }: ApiLink) => {
    askedFrom = firstPage;
    const filters = { ...(type && { type }), ...(source && { source }) };
    return `/api/data/search?${new URLSearchParams({ query, ...filters, page: String(firstPage + index), size: String(limit) })}`;
  };
  const { data, total, totalPages, notes } = await client.read(route, anySearch);
  if (client.link && askedFrom === 0 && totalPages !== undefined && data.length === 0) {
    client.link.firstPage = 1;
    return fetchPage(client, request, index);
  }
  const hits = data.map(toHit).filter((hit) => !type || hit.type === type);
  // Intrig's total can be far above what paging yields.
  return { data: hits.slice(0, limit), total: data.length < limit && index === 0 ? hits.length : total, notes };
}

async function searchByMethod(client: ApiClient, request: SearchRequest, typed: string): Promise<SearchHit[]> {
  let query = request.query.trim();
  while (LEADING_METHOD.test(query)) query = query.replace(LEADING_METHOD, "");
  const method = typed.toUpperCase();
  // In "get a repository" the word is only a hint; in "GET repos" or "get /repos" it is the method.
  const strict = request.type !== "schema" && (typed === method || query === "" || query.startsWith("/"));

  const hits: SearchHit[] = [];
  const matching = () => hits.filter((hit) => hit.method === method);
  const wide = { ...request, query, type: strict ? "rest" : request.type, limit: PAGE_SIZE };
  for (let index = 0; index < (strict ? MAX_PAGES : 1) && matching().length < request.limit; index++) {
    const { data } = await fetchPage(client, wide, index);
    hits.push(...data);
    if (data.length < PAGE_SIZE) break;
  }
  const first = matching().sort((a, b) => Number(b.path === query) - Number(a.path === query));
  return strict ? first : [...first, ...hits.filter((hit) => hit.method !== method)];
}
