const ENDPOINT =
  /^(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY) +((?:\/|https?:\/\/|\{\?)\S*)|(https?:\/\/\S+|\/[^\s.]*))$/i;

/** Reads `POST /orders/{id}`, a URL, or a path that names no file. */
export function endpointIn(text: string): { method?: string; path: string } | undefined {
  const [, method, path, bare] = ENDPOINT.exec(text.trim().replace(/[`"']/g, "")) ?? [];
  if (bare) return { path: bare };
  return method && path ? { method: method.toUpperCase(), path } : undefined;
}
