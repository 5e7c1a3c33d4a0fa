import type { SearchHit, SearchReply } from "@docent/common/api-routes";
import type { ApiClient } from "./client.ts";
import { PROBE_ROUTE } from "./http.ts";
import { collectHits, firstHits, PAGE_SIZE, type SearchRequest } from "./pages.ts";
import { closeness, closest, type HttpRequest, parseRequest } from "./requests.ts";
import { emptyIndex } from "./shapes.ts";

const LEADING_METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b[\s:.-]*/i;

export async function searchIntrig(client: ApiClient, request: SearchRequest): Promise<SearchReply> {
  const reply = await searchByWords(client, request);
  const wanted = request.type === "schema" ? undefined : parseRequest(request.query.trim());
  const isBarePath = request.query.trim().startsWith("/");
  if (!wanted || isBarePath || reply.notes) return reply;
  if (reply.data[0]?.method === wanted.method && reply.data[0]?.path === wanted.path) return reply;
  const serving = await endpointsServing(client, wanted, request.source);
  if (serving.length > 0) return { data: serving.slice(0, request.limit), total: serving.length };
  const caveat = reply.data.length > 0 ? " The results only share words with it." : "";
  return { ...reply, notes: [`No known endpoint serves ${request.query.trim().slice(0, 200)}.${caveat}`] };
}

/** The endpoints that a request would reach, from the daemon's whole list. */
export async function endpointsServing(client: ApiClient, wanted: HttpRequest, source?: string): Promise<SearchHit[]> {
  const serves = (hit: SearchHit) => (source ?? hit.source) === hit.source && closeness(wanted, hit) !== undefined;
  return closest(wanted, await collectHits(client, { query: "", type: "rest", source }, serves, () => false));
}

async function searchByWords(client: ApiClient, request: SearchRequest): Promise<SearchReply> {
  const query = request.query.trim();
  const [lead = "", method] = LEADING_METHOD.exec(query) ?? [];
  // Intrig's daemon overlooks a method before a path, and finds nothing for one before anything else.
  const isRoute = /^(\/|$)/.test(query.slice(lead.length)) && request.type !== "schema";
  const direct = await firstHits(client, request);
  const found = method && (isRoute || direct.data.length === 0) ? await searchByMethod(client, request, method) : [];
  if (found.length > 0) return { data: found.slice(0, request.limit), total: found.length };
  if (direct.data.length > 0) return direct;

  const stats = await client.request(PROBE_ROUTE, { mayFail: true });
  const isEmpty = emptyIndex.safeParse(stats.body).success;
  const notes = isEmpty ? ["The daemon's index is empty. Run `intrig sync --all` in the project."] : undefined;
  return { data: [], total: 0, notes };
}

async function searchByMethod(client: ApiClient, request: SearchRequest, typed: string): Promise<SearchHit[]> {
  let query = request.query.trim();
  while (LEADING_METHOD.test(query)) query = query.replace(LEADING_METHOD, "");
  const method = typed.toUpperCase();
  const isPath = query.startsWith("/");
  const hasMethod = (hit: SearchHit) => hit.method === method;
  const isExact = (hit: SearchHit) => hasMethod(hit) && hit.path === query;

  // In "GET repos" or "get /repos" the word is the method. In "get a repository" it is only a hint.
  const isHint = request.type === "schema" || (typed !== method && query !== "" && !isPath);
  if (isHint) {
    const { data } = await firstHits(client, { ...request, query, limit: PAGE_SIZE });
    return withFirst(data, hasMethod);
  }

  const endpoints = { ...request, type: "rest" as const };
  const lacksPath = (hits: SearchHit[]) => isPath && !hits.some(isExact);
  const enough = (hits: SearchHit[]) => hits.length >= request.limit && !lacksPath(hits);
  const hits = await collectHits(client, { ...endpoints, query }, hasMethod, enough);
  if (!lacksPath(hits)) return withFirst(hits, isExact);
  // It does not index URL paths, so its whole list is the last resort.
  const exact = await collectHits(client, { ...endpoints, query: "" }, isExact, (found) => found.length > 0);
  return [...exact, ...hits];
}

function withFirst(hits: SearchHit[], isFirst: (hit: SearchHit) => boolean): SearchHit[] {
  return [...hits.filter(isFirst), ...hits.filter((hit) => !isFirst(hit))];
}
