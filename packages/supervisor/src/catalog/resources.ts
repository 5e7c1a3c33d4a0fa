import { isObject, type JsonObject, tryParseJson } from "@docent/common/json";
import { INVALID_PARAMS } from "@docent/common/wire/messages";
import { JOB_URI_PREFIX } from "@docent/scraper/tools";
import type { Client, Exchange } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";
import { SCRAPER_ID } from "../servers/specs.ts";
import type { Upstream, Visitor } from "../servers/upstream.ts";
import { orAbort, whileAll } from "../supervision/deadline.ts";
import type { Host } from "../supervision/host.ts";
import { mayUseResource } from "./access.ts";
import type { Catalog } from "./catalog.ts";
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

  async list(visitor: Visitor): Promise<JsonObject[]> {
    const { client } = visitor;
    await this.catalog.ready(visitor);
    // Many servers change their resources without a word.
    const running = this.#servers().flatMap((upstream) =>
      upstream.existing(client)?.unit.link ? (upstream.existing(client)?.refresh() ?? []) : [],
    );
    await orAbort(Promise.all(running), AbortSignal.timeout(FRESH_LIST_MS)).catch(() => {});
    const byUri = new Map<string, JsonObject>();
    for (const resource of this.#servers().flatMap(({ offer }) => offer.resources)) {
      if (!byUri.has(resource.uri) && this.#allows(client, resource.uri)) byUri.set(resource.uri, resource);
    }
    return [...byUri.values()];
  }

  async templates(visitor: Visitor): Promise<JsonObject[]> {
    await this.catalog.ready(visitor);
    const all = [JOB_TEMPLATE, ...this.#servers().flatMap(({ offer }) => offer.resourceTemplates)];
    return all.filter(({ uriTemplate }) => this.#allows(visitor.client, uriTemplate));
  }

  /** A tool may link to a resource that no list has, and a read is safe to try on each server. */
  async read(params: JsonObject, exchange: Exchange): Promise<JsonObject> {
    let failure: unknown;
    for (const upstream of await this.owners(params.uri, exchange)) {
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

  async subscribe(uri: unknown, visitor: Visitor): Promise<void> {
    const { client } = visitor;
    const { subscriptions } = this.catalog.upstreams;
    const owners = await this.owners(uri, visitor);
    const announces = ({ spec, offer }: Upstream) =>
      spec.builtIn || (isObject(offer.capabilities.resources) && offer.capabilities.resources.subscribe);
    for (const upstream of client.closed.aborted ? [] : owners.filter(announces)) {
      subscriptions.add({ server: upstream.id, uri: String(uri), client });
      const { unit } = upstream.connectionFor(visitor);
      upstream.pin();
      const uris = () => subscriptions.urisOn(upstream.id, upstream.spec.shared ? undefined : client);
      const limit = AbortSignal.timeout(this.host.config.current.timings.callTimeoutMs);
      const watch = async (signal: AbortSignal) => (await unit.whenHealthy(signal))?.watch(uris(), signal);
      // One that is down, or goes down now, is subscribed to when it starts.
      await whileAll([visitor.signal, limit], watch).catch((error) => {
        if (!(error instanceof RpcError)) return;
        this.unsubscribe(client, String(uri));
        throw error;
      });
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
  async owners(uri: unknown, visitor: Visitor): Promise<Upstream[]> {
    if (typeof uri !== "string") throw new RpcError(INVALID_PARAMS, 'The request needs a "uri".');
    const scraper = this.catalog.upstreams.get(SCRAPER_ID);
    const isJob = uri.startsWith(JOB_URI_PREFIX);
    if (!isJob) await this.catalog.ready(visitor);
    const servers = this.#servers().filter(({ spec }) => !spec.builtIn);
    const fits = (template: string) => template === uri || globMatcher([template.replace(/\{[^}]*\}/g, "*")])(uri);
    const listed = servers.find(({ offer }) => offer.resources.some((resource) => resource.uri === uri));
    const templated = servers.filter(({ offer }) =>
      offer.resourceTemplates.some(({ uriTemplate }) => fits(uriTemplate)),
    );
    const owners = isJob && scraper ? [scraper] : listed ? [listed] : templated.length > 0 ? templated : servers;
    if (owners.length > 0 && this.#allows(visitor.client, uri)) return owners;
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
