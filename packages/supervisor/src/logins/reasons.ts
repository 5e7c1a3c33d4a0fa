import { messageOf } from "@docent/common/errors";
import { OAuthError } from "@modelcontextprotocol/client";

const MAX_REASON_LENGTH = 300;

/** Why a step of OAuth failed, as a clause. A reply that could not be read is not quoted, as it may hold a token. */
export function reasonOf(error: unknown): string {
  if (error instanceof SyntaxError || (error instanceof Error && error.name === "ZodError"))
    return "the service's reply is not valid OAuth";
  const message = messageOf(error).replace(/Invalid OAuth error response.*/s, "no OAuth reply");
  const isCoded = error instanceof OAuthError && message !== error.code;
  return clause(isCoded ? `${error.code}: ${message}` : message);
}

/** A service's own words, fit for one line of a terminal. */
export function clause(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .slice(0, MAX_REASON_LENGTH)
    .replace(/[. ]+$/, "");
}
