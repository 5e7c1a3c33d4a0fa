import type { JsonObject } from "@docent/common/json";
import type { Host } from "../supervision/host.ts";
import { keyOf } from "./capabilities.ts";
import { MAX_VARIANTS } from "./offers.ts";
import type { ServerCopy } from "./server-copy.ts";

/**
 * A shared server that serves other clients cannot say what it would offer to a new kind. A scout is a second copy
 * that is told only of that kind, lists its offer and ends. It gets no call.
 */
export class Scouts {
  /** Each kind is scouted once, so that a server that cannot run twice is not tried again and again. */
  readonly #sent = new Map<string, Promise<void>>();

  constructor(private readonly host: Host) {}

  /** Resolves when the scout has reported, or when a listing can wait no longer. */
  async send(capabilities: JsonObject, create: () => ServerCopy): Promise<void> {
    const key = keyOf(capabilities);
    if (!this.#sent.has(key) && this.#sent.size < MAX_VARIANTS) this.#sent.set(key, this.#run(create()));
    await this.#sent.get(key);
  }

  #run(scout: ServerCopy): Promise<void> {
    const learnt = scout.learn();
    const ended = scout.unit.whenHealthy(new AbortController().signal);
    void ended.then(() => this.host.units.remove(scout.unit));
    return learnt;
  }
}
