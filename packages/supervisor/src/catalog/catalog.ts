import { EventEmitter } from "node:events";
import { DocentError } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { ENGINES } from "../answers/engine-list.ts";
import type { Client, Exchange, Requester } from "../calls/client.ts";
import { unknownOutcome } from "../calls/failures.ts";
import type { Engines } from "../engines/engines.ts";
import type { UserServers } from "../servers/user-servers.ts";
import { didYouMean } from "../suggest.ts";
import type { Host } from "../supervision/host.ts";
import { mayReachServer, mayUseTool } from "./access.ts";
import { coerceArguments } from "./coerce.ts";
import { compactTools } from "./compact.ts";
import {
  buildListing,
  type CatalogTool,
  engineTool,
  LIST_KINDS,
  type Listing,
  type ListKind,
  prefixOf,
} from "./listing.ts";
import { publicError, publicResult } from "./redaction.ts";
import type { ListedTool } from "./repair.ts";

export interface FinishedCall {
  tool: string;
  failed: boolean;
  seconds: number;
}

interface Events {
  changed: [ListKind];
  called: [FinishedCall];
}

/** Answers every listing and every call, whichever way it came in. What is listed can be called, and nothing else. */
export class Catalog extends EventEmitter<Events> {
  listing: Listing;
  readonly #own: CatalogTool[];
  /** Each list as JSON, as clients last heard of it. */
  readonly #announced = new Map<ListKind, string>();

  constructor(
    private readonly host: Host,
    private readonly engines: Engines,
    private readonly servers: UserServers,
  ) {
    super();
    this.setMaxListeners(0);
    const engineTools = ENGINES.flatMap(({ tools }) => tools.map((definition) => engineTool(engines, definition)));
    this.#own = [...engineTools, ...compactTools(this)];
    this.listing = this.#build();
    for (const kind of LIST_KINDS) this.#announceIfChanged(kind);
    engines.on("contentsChanged", () => this.#announceIfChanged("resources"));
    servers.on("change", () => {
      this.listing = this.#build();
      for (const kind of LIST_KINDS) this.#announceIfChanged(kind);
    });
  }

  /** Waits briefly for servers that were never seen, since some clients list only once. */
  async ready(requester: Requester, kind: ListKind = "tools"): Promise<void> {
    this.host.config.refresh();
    await this.servers.locate(requester);
    const config = this.host.config.current;
    const reachable = this.servers
      .visibleTo(requester.client)
      .filter(({ id }) => mayReachServer(requester.client, kind, prefixOf(id, config), config));
    await Promise.all(reachable.map((server) => server.listable(requester)));
  }

  toolsFor(client: Client): CatalogTool[] {
    return [...this.listing.tools.values()].filter((tool) => mayUseTool(client, tool, this.host.config.current));
  }

  async listTools(exchange: Exchange): Promise<ListedTool[]> {
    const { client } = exchange;
    if (!client.compact) await this.ready(exchange);
    const shown = this.toolsFor(client).filter(({ own }) => own || !client.compact);
    return shown.map(({ listed }) => listed);
  }

  /** Rejects with a `DocentError`, or with an `RpcError` that a server sent. Either is fit for the caller to see. */
  async callTool({ name, arguments: args, _meta }: JsonObject, exchange: Exchange): Promise<JsonObject> {
    try {
      if (typeof name !== "string") throw new DocentError("INVALID_INPUT", 'tools/call needs the "name" of a tool.');
      const locating = this.servers.locate(exchange);
      if (locating) await locating;
      const tool = this.#find(name, exchange.client) ?? (await this.#findOnceReady(name, exchange));
      return await this.#run(tool, args, _meta, exchange);
    } catch (error) {
      throw publicError(this.host, exchange.client.caller, error);
    }
  }

  /** Runs `<engine>/<action>` for a command. It may also name a tool, which `disabledTools` hides only from agents. */
  callAction(path: string, args: unknown, exchange: Exchange): Promise<JsonObject> {
    this.host.config.refresh();
    for (const { name, actions, tools } of ENGINES) {
      const definition = [...actions, ...tools].find((each) => path === `${name}/${each.name}`);
      if (definition) return this.#run(engineTool(this.engines, definition), args, undefined, exchange);
    }
    throw new DocentError("RESOURCE_NOT_FOUND", `There is no action ${path}.`);
  }

  async #run(tool: CatalogTool, sent: unknown, meta: unknown, exchange: Exchange): Promise<JsonObject> {
    const { name, inputSchema } = tool.listed;
    const startedAt = performance.now();
    let failed = true;
    try {
      if (exchange.resent && !tool.repeatable)
        throw unknownOutcome(`Docent's supervisor ended while ${name} was in flight`);
      const args = coerceArguments(sent ?? {}, inputSchema, inputSchema);
      if (!isObject(args)) throw new DocentError("INVALID_INPUT", `The arguments of ${name} must be a JSON object.`);
      const result = await tool.call(args, forwardedMeta(meta), exchange);
      failed = result.isError === true;
      return publicResult(this.host, exchange.client.caller, tool, result);
    } finally {
      this.emit("called", { tool: name, failed, seconds: (performance.now() - startedAt) / 1000 });
    }
  }

  #find(name: string, client: Client): CatalogTool | undefined {
    // Docent's own tools are slow enough to afford a look at the config, which a command may just have edited.
    if (this.listing.tools.get(name)?.own) this.host.config.refresh();
    const tool = this.listing.tools.get(name);
    return tool && mayUseTool(client, tool, this.host.config.current) ? tool : undefined;
  }

  async #findOnceReady(name: string, exchange: Exchange): Promise<CatalogTool> {
    const { client } = exchange;
    await this.ready(exchange);
    if (!client.caller.remote) {
      const withheld = this.listing.withheld.get(name);
      if (withheld) throw new DocentError("TOOL_NOT_FOUND", `The tool ${name} ${withheld}.`);
      // The name may be that of a server that is still starting, or that cannot.
      const server = this.servers
        .visibleTo(client)
        .find(({ id }) => name.startsWith(prefixOf(id, this.host.config.current) || `${id}__`));
      if (server && !server.isLearnt) await server.start(exchange);
    }
    const tool = this.#find(name, client);
    if (tool) return tool;
    const names = this.toolsFor(client).map(({ listed }) => listed.name);
    const fix = didYouMean(name, names).trim() || "List the tools to see what there is.";
    throw new DocentError("TOOL_NOT_FOUND", `Unknown tool "${name.slice(0, 200)}".`, { fix });
  }

  #build(): Listing {
    return buildListing(this.#own, this.servers.list(), this.host.config.current);
  }

  #announceIfChanged(kind: ListKind): void {
    const { http, mcpServers } = this.host.config.current;
    const audiences = Object.values(mcpServers).flatMap(({ visibleTo }) => (visibleTo ? [visibleTo] : []));
    const now = JSON.stringify([this.#itemsOf(kind), http?.[kind], audiences]);
    if (now === this.#announced.get(kind)) return;
    this.#announced.set(kind, now);
    this.emit("changed", kind);
  }

  #itemsOf(kind: ListKind): unknown[] {
    if (kind === "tools") return [...this.listing.tools.values()].map(({ listed }) => listed);
    if (kind === "prompts") return [...this.listing.prompts].map(([name, { prompt }]) => [name, prompt]);
    const offered = this.servers.list().flatMap(({ offer }) => [...offer.resources, ...offer.resourceTemplates]);
    return [...this.engines.resources.flatMap((each) => each.list()), ...offered];
  }
}

/** A progress token is the client's own; the server gets one of Docent's. */
export function forwardedMeta(meta: unknown): JsonObject | undefined {
  if (!isObject(meta)) return undefined;
  const { progressToken: _, ...rest } = meta;
  return Object.keys(rest).length > 0 ? rest : undefined;
}
