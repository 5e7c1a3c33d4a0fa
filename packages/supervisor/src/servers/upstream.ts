import { createHash } from "node:crypto";
import { DocentError } from "@docent/common/errors";
import type { JsonObject } from "@docent/common/json";
import type { Client, Exchange } from "../calls/client.ts";
import type { DaemonLog } from "../logs/daemon-log.ts";
import { whileAll } from "../supervision/deadline.ts";
import type { Driver } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { Connection, type ConnectionOptions } from "./connection.ts";
import { inRounds } from "./input-rounds.ts";
import type { Link, LinkEvents, Offer } from "./link.ts";
import { LastOffer } from "./offers.ts";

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
  /** What stands in the config now under a closed server's name. */
  successor(upstream: Upstream): Upstream | undefined;
  notification(upstream: Upstream, method: string, params: JsonObject, owner?: Client): void;
  watched(upstream: Upstream, owner?: Client): string[];
}

export type Visitor = Pick<Exchange, "client" | "capabilities" | "signal">;

export const fingerprintOf = ({ identity }: UpstreamSpec) =>
  createHash("sha256").update(JSON.stringify(identity)).digest("hex");

/** A server as the catalog sees it: what it last offered, and its running copies. */
export class Upstream {
  readonly id: string;
  readonly fingerprint: string;
  /** Whether its lists can be trusted without starting it. */
  isLearnt: boolean;
  readonly #last: LastOffer;
  readonly #firstListing: Promise<unknown> | undefined;
  /** Never started for a server that is not shared, which may run only in a client's folder. */
  readonly #common: Connection;
  readonly #private = new Map<Client, Connection>();
  readonly #offers = new Map<Client | undefined, Offer>();
  #busy = false;
  #closed = false;

  constructor(
    private readonly host: Host,
    readonly spec: UpstreamSpec,
    private readonly events: UpstreamEvents,
  ) {
    this.id = spec.id;
    this.fingerprint = fingerprintOf(spec);
    this.#last = new LastOffer(host.paths, spec.id, this.fingerprint);
    this.isLearnt = spec.builtIn || (this.#last.isKnown && !spec.elsewhere);
    this.#common = this.#connect(spec.id, false);
    this.pin();
    if (!spec.builtIn && !this.#last.isKnown)
      this.#firstListing = this.unit.whenHealthy(this.#patience()).catch(() => {});
  }

  get offer(): Offer {
    return this.#last.current;
  }

  get unit() {
    return this.#common.unit;
  }

  /** Resolves when a listing need no longer wait for it. */
  async listable(visitor: Visitor): Promise<unknown> {
    if (this.spec.shared || this.#last.isKnown) return this.#firstListing;
    const { unit } = this.connectionFor(visitor);
    if (unit.hasRun && unit.state !== "starting") return;
    return whileAll([visitor.signal, this.#patience()], (signal) => this.start({ ...visitor, signal })).catch(() => {});
  }

  /** Brings up the copy that serves a client, or rejects with the reason. */
  async start(visitor: Visitor): Promise<void> {
    (await this.connectionFor(visitor).unit.acquire(visitor.signal)).release(true);
  }

  async forward(method: string, params: JsonObject, exchange: Exchange, repeatable: boolean): Promise<JsonObject> {
    const passed = { ...exchange, capabilities: this.#capabilitiesOf(exchange) };
    try {
      return await inRounds(passed, (retry) =>
        this.connectionFor(passed).forward(method, { ...params, ...retry }, passed, repeatable),
      );
    } catch (error) {
      // A config edit replaced it. This code is given only to a request that is safe to send again.
      const wasStopped = this.#closed && error instanceof DocentError && error.code === "DAEMON_UNAVAILABLE";
      const successor = wasStopped && this.events.successor(this);
      if (!successor) throw error;
      return successor.forward(method, params, exchange, repeatable);
    }
  }

  connectionFor(visitor: Visitor): Connection {
    const { client } = visitor;
    if (this.spec.shared || this.#closed) return this.#common;
    const known = this.#private.get(client);
    if (known) return known;
    const connection = this.#connect(
      `${this.id}#${client.id}`,
      this.#capabilitiesOf(visitor).roots !== undefined,
      client,
    );
    this.#private.set(client, connection);
    const release = () => {
      this.#private.delete(client);
      this.#offers.delete(client);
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
    this.unit.send({ type: "pin", pinned: shared && (!this.isLearnt || this.#busy || wanted()) });
    for (const [owner, { unit }] of this.#private) unit.send({ type: "pin", pinned: wanted(owner) });
  }

  /** With `forget`, what it offered is dropped too. */
  close(forget: boolean): void {
    this.#closed = true;
    for (const { unit } of [this.#common, ...this.#private.values()]) void this.host.units.remove(unit);
    if (forget) this.#last.forget();
  }

  #patience(): AbortSignal {
    return AbortSignal.timeout(this.host.config.current.timings.firstListingMs);
  }

  /** One window's roots must not govern the others, and a program here would take a remote caller's for local folders. */
  #capabilitiesOf({ client, capabilities }: Visitor): JsonObject {
    const getsRoots = !this.spec.shared && (!client.caller.remote || this.spec.elsewhere);
    return getsRoots || !capabilities.roots ? capabilities : { ...capabilities, roots: undefined };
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
      onOffer: (offer) => this.#take(owner, offer),
      onNotification: (method, params) => this.events.notification(this, method, params, owner),
    });
  }

  #take(owner: Client | undefined, offer: Offer): void {
    if (this.#closed || owner?.closed.aborted) return;
    if (this.#last.take([...this.#offers.set(owner, offer).values()])) this.events.offerChanged();
    if (this.isLearnt) return;
    this.isLearnt = true;
    this.pin();
  }
}
