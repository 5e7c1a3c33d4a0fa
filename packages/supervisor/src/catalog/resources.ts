import { DocentError } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { INVALID_PARAMS } from "@docent/common/wire/messages";
import { UriTemplate } from "@modelcontextprotocol/server";
import { type Client, type Exchange, type Requester, toolContextOf } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";
import type { EngineResources } from "../engines/engine.ts";
import type { Engines } from "../engines/engines.ts";
import type { UserServer } from "../servers/user-server.ts";
import type { UserServers } from "../servers/user-servers.ts";
import { type Deadline, orAbort, withDeadline } from "../supervision/deadline.ts";
import type { Host } from "../supervision/host.ts";
import { mayReachServer, mayUseResource } from "./access.ts";
import type { Catalog } from "./catalog.ts";

const FRESH_LIST_MS = 1000;
/** Stands for a server's id in a subscription to an engine's resource. */
const ENGINES_ID = "docent:engines";

/** The engines' and servers' resources, under their own URIs. Of two servers with the same one, the first serves it. */
export class Resources {
  constructor(
    private readonly host: Host,
    private readonly engines: Engines,
    private readonly servers: UserServers,
    private readonly catalog: Catalog,
  ) {
    engines.on("resourceUpdated", (uri) => servers.subscriptions.announce(ENGINES_ID, uri));
  }

  async list(requester: Requester): Promise<JsonObject[]> {
    const { client } = requester;
    await this.catalog.ready(requester, "resources");
    await this.#startOwnCopies(requester);
    // Many servers change their resources without a word.
    const copies = this.#withResources(client).flatMap((server) => server.existingCopy(client) ?? []);
    const refreshed = copies.filter(({ unit }) => unit.link).map((copy) => copy.refresh());
    await orAbort(Promise.all(refreshed), AbortSignal.timeout(FRESH_LIST_MS)).catch(() => {});

    const own = this.engines.resources.flatMap((each) => each.list());
    const offered = this.#withResources(client).flatMap((server) => server.resourcesFor(client));
    const byUri = new Map<string, JsonObject>();
    for (const resource of [...own, ...offered]) {
      if (!byUri.has(resource.uri) && this.#allows(client, resource.uri)) byUri.set(resource.uri, resource);
    }
    return [...byUri.values()];
  }

  async templates(requester: Requester): Promise<JsonObject[]> {
    await this.catalog.ready(requester, "resources");
    const own = this.engines.resources.map(({ template }) => template);
    const offered = this.#withResources(requester.client).flatMap(({ offer }) => offer.resourceTemplates);
    return [...own, ...offered].filter(({ uriTemplate }) => this.#allows(requester.client, uriTemplate));
  }

  /** A tool may link to a resource that no list has, and a read is safe to try on each server. */
  async read(params: JsonObject, exchange: Exchange): Promise<JsonObject> {
    const servers = await this.serversOf(params.uri, exchange);
    const uri = String(params.uri);
    const engine = this.#engineOf(uri);
    if (engine) return engine.read(uri, toolContextOf(exchange));
    let failure: unknown;
    for (const server of servers) {
      try {
        return await server.forward("resources/read", params, exchange, true);
      } catch (error) {
        exchange.signal.throwIfAborted();
        failure ??= error;
      }
    }
    throw failure;
  }

  async subscribe(wanted: unknown, requester: Requester): Promise<void> {
    const { client } = requester;
    const { subscriptions } = this.servers;
    const servers = await this.serversOf(wanted, requester);
    const uri = String(wanted);
    if (client.closed.aborted) return;
    if (this.#engineOf(uri)) subscriptions.add({ server: ENGINES_ID, uri, client });
    for (const server of servers.filter(announcesUpdates)) {
      subscriptions.add({ server: server.id, uri, client });
      const { unit } = server.copyFor(requester);
      server.pin();
      const watch = async ({ signal }: Deadline) => {
        const link = await unit.whenHealthy(signal);
        await link?.watch(server.watched(client), signal);
      };
      // One that is down, or goes down now, is subscribed to when it starts.
      await withDeadline(unit.policy.callTimeoutMs, requester.signal, watch).catch((error) => {
        if (!(error instanceof RpcError)) return;
        this.unsubscribe(client, uri);
        throw error;
      });
    }
  }

  /** Ends one of a client's subscriptions, or all of them. */
  unsubscribe(client: Client, uri?: string): void {
    for (const id of this.servers.subscriptions.remove(client, uri)) {
      const server = this.servers.get(id);
      if (!server) continue;
      const link = server.existingCopy(client)?.unit.link;
      link?.watch(server.watched(client), AbortSignal.timeout(server.unit.policy.callTimeoutMs)).catch(() => {});
      server.pin();
    }
  }

  /** The servers that may have a URI or a URI template, likeliest first. Empty only where an engine has it. */
  async serversOf(uri: unknown, requester: Requester): Promise<UserServer[]> {
    if (typeof uri !== "string") throw new RpcError(INVALID_PARAMS, 'The request needs a "uri".');
    if (this.#engineOf(uri) && this.#allows(requester.client, uri)) return [];
    await this.catalog.ready(requester, "resources");
    const servers = this.#withResources(requester.client);
    if (servers.length === 0 || !this.#allows(requester.client, uri)) {
      const fix = "List the resources to see what there is.";
      throw new DocentError("RESOURCE_NOT_FOUND", `no server offers ${uri.slice(0, 200)}.`, { fix });
    }
    const listing = servers.find(({ offer }) => offer.resources.some((resource) => resource.uri === uri));
    if (listing) return [listing];
    const templated = servers.filter(({ offer }) =>
      offer.resourceTemplates.some((each) => fits(uri, each.uriTemplate)),
    );
    return templated.length > 0 ? templated : servers;
  }

  /** Only a window's own copy knows that window's resources. A server that has never listed any is left to rest. */
  async #startOwnCopies(requester: Requester): Promise<void> {
    const { client } = requester;
    const wanted = this.#withResources(client).filter(({ id, spec, offer }) => {
      const canRun = !spec.needsFolder || client.window.folder !== undefined;
      const mayReach = mayReachServer(client, "resources", id, this.host.config.current);
      return !spec.shared && canRun && mayReach && offer.resources.length > 0;
    });
    await Promise.all(wanted.map((server) => server.copyFor(requester).learn()));
  }

  #engineOf(uri: string): EngineResources | undefined {
    return this.engines.resources.find(({ prefix }) => uri.startsWith(prefix));
  }

  #withResources(client: Client): UserServer[] {
    return this.servers.visibleTo(client).filter(({ offer }) => offer.capabilities.resources);
  }

  #allows(client: Client, uri: string): boolean {
    return mayUseResource(client, uri, this.host.config.current);
  }
}

function announcesUpdates({ offer: { capabilities } }: UserServer): boolean {
  return isObject(capabilities.resources) && Boolean(capabilities.resources.subscribe);
}

function fits(uri: string, template: string): boolean {
  try {
    return uri === template || new UriTemplate(template).match(uri) !== null;
  } catch {
    // One server's malformed template must not fail a read from another.
    return false;
  }
}
