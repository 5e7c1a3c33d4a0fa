import { createHash } from "node:crypto";
import type { JsonObject } from "@docent/common/json";
import type { Client, Exchange, Requester } from "../calls/client.ts";
import { isUnavailable } from "../calls/failures.ts";
import type { DaemonLog } from "../logs/daemon-log.ts";
import { withDeadline } from "../supervision/deadline.ts";
import type { Driver } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { inRounds } from "./input-rounds.ts";
import type { Link, LinkEvents, Offer } from "./link.ts";
import { LastOffer } from "./offers.ts";
import { type CopyOptions, ServerCopy } from "./server-copy.ts";
import type { Subscriptions } from "./subscriptions.ts";

export interface ServerSpec extends Pick<CopyOptions, "id" | "kind" | "policy"> {
  /** All that a restart would change. */
  identity: unknown;
  shared: boolean;
  keepAlive: boolean;
  /** Its lists can change while no one is connected. */
  elsewhere: boolean;
  driver(events: LinkEvents, log: DaemonLog, owner?: Client): Driver<Link>;
}

export interface ServerEvents {
  offerChanged(): void;
  /** What stands in the config now under a closed server's name. */
  successor(server: UserServer): UserServer | undefined;
}

export const fingerprintOf = ({ identity }: ServerSpec) =>
  createHash("sha256").update(JSON.stringify(identity)).digest("hex");

/** An entry of `mcpServers`: what it last offered, and its running copies. */
export class UserServer {
  readonly id: string;
  readonly fingerprint: string;
  /** Whether its lists can be trusted without starting it. */
  isLearnt: boolean;
  readonly #last: LastOffer;
  readonly #firstListing: Promise<unknown> | undefined;
  /** Never started for a server that is not shared, which may run only in a client's folder. */
  readonly #common: ServerCopy;
  readonly #private = new Map<Client, ServerCopy>();
  readonly #offers = new Map<Client | undefined, Offer>();
  #closed = false;

  constructor(
    private readonly host: Host,
    readonly spec: ServerSpec,
    private readonly subscriptions: Subscriptions,
    private readonly events: ServerEvents,
  ) {
    this.id = spec.id;
    this.fingerprint = fingerprintOf(spec);
    this.#last = new LastOffer(host.paths, spec.id, this.fingerprint);
    this.isLearnt = this.#last.isKnown && !spec.elsewhere;
    this.#common = this.#createCopy(false);
    this.pin();
    if (!this.#last.isKnown)
      this.#firstListing = this.unit.whenHealthy(AbortSignal.timeout(this.unit.policy.firstListingMs)).catch(() => {});
  }

  get offer(): Offer {
    return this.#last.current;
  }

  get unit() {
    return this.#common.unit;
  }

  /** Resolves when a listing need no longer wait for it. */
  async listable(requester: Requester): Promise<unknown> {
    if (this.spec.shared || this.#last.isKnown) return this.#firstListing;
    const { unit } = this.copyFor(requester);
    if (unit.hasRun && unit.state !== "starting") return;
    await withDeadline(unit.policy.firstListingMs, requester.signal, ({ signal }) => unit.ensureRunning(signal)).catch(
      () => {},
    );
  }

  /** Brings up the copy that serves a client, or rejects with the reason. */
  start(requester: Requester): Promise<void> {
    return this.copyFor(requester).unit.ensureRunning(requester.signal);
  }

  async forward(method: string, params: JsonObject, exchange: Exchange, repeatable: boolean): Promise<JsonObject> {
    const capabilities = this.#capabilitiesOf(exchange);
    const passed = capabilities === exchange.capabilities ? exchange : { ...exchange, capabilities };
    try {
      return await inRounds(passed, (retry) =>
        this.copyFor(passed).forward(method, retry ? { ...params, ...retry } : params, passed, repeatable),
      );
    } catch (error) {
      // A config edit may have replaced it.
      const successor = this.#closed && isUnavailable(error) && this.events.successor(this);
      if (!successor) throw error;
      return successor.forward(method, params, exchange, repeatable);
    }
  }

  copyFor(requester: Requester): ServerCopy {
    const { client } = requester;
    if (this.spec.shared || this.#closed) return this.#common;
    const known = this.#private.get(client);
    if (known) return known;
    const offersRoots = this.#capabilitiesOf(requester).roots !== undefined;
    const copy = this.#createCopy(offersRoots, client);
    this.#private.set(client, copy);
    const release = () => {
      this.#private.delete(client);
      this.#offers.delete(client);
      void this.host.units.remove(copy.unit);
    };
    if (client.closed.aborted) release();
    else client.closed.addEventListener("abort", release);
    this.pin();
    return copy;
  }

  /** The copy that serves a client, if there is one yet. */
  existingCopy(client: Client): ServerCopy | undefined {
    return this.spec.shared ? this.#common : this.#private.get(client);
  }

  /** The resources whose updates are wanted from the copy that serves a client. */
  watched(client?: Client): string[] {
    return this.subscriptions.urisOn(this.id, this.spec.shared ? undefined : client);
  }

  /** Keeps up the copies that have a reason to be up between calls. */
  pin(): void {
    const { shared, keepAlive } = this.spec;
    const wanted = (owner?: Client) => keepAlive || this.watched(owner).length > 0;
    this.unit.send({ type: "pin", pinned: shared && (!this.isLearnt || wanted()) });
    for (const [owner, { unit }] of this.#private) unit.send({ type: "pin", pinned: wanted(owner) });
  }

  /** With `forget`, what it offered is dropped too. */
  close(forget: boolean): void {
    this.#closed = true;
    for (const { unit } of [this.#common, ...this.#private.values()]) void this.host.units.remove(unit);
    if (forget) this.#last.forget();
  }

  /** One window's roots must not govern the others, and a program here would take a remote caller's for local folders. */
  #capabilitiesOf({ client, capabilities }: Requester): JsonObject {
    const getsRoots = !this.spec.shared && (!client.caller.remote || this.spec.elsewhere);
    return getsRoots || !capabilities.roots ? capabilities : { ...capabilities, roots: undefined };
  }

  #createCopy(offersRoots: boolean, owner?: Client): ServerCopy {
    const { id, kind, policy, driver } = this.spec;
    return new ServerCopy(this.host, {
      id,
      kind,
      policy,
      owner,
      offersRoots,
      driver: (events, log) => driver(events, log, owner),
      watched: () => this.watched(owner),
      onOffer: (offer) => this.#take(owner, offer),
      onResourceUpdated: (uri) => this.subscriptions.announce(id, uri, owner),
    });
  }

  #take(owner: Client | undefined, offer: Offer): void {
    if (this.#closed || owner?.closed.aborted) return;
    this.#offers.set(owner, offer);
    const isNews = this.#last.take([...this.#offers.values()]);
    if (isNews) this.events.offerChanged();
    if (this.isLearnt) return;
    this.isLearnt = true;
    this.pin();
  }
}
