import { DocentError } from "@docent/common/errors";
import { mapStrings } from "@docent/common/json";

/** A JSON-RPC error, which reaches the client with its code and data. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }

  /** The same error, with `change` applied to all of its text. */
  changedBy(change: (text: string) => string): RpcError {
    const { data } = mapStrings({ data: this.data }, change);
    return new RpcError(this.code, change(this.message), data);
  }
}

/** The server never got the request, so it is safe to send again. */
export class NotSent extends Error {}

/** The error for a call that may have had an effect, and so was not repeated. `event` is what cut it short. */
export function unknownOutcome(event: string, more: { cause?: string; fix?: string; logTail?: string } = {}) {
  const warning = "Its outcome is unknown: it may have taken effect, and it was not repeated.";
  const cause = [`${event}.`, warning, more.cause].filter(Boolean).join(" ");
  const fix = ["Check before you call again.", more.fix].filter(Boolean).join(" ");
  return new DocentError("OUTCOME_UNKNOWN", cause, { fix, logTail: more.logTail });
}

/** `send` gives this code only where the request had no effect or may be repeated, so another unit may be tried. */
export function isUnavailable(error: unknown): boolean {
  return error instanceof DocentError && error.code === "DAEMON_UNAVAILABLE";
}
