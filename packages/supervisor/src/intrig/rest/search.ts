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

const LEADING_METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b[\s:.-]*/i;
const PAGE_SIZE = 100;
const MAX_PAGES = 50;

export function searchBuiltIn(client: ApiClient, request: SearchRequest): Promise<SearchReply> {
  return client.read(routeOf(request, 0), anySearch);
}

export async function searchIntrig(client: ApiClient, request: SearchRequest): Promise<SearchReply> {
  const query = request.query.trim();
  const [lead = "", method] = LEADING_METHOD.exec(query) ?? [];
  // Intrig's daemon overlooks a method before a path, and finds nothing for one before anything else.
  const isRoute = method !== undefined && /^(\/|$)/.test(query.slice(lead.length)) && request.type !== "schema";
  const direct = await fetchPage(client, request, 0);
  const found = method && (isRoute || direct.data.length === 0) ? await searchByMethod(client, request, method) : [];
  if (found.length > 0) return { data: found.slice(0, request.limit), total: found.length };
  if (direct.data.length > 0) return direct;

  const isEmpty = emptyIndex.safeParse((await client.request(PROBE_ROUTE)).body).success;
  const notes = isEmpty ? ["The daemon's index is empty. Run `intrig sync --all` in the project."] : undefined;
  return { data: [], total: 0, notes };
}

/** Pages through a query's hits until there are `enough`, or no more. */
export async function collectHits(
  client: ApiClient,
  request: Omit<SearchRequest, "limit">,
  enough: (hits: SearchHit[]) => boolean,
): Promise<SearchHit[]> {
  const hits = new Map<string, SearchHit>();
  for (let index = 0; index < MAX_PAGES; index++) {
    const { data } = await fetchPage(client, { ...request, limit: PAGE_SIZE }, index);
    const before = hits.size;
    for (const hit of data) hits.set(hit.id, hit);
    if (data.length < PAGE_SIZE || hits.size === before || enough([...hits.values()])) break;
  }
  return [...hits.values()];
}

function routeOf({ query, type, source, limit }: SearchRequest, page: number): string {
  const filters = { ...(type && { type }), ...(source && { source }) };
  return `/api/data/search?${new URLSearchParams({ query, ...filters, page: String(page), size: String(limit) })}`;
}

async function fetchPage(client: ApiClient, request: SearchRequest, index: number): Promise<SearchReply> {
  let page = index;
  const route = ({ firstPage = 0 }: ApiLink) => {
    page = firstPage + index;
    return routeOf(request, page);
  };
  let reply = await client.read(route, anySearch);
  if (page === 0 && reply.data.length === 0 && (reply.total > 0 || reply.totalPages !== undefined)) {
    reply = await client.read(routeOf(request, 1), anySearch);
    if (client.link && reply.data.length > 0) client.link.firstPage = 1;
  }
  const { type, limit } = request;
  const hits = reply.data.map(toHit).filter((hit) => !type || hit.type === type);
  // Intrig's total can be far above what paging yields.
  const total = reply.data.length < limit ? hits.length : Math.max(reply.total, hits.length);
  return { data: hits.slice(0, limit), total };
}

async function searchByMethod(client: ApiClient, request: SearchRequest, typed: string): Promise<SearchHit[]> {
  let query = request.query.trim();
  while (LEADING_METHOD.test(query)) query = query.replace(LEADING_METHOD, "");
  const method = typed.toUpperCase();
  const isPath = query.startsWith("/");
  // In "get a repository" the word is only a hint; in "GET repos" or "get /repos" it is the method.
  const strict = request.type !== "schema" && (typed === method || query === "" || isPath);

  const matching = (hits: SearchHit[]) => hits.filter((hit) => hit.method === method);
  const isExact = (hit: SearchHit) => hit.path === query;
  const enough = (hits: SearchHit[]) =>
    !strict || (matching(hits).length >= request.limit && (!isPath || matching(hits).some(isExact)));
  const hits = await collectHits(client, { ...request, query, type: strict ? "rest" : request.type }, enough);
  if (strict && isPath && !matching(hits).some(isExact)) {
    // It does not index URL paths, so its whole list is the last resort.
    const all = await collectHits(client, { ...request, query: "", type: "rest" }, (seen) =>
      matching(seen).some(isExact),
    );
    hits.push(...all.filter(isExact));
  }
  const first = matching(hits).sort((a, b) => Number(isExact(b)) - Number(isExact(a)));
  return strict ? first : [...first, ...hits.filter((hit) => hit.method !== method)];
}
