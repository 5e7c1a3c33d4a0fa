import { setTimeout as sleep } from "node:timers/promises";
import { errorReply } from "@docent/common/api-routes";
import { DocentError, isErrorCode, messageOf } from "@docent/common/errors";
import type * as z from "zod";
import type { Timings } from "../../config/timings.ts";
import type { Unit } from "../../supervision/unit.ts";
import { type ApiLink, get, type Reply } from "./http.ts";

/** It may depend on the daemon that is asked. */
type Route = string | ((link: ApiLink) => string);

/** One client for both kinds of API daemon, for the length of one tool call. Every route is a read, so it retries. */
export class ApiClient {
  /** The daemon that answered last. */
  link: ApiLink | undefined;

  constructor(
    readonly unit: Unit<ApiLink>,
    private readonly timings: Timings,
    private readonly signal: AbortSignal,
  ) {}

  /** The reply of whichever daemon is running, starting it if need be. */
  async request(route: Route): Promise<Reply> {
    for (let attempt = 0; ; attempt++) {
      const lease = await this.unit.acquire(this.signal);
      try {
        const path = typeof route === "string" ? route : route(lease.link);
        const reply = await get(lease.link, path, this.signal, lease.lost);
        if (reply.status === 502 || reply.status === 503) throw new Error(`it answered ${reply.status}`);
        lease.release(true);
        this.link = lease.link;
        return reply;
      } catch (error) {
        lease.release(false);
        this.signal.throwIfAborted();
        if (attempt >= this.timings.retries) throw lease.lost.reason ?? this.#unavailable(messageOf(error));
      }
      await sleep(this.timings.retryDelayMs, undefined, { signal: this.signal });
    }
  }

  /** Like `request`, for a route that has no reason to fail: a server error is tried again. */
  async insist(route: Route): Promise<Reply> {
    let reply = await this.request(route);
    for (let attempt = 0; reply.status >= 500 && attempt < this.timings.retries; attempt++) {
      await sleep(this.timings.retryDelayMs, undefined, { signal: this.signal });
      reply = await this.request(route);
    }
    return reply;
  }

  async read<Schema extends z.ZodType>(route: Route, schema: Schema): Promise<z.output<Schema>> {
    return this.parse(await this.insist(route), schema);
  }

  parse<Schema extends z.ZodType>({ status, body }: Reply, schema: Schema): z.output<Schema> {
    if (status === 200) {
      const { data, error } = schema.safeParse(body);
      if (error) throw this.#unavailable(`its reply has an unknown shape at "${error.issues[0]?.path.join(".")}"`);
      return data;
    }
    const { code, message } = errorReply.safeParse(body).data ?? {};
    if (code && message && isErrorCode(code)) throw new DocentError(code, message);
    throw this.#unavailable(`it answered ${status}${message ? `, ${message}` : ""}`);
  }

  #unavailable(cause: string): DocentError {
    const { id } = this.unit;
    return new DocentError(
      "DAEMON_UNAVAILABLE",
      `${id} did not serve the call: ${cause}. Try again, or see \`docent logs ${id}\`.`,
    );
  }
}
