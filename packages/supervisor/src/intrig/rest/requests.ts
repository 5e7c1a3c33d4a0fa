import type { SearchHit } from "@docent/common/api-routes";
import { fitOf, isVersion, pathKey, segmentsOf, withoutOrigin } from "@docent/common/url-paths";

// Intrig indexes no URL paths, so its hits are matched to a request here.

/** `METHOD /path`, or a path or URL with real values. */
export interface HttpRequest {
  method?: string;
  path: string;
}

export function parseRequest(text: string): HttpRequest | undefined {
  const [, method, address] = /^(?:([a-z]+)\s+)?((?:\/|https?:\/\/)\S*)$/i.exec(text) ?? [];
  return address === undefined ? undefined : { method: method?.toUpperCase(), path: withoutOrigin(address) };
}

/** Higher for an endpoint that serves the request more exactly, and undefined for one that does not serve it. */
export function closeness({ method, path }: HttpRequest, hit: SearchHit): number | undefined {
  if (hit.path === undefined || (method ?? hit.method) !== hit.method) return undefined;
  const template = segmentsOf(pathKey(hit.path));
  const given = segmentsOf(pathKey(path));
  const base = given.length - template.length;
  if (base < 0 || !given.slice(0, base).every(isVersion)) return undefined;
  return fitOf(template, given.slice(base));
}

/** The hits that serve the request most exactly. */
export function closest(request: HttpRequest, hits: SearchHit[]): SearchHit[] {
  const best = Math.max(...hits.map((hit) => closeness(request, hit) ?? -1));
  return hits.filter((hit) => closeness(request, hit) === best);
}
