import { EventEmitter } from "node:events";
import type { Host } from "../supervision/host.ts";
import { serverSpecs } from "./specs.ts";
import { Subscriptions } from "./subscriptions.ts";
import { fingerprintOf, type ServerEvents, UserServer } from "./user-server.ts";

/** Keeps the set of servers in step with the config. Emits `change` when what they offer may differ. */
export class UserServers extends EventEmitter<{ change: [] }> {
  readonly subscriptions = new Subscriptions();
  #byId = new Map<string, UserServer>();
  readonly #events: ServerEvents = {
    offerChanged: () => this.emit("change"),
    successor: ({ id }) => this.get(id),
  };

  constructor(private readonly host: Host) {
    super();
    this.#follow();
    host.config.onChange(() => this.#follow());
  }

  list(): UserServer[] {
    return [...this.#byId.values()];
  }

  get(id: string): UserServer | undefined {
    return this.#byId.get(id);
  }

  #follow(): void {
    const before = this.#byId;
    this.#byId = new Map();
    const specs = serverSpecs(this.host);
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
    this.emit("change");
  }
}
