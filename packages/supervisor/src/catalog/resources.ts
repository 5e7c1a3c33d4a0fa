import { isObject, type JsonObject, tryParseJson } from "@docent/common/json";
import { INVALID_PARAMS } from "@docent/common/wire/messages";
import { JOB_URI_PREFIX } from "@docent/scraper/tools";
import type { Host } from "../host.ts";
import { orAbort } from "../supervision/deadline.ts";
import { RpcError } from "../upstreams/link.ts";
import { SCRAPER_ID } from "../upstreams/specs.ts";
import type { Upstream } from "../upstreams/upstream.ts";
import { mayUseResource } from "./access.ts";
import type { Catalog } from "./catalog.ts";
import type { Client, Exchange } from "./client.ts";
import { globMatcher } from "./names.ts";
import { mapStrings } from "./redaction.ts";

const RESOURCE_NOT_FOUND = -32002;
const FRESH_LIST_MS = 1000;
const JOB_TEMPLATE = {
  name: "scrape-job",
  uriTemplate: `${JOB_URI_PREFIX}{jobId}`,
  description: "A scrape job's status",
  mimeType: "application/json",
};

/** The servers' resources, under their own URIs. Where two offer the same one, the first in the config serves it. */
export class Resources {
  constructor(
    private readonly host: Host,
    private readonly catalog: Catalog,
  ) {}

  async list(client: Client): Promise<JsonObject[]> {
    await this.catalog.ready();
    // Many servers change their resources without a word.
    const running = this.#servers().flatMap((upstream) =>
      upstream.unit.link ? (upstream.existing(client)?.refresh() ?? []) : [],
    );
    await orAbort(Promise.all(running), AbortSignal.timeout(FRESH_LIST_MS)).catch(() => {});
    const byUri = new Map<string, JsonObject>();
    for (const resource of this.#servers().flatMap(({ offer }) => offer.resources)) {
      if (!byUri.has(resource.uri) && this.#allows(client, resource.uri)) byUri.set(resource.uri, resource);
    }
    return [...byUri.values()];
  }

  async templates(client: Client): Promise<JsonObject[]> {
    await this.catalog.ready();
    const all = [JOB_TEMPLATE, ...this.#servers().flatMap(({ offer }) => offer.resourceTemplates)];
    return all.filter(({ uriTemplate }) => this.#allows(client, uriTemplate));
  }

  /** A tool may link to a resource that no list has, and a read is safe to try on each server. */
  async read(params: JsonObject, exchange: Exchange): Promise<JsonObject> {
    let failure: unknown;
    for (const upstream of await this.owners(params.uri, exchange.client)) {
      try {
        const result = await upstream.forward("resources/read", params, exchange, true);
        return exchange.client.caller.remote && upstream.spec.builtIn ? withoutPaths(result) : result;
      } catch (error) {
        exchange.signal.throwIfAborted();
        failure ??= error;
      }
    }
    throw failure;
  }

  async subscribe(uri: unknown, exchange: Pick<Exchange, "client" | "capabilities" | "signal">): Promise<void> {
    const { client, signal } = exchange;
    const { subscriptions } = this.catalog.upstreams;
    const owners = await this.owners(uri, client);
    const announces = ({ spec, offer }: Upstream) =>
      spec.builtIn || (isObject(offer.capabilities.resources) && offer.capabilities.resources.subscribe);
    for (const upstream of client.closed.aborted ? [] : owners.filter(announces)) {
      subscriptions.add({ server: upstream.id, uri: String(uri), client });
      const { unit } = upstream.connectionFor(exchange);
      upstream.pin();
      // One that is down now is subscribed to when it starts.
      const link = await unit.whenHealthy(signal);
      await link?.watch(subscriptions.urisOn(upstream.id, upstream.spec.shared ? undefined : client), signal);
    }
  }

  /** Ends one of a client's subscriptions, or all of them. */
  unsubscribe(client: Client, uri?: string): void {
    const { upstreams } = this.catalog;
    for (const upstream of upstreams.subscriptions.remove(client, uri).flatMap((id) => upstreams.get(id) ?? [])) {
      const left = upstreams.subscriptions.urisOn(upstream.id, upstream.spec.shared ? undefined : client);
      upstream
        .existing(client)
        ?.unit.link?.watch(left, AbortSignal.timeout(this.host.config.current.timings.callTimeoutMs))
        .catch(() => {});
      upstream.pin();
    }
  }

  /** The servers that may have a URI or a URI template, likeliest first. Never empty. */
  async owners(uri: unknown, client: Client): Promise<Upstream[]> {
    if (typeof uri !== "string") throw new RpcError(INVALID_PARAMS, 'The request needs a "uri".');
    const scraper = this.catalog.upstreams.get(SCRAPER_ID);
    const isJob = uri.startsWith(JOB_URI_PREFIX);
    if (!isJob) await this.catalog.ready();
    const servers = this.#servers().filter(({ spec }) => !spec.builtIn);
    const fits = (template: string) => template === uri || globMatcher([template.replace(/\{[^}]*\}/g, "*")])(uri);
    const listed = servers.find(({ offer }) => offer.resources.some((resource) => resource.uri === uri));
    const templated = servers.filter(({ offer }) =>
      offer.resourceTemplates.some(({ uriTemplate }) => fits(uriTemplate)),
    );
    const owners = isJob && scraper ? [scraper] : listed ? [listed] : templated.length > 0 ? templated : servers;
    if (owners.length > 0 && this.#allows(client, uri)) return owners;
    throw new RpcError(
      RESOURCE_NOT_FOUND,
      `RESOURCE_NOT_FOUND: no server offers ${uri.slice(0, 200)}. List the resources to see what there is.`,
      { uri },
    );
  }

  #servers(): Upstream[] {
    return this.catalog.upstreams.list().filter(({ offer }) => offer.capabilities.resources);
  }

  #allows(client: Client, uri: string): boolean {
    return mayUseResource(client, uri, this.host.config.current);
  }
}

/** A job's status names the folder of its pages, which is nothing to a remote caller. */
function withoutPaths(result: JsonObject): JsonObject {
  return mapStrings(result, (text) => {
    const job = tryParseJson(text);
    return isObject(job) ? JSON.stringify({ ...job, partialsDir: undefined }) : text;
  });
}
