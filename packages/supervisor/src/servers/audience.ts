import type { JsonObject } from "@docent/common/json";
import type { Client } from "../calls/client.ts";
import { combined, covers, keyOf, relayed } from "./capabilities.ts";
import type { LastOffer } from "./offers.ts";
import type { ServerCopy } from "./server-copy.ts";

/** Capabilities that outlast their client may not grow without end. */
export const MAX_KEPT_LENGTH = 16_384;

/** What a shared server is told of one client. One window's roots must not govern the others. */
export function sharedCapabilities({ declared = {} }: Client): JsonObject {
  return relayed({ ...declared, roots: undefined });
}

/**
 * The clients of a shared server, and what it is told that they can do. A server of the older era hears that once, as
 * it starts, so telling it more means starting it again.
 */
export class Audience {
  /** Each client, with what it declared and the server had been told when they were last found to agree. */
  readonly #clients = new Map<Client, { declared?: JsonObject; told?: JsonObject; hasCalled: boolean }>();
  /** A team's callers may last for one request, and a kept server starts before any client, so these are remembered. */
  #kept: JsonObject;

  constructor(
    private readonly keepAlive: boolean,
    private readonly last: LastOffer,
  ) {
    this.#kept = keepAlive ? last.keptCapabilities : {};
  }

  /** What the server is told if it starts now. */
  get capabilities(): JsonObject {
    return [...this.#clients.keys()].map(sharedCapabilities).reduce(combined, this.#kept);
  }

  /** A command declares nothing, and is no part of it. */
  join(client: Client): void {
    if (!client.declared || client.closed.aborted || this.#clients.has(client)) return;
    this.#clients.set(client, { hasCalled: false });
    client.closed.addEventListener("abort", () => this.#clients.delete(client));
    if (!this.keepAlive && !client.caller.remote) return;
    const kept = combined(this.#kept, sharedCapabilities(client));
    if (keyOf(kept).length > MAX_KEPT_LENGTH) return;
    this.#kept = kept;
    if (this.keepAlive) this.last.keepCapabilities(kept);
  }

  /** Comes before each request that is forwarded. A server of the newer era hears the capabilities in the request. */
  beforeCall(client: Client, copy: ServerCopy): void {
    this.join(client);
    const member = this.#clients.get(client);
    if (!member) return;
    const isSettled = member.declared === client.declared && member.told === copy.told;
    if (!isSettled && !copy.unit.link?.isStateless && this.retell(client, copy))
      Object.assign(member, { declared: client.declared, told: copy.told });
    member.hasCalled = true;
  }

  /** Starts a running copy again if it should hear other capabilities. Returns false where that has to wait. */
  retell(client: Client, copy: ServerCopy): boolean {
    if (!copy.unit.link) return false;
    if (keyOf(copy.told) === keyOf(this.capabilities)) return true;
    const lacksSome = !covers(copy.told, sharedCapabilities(client));
    if (this.keepAlive && copy.hasServed) {
      if (lacksSome)
        copy.log('It is kept alive, so it hears of a new client\'s capabilities only at "docent restart".');
      return true;
    }
    // To be told less is not worth what a client that still uses it has in its memory.
    const isInUse = copy.hasServed && [...this.#clients.values()].some(({ hasCalled }) => hasCalled);
    if (!lacksSome && (isInUse || client.caller.remote)) return true;
    copy.unit.send({ type: "renew" });
    return false;
  }
}
