import { query } from "@docent/code-index/tools";
import { CALLER_KEY } from "@docent/common/daemon/report";
import { DocentError } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { parseArguments, type Tool, type ToolDefinition } from "@docent/common/tools/definition";
import { listedTool } from "@docent/common/tools/listing";
import { compileDocumentation, scrapeDocumentation, searchScrapedDocs } from "@docent/scraper/tools";
import type { Exchange } from "../calls/client.ts";
import type { Config } from "../config/schema.ts";
import { CODE_ID, SCRAPER_ID } from "../servers/specs.ts";
import type { Upstream } from "../servers/upstream.ts";
import type { Upstreams } from "../servers/upstreams.ts";
import { COMPACT_TOOLS } from "./compact.ts";
import { globMatcher, listedName } from "./names.ts";
import { type ListedTool, repairTool } from "./repair.ts";

export const OWN_SERVER = "docent";

export const DAEMON_TOOLS: [string, ToolDefinition][] = [
  [SCRAPER_ID, scrapeDocumentation],
  [SCRAPER_ID, compileDocumentation],
  [SCRAPER_ID, searchScrapedDocs],
  [CODE_ID, query],
];

export interface Entry {
  tool: ListedTool;
  server: string;
  own: boolean;
  readOnly: boolean;
  /** Running it twice does no harm. */
  repeatable: boolean;
  call(args: JsonObject, meta: JsonObject | undefined, exchange: Exchange): Promise<JsonObject>;
}

export interface Listing {
  tools: Map<string, Entry>;
  /** Why a name that a server offers is not listed. */
  withheld: Map<string, string>;
  prompts: Map<string, { prompt: JsonObject & { name: string }; upstream: Upstream }>;
  /** Tools that had to be repaired or withheld. */
  faults: { server: string; tool: string; fault: string; withheld: boolean }[];
}

function entry(tool: ListedTool, server: string, own: boolean, call: Entry["call"]): Entry {
  const hints = isObject(tool.annotations) ? tool.annotations : {};
  const readOnly = hints.readOnlyHint === true;
  return { tool, server, own, readOnly, repeatable: readOnly || hints.idempotentHint === true, call };
}

/** Runs one of a built-in daemon's tools or actions. Bad arguments are refused without starting it. */
export function callDaemon(
  upstreams: Upstreams,
  id: string,
  definition: ToolDefinition,
  args: unknown,
  exchange: Exchange,
) {
  parseArguments(definition, args);
  const upstream = upstreams.get(id);
  if (!upstream) throw new DocentError("DAEMON_UNAVAILABLE", `${id} is not available.`);
  const params = { name: definition.name, arguments: args, _meta: { [CALLER_KEY]: exchange.client.caller } };
  return upstream.forward("tools/call", params, exchange, true);
}

export function ownEntries(apiTools: Tool[], upstreams: Upstreams): Entry[] {
  // Models often send null for an argument that they mean to leave out.
  const given = (args: JsonObject) => Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
  return [
    ...apiTools.map(({ definition, call }) =>
      entry(listedTool(definition), OWN_SERVER, true, (args, _, { client, signal, progress }) =>
        call(given(args), { caller: client.caller, signal, progress }),
      ),
    ),
    ...DAEMON_TOOLS.map(([id, definition]) =>
      entry(listedTool(definition), OWN_SERVER, true, (args, _, exchange) =>
        callDaemon(upstreams, id, definition, given(args), exchange),
      ),
    ),
  ];
}

/** Everything that is listed, from what the servers last offered. */
export function buildListing(own: Entry[], upstreams: Upstream[], config: Config): Listing {
  const listing: Listing = { tools: new Map(), withheld: new Map(), prompts: new Map(), faults: [] };
  const isDisabled = globMatcher(config.disabledTools);
  // A disabled tool keeps its name, so that no other tool's changes when it is switched on.
  const taken = new Set(COMPACT_TOOLS.map(({ name }) => name));
  const add = (name: string, offeredAs: string, found: Entry | string) => {
    taken.add(name);
    if (isDisabled(name) || isDisabled(offeredAs))
      listing.withheld.set(name, 'is disabled by "disabledTools" in the config');
    else if (typeof found === "string") listing.withheld.set(name, found);
    else listing.tools.set(name, found);
  };
  for (const each of own) add(each.tool.name, each.tool.name, each);

  for (const upstream of upstreams.filter(({ spec }) => !spec.builtIn)) {
    const { id, offer } = upstream;
    const prefix = config.mcpServers[id]?.prefix ?? `${id}__`;
    for (const offered of new Map(offer.tools.map((tool) => [tool.name, tool])).values()) {
      const name = listedName(id, prefix, offered.name, (candidate) => taken.has(candidate));
      const { tool, faults } = repairTool(offered);
      listing.faults.push(...faults.map((fault) => ({ server: id, tool: offered.name, fault, withheld: !tool })));
      if (!tool) {
        add(name, prefix + offered.name, faults.join("; "));
        continue;
      }
      const found: Entry = entry({ ...tool, name }, id, false, (args, _meta, exchange) =>
        upstream.forward(
          "tools/call",
          { name: offered.name, arguments: args, ...(_meta && { _meta }) },
          exchange,
          found.repeatable,
        ),
      );
      add(name, prefix + offered.name, found);
    }
    for (const prompt of offer.prompts) {
      listing.prompts.set(
        listedName(id, prefix, prompt.name, (candidate) => listing.prompts.has(candidate)),
        { prompt, upstream },
      );
    }
  }
  return listing;
}
