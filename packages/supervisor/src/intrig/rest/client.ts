import { errorReply } from "@docent/common/api-routes";
import { DocentError, isErrorCode } from "@docent/common/errors";
import type * as z from "zod";
import { send } from "../../calls/send.ts";
import type { Deadline } from "../../supervision/deadline.ts";
import type { Unit } from "../../supervision/unit.ts";
import { type ApiLink, get, type RestReply } from "./http.ts";

/** One client for both kinds of API daemon, for the length of one tool call. Every route is a read. */
export class ApiClient {
  /** The daemon that answered last. */
  link: ApiLink | undefined;

  constructor(
    readonly unit: Unit<ApiLink>,
    private readonly deadline: Deadline,
  ) {}

  /** A server error is tried again, and the last one is returned. With `mayFail`, a 500 is the route's answer. */
  request(route: string, { mayFail = false } = {}): Promise<RestReply> {
    let tries = 0;
    return send(this.unit, { repeatable: true, deadline: this.deadline }, async (link, signal) => {
      const isLastTry = ++tries > this.unit.policy.retries;
      const reply = await get(link, route, signal).catch((error) => {
        link.onUnanswered?.();
        throw error;
      });
      const isOutage = reply.status === 502 || reply.status === 503;
      const isWorthRetrying = reply.status >= 500 && !mayFail && !isLastTry;
      if (isOutage || isWorthRetrying) throw new Error(`it answered ${reply.status}`);
      this.link = link;
      return reply;
    });
  }

  async read<Schema extends z.ZodType>(route: string, schema: Schema): Promise<z.output<Schema>> {
    return this.parse(await this.request(route), schema);
  }

  parse<Schema extends z.ZodType>({ status, body }: RestReply, schema: Schema): z.output<Schema> {
    if (status === 200) {
      const { data, error } = schema.safeParse(body);
      if (error) throw this.#unavailable(`its reply has an unknown shape at "${error.issues[0]?.path.join(".")}"`);
      return data;
    }
    const { code, message } = errorReply.safeParse(body).data ?? {};
    if (code && message && isErrorCode(code)) throw new DocentError(code, message);
    throw this.#unavailable(message ? `it answered ${status}, ${message}` : `it answered ${status}`);
  }

  #unavailable(cause: string): DocentError {
    const { id } = this.unit;
    const fix = `Try again, or see \`docent logs ${id}\`.`;
    return new DocentError("DAEMON_UNAVAILABLE", `${id} did not serve the call: ${cause}.`, { fix });
  }
}
