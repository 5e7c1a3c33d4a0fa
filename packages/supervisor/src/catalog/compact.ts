import { messageOf } from "@docent/common/errors";
import { defineTool, parseArguments, toResult } from "@docent/common/tools/definition";
import { scraperActions } from "@docent/scraper/tools";
import * as z from "zod";
import { toolContextOf } from "../calls/client.ts";
import { embeddingsInForce } from "../config/in-force.ts";
import type { Engines } from "../engines/engines.ts";
import type { Host } from "../supervision/host.ts";
import { isVisibleTo } from "./apps.ts";
import type { Catalog } from "./catalog.ts";
import { type CatalogTool, ownTool } from "./listing.ts";
import type { Ranker } from "./tool-search.ts";

export const findTools = defineTool({
  name: "find_tools",
  description: "Search the tools of the user's other MCP servers. Returns their schemas, for call_tool.",
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: z.object({
    query: z.string().max(2000).default("").describe("The task in words, or a server's or tool's name"),
    limit: z.int().min(1).default(5),
  }),
  output: z.object({
    tools: z.array(
      z.object({
        name: z.string(),
        description: z.string().optional(),
        inputSchema: z.unknown(),
        annotations: z.unknown().optional(),
      }),
    ),
    total: z.number(),
  }),
});

const callTool = defineTool({
  name: "call_tool",
  description: "Call a tool that find_tools returned.",
  annotations: { readOnlyHint: false },
  input: z.object({ name: z.string(), arguments: z.looseObject({}).optional() }),
  output: z.looseObject({}),
});

export const COMPACT_TOOLS = [findTools, callTool];

/** The two tools through which a `--compact` client reaches the user's servers. */
export function compactTools(catalog: Catalog, { config, log }: Host, engines: Engines): CatalogTool[] {
  const find = ownTool(findTools, async (args, _meta, exchange) => {
    const request = parseArguments(findTools, args);
    await catalog.ready(exchange);
    const others = catalog.toolsFor(exchange.client).filter(({ own, listed }) => !own && isVisibleTo("model", listed));
    // The embedder lives in a daemon, since the supervisor does no heavy work.
    const rank: Ranker = (asked) =>
      engines.ask(scraperActions.rank, asked, toolContextOf(exchange)).then(
        ({ data }) => (data.byMeaning ? data.order : undefined),
        (error) => void log.warn(`find_tools goes by words alone: ${messageOf(error)}`),
      );
    const { searchTools } = await import("./tool-search.ts");
    const hasEmbedder = embeddingsInForce(config).provider !== "none";
    return toResult(
      await searchTools(others, request, catalog.serversLine(exchange.client), hasEmbedder ? rank : undefined),
    );
  });
  const call = ownTool(callTool, (args, _meta, exchange) =>
    catalog.callTool({ ...parseArguments(callTool, args), _meta }, exchange),
  );
  // The tool that `call_tool` names decides whether a call may be repeated.
  return [find, call].map((tool) => ({ ...tool, compactOnly: true, repeatable: true }));
}
