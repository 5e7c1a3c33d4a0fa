import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { DocentError } from "@docent/common/errors";
import type { JsonObject } from "@docent/common/json";
import type { Client, Exchange, Requester } from "../calls/client.ts";
import { isUnavailable } from "../calls/failures.ts";
import type { LoginSettings } from "../logins/server-login.ts";
import type { DaemonLog } from "../logs/daemon-log.ts";
import type { Driver } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { Audience, sharedCapabilities } from "./audience.ts";
import { covers, keyOf, relayed } from "./capabilities.ts";
import { inRounds } from "./input-rounds.ts";
import type { Link, LinkEvents, Offer } from "./link.ts";
import { LastOffer, type LiveOffer, type Variant } from "./offers.ts";
import { Scouts } from "./scouts.ts";
import { type CopyOptions, ServerCopy } from "./server-copy.ts";
import type { Subscriptions } from "./subscriptions.ts";
import { callTimeoutOf, type Grant, grantsOf } from "./visibility.ts";
import { noFolder } from "./window-entry.ts";

export interface ServerSpec extends Pick<CopyOptions, "id" | "kind" | "policy"> {
  /** All that a restart would change. */
  identity: unknown;
  shared: boolean;
  /** Its entry has `${workspaceFolder}`, so it cannot run for a window that has none. */
  needsFolder: boolean;
  keepAlive: boolean;
  /** Its lists can change while no one is connected. */
  elsewhere: boolean;
  /** What it logs in with, or why it has no login. */
  loginFor(owner?: Client): LoginSettings | string;
  driver(events: LinkEvents, log: DaemonLog, owner?: Client): Driver<Link>;
}

export interface ServerEvents {
  offerChanged(): void;
  /** What stands in the config now under a closed server's name. */
  successor(server: UserServer): UserServer | undefined;
}

/** A window's own copy of a server. */
interface PrivateCopy {
  copy: ServerCopy;
  /** The window's folder when the copy was made. */
  folder: string | undefined;
  /** It has had a request, and was not only started to learn its lists. */
  isUsed: boolean;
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
  readonly #private = new Map<Client, PrivateCopy>();
  readonly #offers = new Map<Client | undefined, LiveOffer>();
  readonly #audience: Audience;
  readonly #scouts: Scouts;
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
    this.#audience = new Audience(spec.keepAlive, this.#last);
    this.#scouts = new Scouts(host);
    this.#common = this.#createCopy();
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

  /** The ways in which a client gets this server. It has none where `visibleTo` leaves it out. */
  grantsTo({ window }: Client): Grant[] {
    return grantsOf(this.id, window, this.host.config);
  }

  isVisibleTo(client: Client): boolean {
    return this.grantsTo(client).length > 0;
  }

  /** Throws where a copy of a client's own would run in a folder that it is not meant for. */
  assertRunsFor(client: Client): void {
    if (this.spec.needsFolder && client.window.folder === undefined) throw noFolder(this.id);
    if (this.spec.shared || this.isVisibleTo(client)) return;
    const fix = `Go to a project that its "visibleTo" names in ${this.host.paths.config}.`;
    throw new DocentError("INVALID_INPUT", `${this.id} is not meant for this folder.`, { fix });
  }

  /** What it offers to one client: what that client's own copy said, or else what it last said to such a client. */
  offerTo(client: Client): Variant {
    return this.#offers.get(client)?.offer ?? this.#variantFor(client) ?? this.offer;
  }

  /** The resources that a client has of it. Another window's copy lists those of another folder or account. */
  resourcesFor(client: Client): Offer["resources"] {
    return (this.spec.shared ? this.offer : this.#offers.get(client)?.offer)?.resources ?? [];
  }

  /** The resources of each window's own copy. */
  get windowResources(): Offer["resources"][] {
    return [...this.#private.keys()].map((client) => this.resourcesFor(client)).filter((list) => list.length > 0);
  }

  /** Its offers to the kinds of client that it has met. */
  get variants(): Variant[] {
    return this.#last.variants;
  }

  /** Resolves when a listing need no longer wait for it. It starts once for each kind of client, to learn its offer. */
  async listable(requester: Requester): Promise<unknown> {
    const { client } = requester;
    const { shared, needsFolder } = this.spec;
    if (shared) this.#audience.join(client);
    if (shared && !this.#last.isKnown) await this.#firstListing;
    if (shared && !this.#last.isKnown) return;
    const hasNoKind = !client.declared || this.spec.kind === "rest";
    if (this.#last.isKnown && (hasNoKind || this.#variantFor(client))) return;
    if (shared) return this.#learnShared(client);
    if (!needsFolder || client.window.folder !== undefined) await this.copyFor(requester).learn();
  }

  /** Brings up the copy that serves a client, or rejects with the reason. */
  async start(requester: Requester): Promise<void> {
    this.assertRunsFor(requester.client);
    return this.copyFor(requester).unit.ensureRunning(requester.signal);
  }

  async forward(method: string, params: JsonObject, exchange: Exchange, repeatable: boolean): Promise<JsonObject> {
    this.assertRunsFor(exchange.client);
    const timeoutMs = callTimeoutOf(this.grantsTo(exchange.client));
    const capabilities = this.#capabilitiesOf(exchange);
    const passed = capabilities === exchange.capabilities ? exchange : { ...exchange, capabilities };
    try {
      return await inRounds(passed, (retry) =>
        this.#use(passed).forward(method, retry ? { ...params, ...retry } : params, passed, repeatable, timeoutMs),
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
    const { folder } = client.window;
    if (known && known.folder === folder) return known.copy;
    this.#release(client);
    const copy = this.#createCopy(client);
    this.#private.set(client, { copy, folder, isUsed: false });
    if (client.closed.aborted) this.#release(client);
    else if (!known) client.closed.addEventListener("abort", () => this.#release(client));
    this.pin();
    return copy;
  }

  /** The copy that serves a client, if there is one yet. */
  existingCopy(client: Client): ServerCopy | undefined {
    return this.spec.shared ? this.#common : this.#private.get(client)?.copy;
  }

  /** The resources whose updates are wanted from the copy that serves a client. */
  watched(client?: Client): string[] {
    return this.subscriptions.urisOn(this.id, this.spec.shared ? undefined : client);
  }

  /** Keeps up the copies that have a reason to be up between calls. */
  pin(): void {
    const { shared, keepAlive } = this.spec;
    const isWatched = (owner?: Client) => this.watched(owner).length > 0;
    this.unit.send({ type: "pin", pinned: shared && (!this.isLearnt || keepAlive || isWatched()) });
    for (const [owner, { copy, isUsed }] of this.#private)
      copy.unit.send({ type: "pin", pinned: (keepAlive && isUsed) || isWatched(owner) });
  }

  /** With `forget`, what it offered is dropped too. */
  close(forget: boolean): void {
    this.#closed = true;
    void this.host.units.remove(this.unit);
    for (const client of this.#private.keys()) this.#release(client);
    if (forget) this.#last.forget();
  }

  /** The copy for a request. From now on `keepAlive` holds a window's own. */
  #use(requester: Requester): ServerCopy {
    const copy = this.copyFor(requester);
    if (this.spec.shared) this.#audience.beforeCall(requester.client, copy);
    const own = this.#private.get(requester.client);
    if (own && !own.isUsed) {
      own.isUsed = true;
      this.pin();
    }
    return copy;
  }

  #release(client: Client): void {
    const own = this.#private.get(client);
    this.#private.delete(client);
    this.#offers.delete(client);
    if (own) void this.host.units.remove(own.copy.unit);
  }

  get copies(): ServerCopy[] {
    return [this.#common, ...[...this.#private.values()].map(({ copy }) => copy)];
  }

  /** One window's roots must not govern the others, and a program here would take a remote caller's for local folders. */
  #capabilitiesOf({ client, capabilities }: Pick<Requester, "client" | "capabilities">): JsonObject {
    const getsRoots = !this.spec.shared && (!client.caller.remote || this.spec.elsewhere);
    return getsRoots || !capabilities.roots ? capabilities : { ...capabilities, roots: undefined };
  }

  #ownCapabilities(client: Client): JsonObject {
    return relayed(this.#capabilitiesOf({ client, capabilities: client.declared ?? {} }));
  }

  #variantFor(client: Client): Variant | undefined {
    if (!client.declared) return undefined;
    return this.#last.variantFor(this.spec.shared ? sharedCapabilities(client) : this.#ownCapabilities(client));
  }

  /** Learns what a shared server offers to a new kind of client, without taking it from those that use it. */
  async #learnShared(client: Client): Promise<void> {
    const own = sharedCapabilities(client);
    const common = this.#common;
    const isAlone = keyOf(own) === keyOf(this.#audience.capabilities);
    if (isAlone && !common.hasServed) this.#audience.retell(client, common);
    if (isAlone && !common.unit.link) return common.learn();
    // The list of a second copy would lack what calls have added, or have what a kept server will not serve.
    if (common.hasChangedTools || (this.spec.keepAlive && common.hasServed && !covers(common.told, own))) return;
    const onOffer = (news: LiveOffer) => this.#record(news, [news, ...this.#offers.values()]);
    return this.#scouts.send(own, () =>
      this.#createCopy(undefined, { scoutFor: client, capabilities: () => own, onOffer }),
    );
  }

  #createCopy(owner?: Client, overrides?: Partial<CopyOptions>): ServerCopy {
    const { id, kind, policy, driver } = this.spec;
    return new ServerCopy(this.host, {
      id,
      kind,
      policy,
      owner,
      capabilities: () => (owner ? this.#ownCapabilities(owner) : this.#audience.capabilities),
      driver: (events, log) => driver(events, log, owner),
      watched: () => this.watched(owner),
      onOffer: (offer) => this.#take(owner, offer),
      onResourceUpdated: (uri) => this.subscriptions.announce(id, uri, owner),
      ...overrides,
    });
  }

  #record(news: LiveOffer, live: LiveOffer[]): void {
    if (!this.#closed && this.#last.take(news, live)) this.events.offerChanged();
  }

  #take(owner: Client | undefined, offer: LiveOffer): void {
    if (this.#closed || owner?.closed.aborted) return;
    const before = this.windowResources;
    this.#offers.set(owner, offer);
    this.#record(offer, [...this.#offers.values()]);
    if (!isDeepStrictEqual(before, this.windowResources)) this.events.offerChanged();
    if (this.isLearnt) return;
    this.isLearnt = true;
    this.pin();
  }
}
