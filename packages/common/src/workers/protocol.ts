import { DocentError, isErrorCode, messageOf, systemCode } from "../errors.ts";

/** The functions that a worker offers, by name. What they take and return must survive a structured clone. */
export type Tasks = Record<string, (input: never) => unknown>;

export interface TaskRequest {
  id: number;
  queue: string;
  name: string;
  input: unknown;
}

export type TaskReply = { id: number; output: never } | { id: number; failure: Failure };

/** A cloned error loses its class and its code, so they travel as data. */
interface Failure {
  message: string;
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

export function failureOf(error: unknown): Failure {
  return { message: messageOf(error), code: systemCode(error) };
}

export function errorOf({ message, code }: Failure): Error {
  if (code && isErrorCode(code)) return new DocentError(code, message);
  return new TaskError("threw", message, code);
}
