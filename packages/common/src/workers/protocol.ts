import { DocentError, errorFrom, failureOf, messageOf, systemCode } from "../errors.ts";

/** The functions that a worker offers, by name. What they take and return must survive a structured clone. */
export type Tasks = Record<string, (input: never) => unknown>;

export interface TaskRequest {
  id: number;
  queue: string;
  name: string;
  input: unknown;
}

export type TaskReply = { id: number; output: never } | { id: number; failure: SentError };

/** A cloned error loses its class and its fields, so they travel as data. */
interface SentError {
  cause: string;
  code: string | undefined;
}

/** A failure that the task itself caused. Any other error from a pool says nothing about the task. */
export class TaskError extends Error {
  constructor(
    readonly reason: "threw" | "crashed" | "out of memory" | "out of time",
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export function sendError(error: unknown): SentError {
  return error instanceof DocentError ? failureOf(error) : { cause: messageOf(error), code: systemCode(error) };
}

export function receiveError(sent: SentError): Error {
  return errorFrom(sent) ?? new TaskError("threw", sent.cause, sent.code);
}
