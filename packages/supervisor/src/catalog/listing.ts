import { isObject, type JsonObject } from "@docent/common/json";
import { isRepeatable, type ToolDefinition } from "@docent/common/tools/definition";
import { listedTool } from "@docent/common/tools/listing";
import { type Exchange, toolContextOf } from "../calls/client.ts";
import type { Config } from "../config/schema.ts";
import type { Engines } from "../engines/engines.ts";
import { globMatcher } from "../globs.ts";
import type { UserServer } from "../servers/user-server.ts";
import { listedName } from "./names.ts";
import { type ListedTool, repairTool } from "./repair.ts";

export const LIST_KINDS = ["tools", "prompts", "resources"] as const;
export type ListKind = (typeof LIST_KINDS)[number];

/** A tool as clients see it, and the way to call it. */
export interface CatalogTool {
  listed: ListedTool;
  server: string;
  /** It is Docent's, and not that of a user's server. */
  own: boolean;
  /** The user's server that offers it, and its name there. */
  origin?: { server: UserServer; name: string };
  /** Only a bridge that was started with `--compact` has it. */
  compactOnly?: boolean;
  readOnly: boolean;
  /** Running it twice does no harm. */
  repeatable: boolean;
  call(args: JsonObject, meta: JsonObject | undefined, exchange: Exchange): Promise<JsonObject>;
}

export interface Listing {
  tools: Map<string, CatalogTool>;
  /** Why a name that a server offers is not listed. */
  withheld: Map<string, string>;
  prompts: Map<string, { prompt: JsonObject & { name: string }; server: UserServer }>;
  /** Tools that had to be repaired or withheld. */
  faults: { server: string; tool: string; fault: string; withheld: boolean }[];
}

function traitsOf({ annotations }: ListedTool): Pick<CatalogTool, "readOnly" | "repeatable"> {
  return {
    readOnly: isObject(annotations) && annotations.readOnlyHint === true,
    repeatable: isRepeatable(annotations),
  };
}

export function ownTool(definition: ToolDefinition, call: CatalogTool["call"]): CatalogTool {
  const listed = listedTool(definition);
  return { listed, server: "docent", own: true, ...traitsOf(listed), call };
}

export function engineTool(engines: Engines, definition: ToolDefinition): CatalogTool {
  return ownTool(definition, (args, _meta, exchange) => {
    // Models often send null for an argument that they mean to leave out.
    const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
    return engines.call(definition, given, toolContextOf(exchange));
  });
}

/** `offered` has the name that the server knows, and `name` is the one that is listed. */
function serverTool(server: UserServer, offered: ListedTool, name: string): CatalogTool {
  const traits = traitsOf(offered);
  const call: CatalogTool["call"] = (args, _meta, exchange) =>
    server.forward("tools/call", { name: offered.name, arguments: args, _meta }, exchange, traits.repeatable);
  return {
    listed: { ...offered, name },
    server: server.id,
    own: false,
    origin: { server, name: offered.name },
    ...traits,
    call,
  };
}

export function prefixOf(server: string, { mcpServers }: Config): string {
  return mcpServers[server]?.prefix ?? `${server}__`;
}

/** Everything that is listed, from what the servers last offered. */
export function buildListing(own: CatalogTool[], servers: UserServer[], config: Config): Listing {
  const listing: Listing = { tools: new Map(), withheld: new Map(), prompts: new Map(), faults: [] };
  const isDisabled = globMatcher(config.disabledTools);
  // A disabled tool keeps its name, so that no other tool's changes when it is switched on.
  const taken = new Set<string>();
  const add = (name: string, offeredAs: string, found: CatalogTool | string) => {
    taken.add(name);
    if (isDisabled(name) || isDisabled(offeredAs))
      listing.withheld.set(name, 'is disabled by "disabledTools" in the config');
    else if (typeof found === "string") listing.withheld.set(name, found);
    else listing.tools.set(name, found);
  };
  for (const each of own) add(each.listed.name, each.listed.name, each);

  for (const server of servers) {
    const { id, offer } = server;
    const prefix = prefixOf(id, config);
    for (const offered of new Map(offer.tools.map((tool) => [tool.name, tool])).values()) {
      const name = listedName(id, prefix, offered.name, (candidate) => taken.has(candidate));
      const { tool, faults } = repairTool(offered);
      listing.faults.push(...faults.map((fault) => ({ server: id, tool: offered.name, fault, withheld: !tool })));
      add(name, prefix + offered.name, tool ? serverTool(server, tool, name) : faults.join("; "));
    }
    for (const prompt of offer.prompts) {
      const name = listedName(id, prefix, prompt.name, (candidate) => listing.prompts.has(candidate));
      listing.prompts.set(name, { prompt, server });
    }
  }
  return listing;
}
