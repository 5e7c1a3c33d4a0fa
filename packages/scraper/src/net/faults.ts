import { messageOf, systemCode } from "@docent/common/errors";
import { BodyDamaged, BodyTooLarge } from "@docent/common/net/body";
import { BadRedirect } from "@docent/common/net/redirects";
import { TaskError } from "@docent/common/workers/protocol";

/** A URL that is left alone by rule. Trying again would change nothing. */
export class Skip extends Error {}

/** A URL that could not be fetched. */
export class FetchFailure extends Error {
  constructor(
    message: string,
    /** It may work later, so an earlier copy is worth keeping. */
    readonly passing: boolean,
  ) {
    super(message);
  }
}

/** Whether an error costs only the URL at hand, so that the scrape goes on. */
export function isPageFault(error: unknown): error is Error {
  return [Skip, FetchFailure, BadRedirect, BodyTooLarge, BodyDamaged, TaskError].some((kind) => error instanceof kind);
}

const CAUSES = new Map([
  ["ECONNREFUSED", "the connection was refused"],
  ["ECONNRESET", "the connection was cut"],
  ["ENOTFOUND", "the host name is unknown"],
  ["EAI_AGAIN", "the host name could not be looked up"],
  ["EPROTO", "the server does not speak HTTPS"],
]);

export function networkFault(error: unknown): Skip | FetchFailure {
  if (error instanceof Skip || error instanceof FetchFailure) return error;
  if (error instanceof BodyTooLarge) return new Skip(error.message);
  if (error instanceof BodyDamaged) return new FetchFailure(error.message, false);
  const code = systemCode(error) ?? "";
  const cause = CAUSES.get(code);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new FetchFailure(`${messageOf(error)}; for a private authority, set NODE_EXTRA_CA_CERTS`, false);
  }
  return new FetchFailure(cause ? `${cause} (${code})` : messageOf(error), code !== "ENOTFOUND" && code !== "EPROTO");
}
