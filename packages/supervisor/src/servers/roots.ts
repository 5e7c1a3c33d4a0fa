import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import type { JsonObject } from "@docent/common/json";
import { NotSent } from "../calls/failures.ts";
import { orAbort } from "../supervision/deadline.ts";
import type { Link } from "./link.ts";

/** A server applies its roots some time after it has them, and says nothing when it has. */
const SETTLE_MS = 100;

/** Sees that a client's own copy of a server has that client's roots before its first call. */
export class Roots {
  #last: JsonObject = { roots: [] };
  #answering: Promise<unknown> | undefined;
  /** It asked while its client could not be, as one of the newer era cannot between calls. */
  #owed = false;
  readonly #briefings = new WeakMap<Link, Promise<void>>();

  /** Answers `roots/list` through `ask`, or where there is no way to ask, with the last answer. */
  async answer(ask: (() => Promise<JsonObject>) | undefined): Promise<JsonObject> {
    this.#owed = !ask;
    if (!ask) return this.#last;
    const answering = ask();
    this.#answering = answering.catch(() => {});
    this.#last = await answering;
    return this.#last;
  }

  /** Resolves once the server has had its chance to ask for roots. */
  brief(link: Link, signal: AbortSignal): Promise<void> {
    const briefing = this.#briefings.get(link) ?? this.#brief(link, signal);
    this.#briefings.set(link, briefing);
    return orAbort(briefing, signal).catch((error) => {
      throw new NotSent(messageOf(error));
    });
  }

  async #brief(link: Link, signal: AbortSignal): Promise<void> {
    // Once a ping is back, a question that the server sent before it has arrived too.
    const roundTrip = () => link.request("ping", {}, { signal }).catch(() => {});
    if (this.#owed) link.rootsChanged();
    await roundTrip();
    await roundTrip();
    if (!this.#answering) return;
    await this.#answering;
    await sleep(SETTLE_MS);
  }
}
