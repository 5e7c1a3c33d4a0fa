import { systemCode } from "@docent/common/errors";
import { causeOf } from "@docent/common/net/http";

const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"];

/** An error and those behind it. The SDK wraps the system's error in one of its own. */
function chainOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause instanceof Error ? [error, ...chainOf(error.cause)] : [error];
}

function isConnectFailure(error: unknown): boolean {
  // Node tries each address of a name, and gathers their failures.
  if (error instanceof AggregateError) return error.errors.every(isConnectFailure);
  if (NEVER_CONNECTED.includes(systemCode(error) ?? "")) return true;
  // A code such as EHOSTUNREACH can also end a connection that has already carried the request.
  return error instanceof Error && "syscall" in error && error.syscall === "connect";
}

/** Whether a request failed before any connection was made. */
export function wasRefused(error: unknown): boolean {
  return chainOf(error).some(isConnectFailure);
}

/** The innermost reason for a failure, as a clause. */
export function describeFailure(error: unknown): string {
  return causeOf(chainOf(error).at(-1)).slice(0, 500);
}
