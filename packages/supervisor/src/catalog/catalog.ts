import { EventEmitter } from "node:events";
import { DocentError } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { errorResult, parseArguments, type Tool, withHandler } from "@docent/common/tools/definition";
import { listedTool } from "@docent/common/tools/listing";
import type { Client, Exchange } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";
import type { Visitor } from "../servers/upstream.ts";
import type { Upstreams } from "../servers/upstreams.ts";
import { didYouMean } from "../suggest.ts";
import type { Host } from "../supervision/host.ts";
import { mayUseTool } from "./access.ts";
import { coerceArguments } from "./coerce.ts";
import { COMPACT_TOOLS, callTool, findTools } from "./compact.ts";
import { buildListing, type Entry, type Listing, ownEntries } from "./listing.ts";
import { mapStrings, redactedFailure, remoteResult } from "./redaction.ts";
import type { ListedTool } from "./repair.ts";

export type ListKind = "tools" | "prompts" | "resources";

interface Events {
  changed: [ListKind];
  called: [{ tool: string; failed: boolean; seconds: number }];
}

/** Answers every listing and every call, whichever way it came in. What is listed can be called, and nothing else. */
export class Catalog extends EventEmitter<Events> {
  listing: Listing;
  readonly #own: Entry[];
  #announced: Record<ListKind, string>;

  constructor(
    private readonly host: Host,
    readonly upstreams: Upstreams,
    apiTools: Tool[],
  ) {
    super();
    this.setMaxListeners(0);
    this.#own = ownEntries(apiTools, upstreams);
    this.listing = buildListing(this.#own, upstreams.list(), host.config.current);
    this.#announced = this.#summaries();
    upstreams.on("change", () => this.#rebuild());
  }

  /** Waits briefly for servers that were never seen, since some clients list only once. */
  async ready(visitor: Visitor): Promise<void> {
    this.host.config.refresh();
    await Promise.all(this.upstreams.list().map((upstream) => upstream.listable(visitor)));
  }

  entriesFor(client: Client): Entry[] {
    return [...this.listing.tools.values()].filter((entry) => mayUseTool(client, entry, this.host.config.current));
  }

  async listTools(exchange: Exchange): Promise<ListedTool[]> {
    const { client } = exchange;
    // A window's own copy of a kept server starts with that window, as it would without Docent.
    for (const upstream of this.upstreams.list())
      if (upstream.spec.keepAlive && !client.caller.remote) upstream.connectionFor(exchange);
    if (!client.compact) await this.ready(exchange);
    const tools = this.entriesFor(client).flatMap(({ tool, own }) => (own || !client.compact ? tool : []));
    return client.compact ? [...tools, ...COMPACT_TOOLS.map(listedTool)] : tools;
  }

  /** Docent's failures come back as results with `isError`. Only a server's own JSON-RPC error rejects. */
  async callTool({ name, arguments: args, _meta }: JsonObject, exchange: Exchange): Promise<JsonObject> {
    const { client } = exchange;
    const startedAt = performance.now();
    let entry: Entry | undefined;
    let result: JsonObject | undefined;
    let isDocents = true;
    try {
      if (typeof name !== "string") throw new DocentError("INVALID_INPUT", 'tools/call needs the "name" of a tool.');
      if (client.compact && COMPACT_TOOLS.some((tool) => tool.name === name))
        return await this.#callCompact(name, args, _meta, exchange);
      entry = this.#find(name, client) ?? (await this.#findOnceReady(name, exchange));
      if (exchange.resent && !entry.repeatable) {
        const text = `Docent's supervisor ended while ${name} was in flight. Its outcome is unknown: it may have taken effect, and it was not repeated. Check before you call again.`;
        throw new DocentError("OUTCOME_UNKNOWN", text);
      }
      result = await entry.call(argumentsFor(entry.tool, args), forwardedMeta(_meta), exchange);
      isDocents = entry.own;
    } catch (error) {
      if (error instanceof RpcError) throw this.redactError(error);
      result = errorResult(error);
    } finally {
      if (entry)
        this.emit("called", {
          tool: entry.tool.name,
          failed: !result || result.isError === true,
          seconds: (performance.now() - startedAt) / 1000,
        });
    }
    if (result.isError === true) result = redactedFailure(result, this.host.secrets.redact);
    return client.caller.remote && isDocents ? remoteResult(this.host, entry?.tool.name, result) : result;
  }

  redactError({ code, message, data }: RpcError): RpcError {
    const { redact } = this.host.secrets;
    return new RpcError(code, redact(message), mapStrings({ data }, redact).data);
  }

  #find(name: string, client: Client): Entry | undefined {
    const entry = this.listing.tools.get(name);
    // Docent's own tools are slow enough to afford a look at the config, which a command may just have edited.
    if (entry?.own) this.host.config.refresh();
    return entry && this.listing.tools.has(name) && mayUseTool(client, entry, this.host.config.current)
      ? entry
      : undefined;
  }

  async #findOnceReady(name: string, exchange: Exchange): Promise<Entry> {
    const { client } = exchange;
    await this.ready(exchange);
    const withheld = client.caller.remote ? undefined : this.listing.withheld.get(name);
    if (withheld) throw new DocentError("TOOL_NOT_FOUND", `The tool ${name} ${withheld}.`);
    // The name may be that of a server that is still starting, or that cannot.
    const { mcpServers } = this.host.config.current;
    const server = this.upstreams.list().find(({ id }) => name.startsWith(mcpServers[id]?.prefix || `${id}__`));
    if (server && !server.isLearnt && !client.caller.remote) await server.start(exchange);
    const entry = this.#find(name, client);
    if (entry) return entry;
    const names = this.entriesFor(client).map(({ tool }) => tool.name);
    throw new DocentError(
      "TOOL_NOT_FOUND",
      `Unknown tool "${name.slice(0, 200)}".${didYouMean(name, names) || " List the tools to see what there is."}`,
    );
  }

  async #callCompact(name: string, args: unknown, _meta: unknown, exchange: Exchange): Promise<JsonObject> {
    const { client, signal, progress } = exchange;
    if (name === callTool.name) {
      const inner = parseArguments(callTool, argumentsFor(listedTool(callTool), args));
      return this.callTool({ ...inner, _meta }, exchange);
    }
    await this.ready(exchange);
    const others = this.entriesFor(client).filter(({ own }) => !own);
    const tool = withHandler(findTools, async (parsed) =>
      (await import("./tool-search.ts")).searchTools(others, parsed),
    );
    return tool.call(argumentsFor(listedTool(findTools), args), { caller: client.caller, signal, progress });
  }

  #rebuild(): void {
    this.listing = buildListing(this.#own, this.upstreams.list(), this.host.config.current);
    const before = this.#announced;
    this.#announced = this.#summaries();
    for (const kind of ["tools", "prompts", "resources"] as const)
      if (before[kind] !== this.#announced[kind]) this.emit("changed", kind);
  }

  #summaries(): Record<ListKind, string> {
    const { http } = this.host.config.current;
    return {
      tools: JSON.stringify([[...this.listing.tools.values()].map(({ tool }) => tool), http?.tools]),
      prompts: JSON.stringify([[...this.listing.prompts].map(([name, { prompt }]) => [name, prompt]), http?.prompts]),
      resources: JSON.stringify([
        this.upstreams.list().flatMap(({ offer }) => [...offer.resources, ...offer.resourceTemplates]),
        http?.resources,
      ]),
    };
  }
}

function argumentsFor({ name, inputSchema }: ListedTool, args: unknown): JsonObject {
  const coerced = coerceArguments(args ?? {}, inputSchema, inputSchema);
  if (isObject(coerced)) return coerced;
  throw new DocentError("INVALID_INPUT", `The arguments of ${name} must be a JSON object.`);
}

/** A progress token is the client's own; the server gets one of Docent's. */
export function forwardedMeta(meta: unknown): JsonObject | undefined {
  if (!isObject(meta)) return undefined;
  const { progressToken: _, ...rest } = meta;
  return Object.keys(rest).length > 0 ? rest : undefined;
}
