import { messageOf, systemCode } from "@docent/common/errors";

const NEVER_CONNECTED = [
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
];

function causes(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causes(error.cause)] : [error];
}

/** Whether a request failed before any connection was made. */
export function wasRefused(error: unknown): boolean {
  return causes(error).some((cause) => NEVER_CONNECTED.includes(systemCode(cause) ?? ""));
}

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
export function describeFailure(error: unknown): string {
  const innermost = causes(error).at(-1);
  return (messageOf(innermost) || (systemCode(innermost) ?? messageOf(error))).slice(0, 500).replace(/\.$/, "");
}
