import { EventEmitter } from "node:events";
import { type Client, type Requester, ROOTS_QUESTION } from "../calls/client.ts";
import { Logins } from "../logins/logins.ts";
import type { Host } from "../supervision/host.ts";
import { serverSpecs } from "./specs.ts";
import { Subscriptions } from "./subscriptions.ts";
import { fingerprintOf, type ServerEvents, UserServer } from "./user-server.ts";

/** Keeps the set of servers in step with the config. Emits `change` when what they offer may differ. */
export class UserServers extends EventEmitter<{ change: [] }> {
  readonly subscriptions = new Subscriptions();
  readonly logins: Logins;
  #byId = new Map<string, UserServer>();
  #dependOnFolders = false;
  readonly #events: ServerEvents = {
    offerChanged: () => this.emit("change"),
    successor: ({ id }) => this.get(id),
  };

  constructor(private readonly host: Host) {
    super();
    this.logins = new Logins(host);
    this.#follow();
    host.config.onChange(() => this.#follow());
  }

  list(): UserServer[] {
    return [...this.#byId.values()];
  }

  visibleTo(client: Client): UserServer[] {
    return this.list().filter((server) => server.isVisibleTo(client));
  }

  /** Asks a window for its roots where its folder matters and was not asked for yet. Undefined if there is no wait. */
  locate({ client, capabilities, signal, retry, ask }: Requester): Promise<void> | undefined {
    const { window, caller, closed, ask: askAnyTime } = client;
    if (window.hasAsked || caller.remote || !capabilities.roots) return undefined;
    const isLost = window.folder === undefined;
    if (askAnyTime && (isLost || this.#dependOnFolders)) return window.locate(() => askAnyTime(ROOTS_QUESTION, closed));
    // A client of the newer era can be asked only during a call, at the cost of a round.
    return isLost && retry && ask ? window.locate(() => ask(ROOTS_QUESTION, signal)) : undefined;
  }

  get(id: string): UserServer | undefined {
    return this.#byId.get(id);
  }

  #follow(): void {
    const before = this.#byId;
    this.#byId = new Map();
    const specs = serverSpecs(this.host, this.logins);
    for (const old of before.values()) {
      const spec = specs.find(({ id }) => id === old.id);
      if (spec && fingerprintOf(spec) === old.fingerprint) continue;
      old.close(!spec);
      before.delete(old.id);
    }
    for (const spec of specs) {
      const server = before.get(spec.id) ?? new UserServer(this.host, spec, this.subscriptions, this.#events);
      this.#byId.set(spec.id, server);
    }
    const { mcpServers } = this.host.config.current;
    this.#dependOnFolders = specs.some(
      ({ id, shared }) => !shared || mcpServers[id]?.visibleTo?.some(({ project }) => project),
    );
    this.emit("change");
  }
}
