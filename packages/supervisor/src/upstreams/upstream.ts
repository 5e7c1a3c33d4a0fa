import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "@docent/common/json";
import { shortHash } from "@docent/common/paths";
import { z } from "zod";
import type { Client, Exchange } from "../catalog/client.ts";
import type { Host } from "../host.ts";
import type { DaemonLog } from "../logs/daemon-log.ts";
import { StateFile } from "../state-file.ts";
import type { Driver } from "../supervision/driver.ts";
import { Connection, type ConnectionOptions } from "./connection.ts";
import { inRounds } from "./input-rounds.ts";
import { type Link, type LinkEvents, type Offer, offerSchema } from "./link.ts";

export interface UpstreamSpec extends Pick<ConnectionOptions, "id" | "kind" | "policy"> {
  /** All that a restart would change. */
  identity: unknown;
  shared: boolean;
  keepAlive: boolean;
  /** Docent's own daemons need no start to learn their tools. */
  builtIn: boolean;
  /** Its lists can change while no one is connected. */
  elsewhere: boolean;
  driver(events: LinkEvents, log: DaemonLog, owner?: Client): Driver<Link>;
}

export interface UpstreamEvents {
  offerChanged(): void;
  notification(upstream: Upstream, method: string, params: JsonObject, owner?: Client): void;
  watched(upstream: Upstream, owner?: Client): string[];
}

const stored = z.object({ fingerprint: z.string(), offer: offerSchema });

export const fingerprintOf = ({ identity }: UpstreamSpec) =>
  createHash("sha256").update(JSON.stringify(identity)).digest("hex");

/** A server as the catalog sees it: what it last offered, and its running copies. */
export class Upstream {
  readonly id: string;
  readonly fingerprint: string;
  offer: Offer;
  /** Resolves when a listing need no longer wait for it. */
  readonly listable: Promise<unknown>;
  /** For a server that is not shared, this copy only learns the tools. */
  readonly #common: Connection;
  readonly #private = new Map<Client, Connection>();
  readonly #path: string;
  readonly #file;
  #learnt: boolean;
  #busy = false;
  #closed = false;

  constructor(
    private readonly host: Host,
    readonly spec: UpstreamSpec,
    private readonly events: UpstreamEvents,
  ) {
    this.id = spec.id;
    this.fingerprint = fingerprintOf(spec);
    this.#path = join(host.paths.state, `offer-${shortHash(spec.id)}.json`);
    this.#file = new StateFile(this.#path, stored);
    const last = this.#file.read();
    this.offer = last?.offer ?? offerSchema.parse({});
    this.#learnt = spec.builtIn || (last?.fingerprint === this.fingerprint && !spec.elsewhere);
    this.#common = this.#connect(spec.id, !spec.shared);
    this.pin();
    const isKnown = spec.builtIn || last?.fingerprint === this.fingerprint;
    const patience = () => AbortSignal.timeout(host.config.current.timings.firstListingMs);
    this.listable = isKnown ? Promise.resolve() : this.#common.unit.whenHealthy(patience()).catch(() => {});
  }

  get unit() {
    return this.#common.unit;
  }

  forward(method: string, params: JsonObject, exchange: Exchange, repeatable: boolean): Promise<JsonObject> {
    const passed = { ...exchange, capabilities: this.#capabilitiesOf(exchange) };
    return inRounds(passed, (retry) =>
      this.connectionFor(passed).forward(method, { ...params, ...retry }, passed, repeatable),
    );
  }

  connectionFor(exchange: Pick<Exchange, "client" | "capabilities">): Connection {
    const { client } = exchange;
    if (this.spec.shared || this.#closed) return this.#common;
    const known = this.#private.get(client);
    if (known) return known;
    const connection = this.#connect(
      `${this.id}#${client.id}`,
      this.#capabilitiesOf(exchange).roots !== undefined,
      client,
    );
    this.#private.set(client, connection);
    const release = () => {
      this.#private.delete(client);
      void this.host.units.remove(connection.unit);
    };
    if (client.closed.aborted) release();
    else client.closed.addEventListener("abort", release);
    this.pin();
    return connection;
  }

  /** The copy that serves a client, if there is one yet. */
  existing(client: Client): Connection | undefined {
    return this.spec.shared ? this.#common : this.#private.get(client);
  }

  /** A built-in daemon with work to do stays up. */
  setBusy(busy: boolean): void {
    this.#busy = busy;
    this.pin();
  }

  /** Keeps up the copies that have a reason to be up between calls. */
  pin(): void {
    const { shared, keepAlive, builtIn } = this.spec;
    const wanted = (owner?: Client) => keepAlive || (!builtIn && this.events.watched(this, owner).length > 0);
    this.unit.send({ type: "pin", pinned: !this.#learnt || this.#busy || (shared && wanted()) });
    for (const [owner, { unit }] of this.#private) unit.send({ type: "pin", pinned: wanted(owner) });
  }

  /** With `forget`, what it offered is dropped too. */
  close(forget: boolean): void {
    this.#closed = true;
    for (const { unit } of [this.#common, ...this.#private.values()]) void this.host.units.remove(unit);
    if (forget) rmSync(this.#path, { force: true });
  }

  /** A program that runs here would take a remote caller's roots for folders of this machine. */
  #capabilitiesOf({ client, capabilities }: Pick<Exchange, "client" | "capabilities">): JsonObject {
    return client.caller.remote && !this.spec.elsewhere ? { ...capabilities, roots: undefined } : capabilities;
  }

  #connect(id: string, offersRoots: boolean, owner?: Client): Connection {
    const { kind, policy, driver } = this.spec;
    return new Connection(this.host, {
      id,
      kind,
      policy,
      owner,
      offersRoots,
      driver: (events, log) => driver(events, log, owner),
      watched: () => this.events.watched(this, owner),
      // One window's copy may offer less than another's, and must not take tools from the list of all.
      onOffer: (offer) => this.#take(owner ? merged(this.offer, offer) : offer),
      onNotification: (method, params) => this.events.notification(this, method, params, owner),
    });
  }

  #take(offer: Offer): void {
    if (this.#closed) return;
    const changed = JSON.stringify(offer) !== JSON.stringify(this.offer);
    if (changed || !this.#learnt) this.#file.write({ fingerprint: this.fingerprint, offer });
    this.offer = offer;
    if (changed) this.events.offerChanged();
    if (this.#learnt) return;
    this.#learnt = true;
    this.pin();
    if (!this.spec.shared) setImmediate(() => this.unit.send({ type: "stop" }));
  }
}

function merged(known: Offer, own: Offer): Offer {
  const byName = <Item extends { name: string }>(items: Item[]) => [
    ...new Map(items.map((item) => [item.name, item])).values(),
  ];
  return {
    ...known,
    tools: byName([...known.tools, ...own.tools]),
    prompts: byName([...known.prompts, ...own.prompts]),
  };
}
