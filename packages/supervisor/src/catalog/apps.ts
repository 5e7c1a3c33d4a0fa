import { isObject, type JsonObject } from "@docent/common/json";
import type { Client } from "../calls/client.ts";
import type { CatalogTool } from "./listing.ts";

const APPS = "io.modelcontextprotocol/ui";

/** Whether MCP Apps lets the model, or a server's own page, use a tool. By default both may. */
export function isVisibleTo(user: "model" | "app", { _meta }: JsonObject): boolean {
  const visibility = isObject(_meta) && isObject(_meta.ui) ? _meta.ui.visibility : undefined;
  return !Array.isArray(visibility) || visibility.includes(user);
}

export function showsApps({ declared }: Client): boolean {
  return isObject(declared?.extensions) && APPS in declared.extensions;
}

/** A server's page calls its tools by their own names. Where two servers with pages have the name, neither is guessed. */
export function appTool(name: string, usable: CatalogTool[]): CatalogTool | undefined {
  const hasPage = ({ listed: { _meta } }: CatalogTool) => isObject(_meta) && (_meta.ui ?? _meta["ui/resourceUri"]);
  const withPages = new Set(usable.filter(hasPage).map(({ server }) => server));
  const found = usable.filter(
    ({ origin, server, listed }) => origin?.name === name && withPages.has(server) && isVisibleTo("app", listed),
  );
  return found.length === 1 ? found[0] : undefined;
}
