import type { RequestRun } from "../request-run.ts";
import type { Call } from "../running/call.ts";
import type { Closure, Value } from "../running/values.ts";

type Result<Found> = Promise<Found> | Found;

/** How one family of HTTP clients is called. */
export interface Client {
  /** The files that it may be used in. */
  files: RegExp;
  /** The functions that have a match of this are followed. Those that only call a wrapper are found through the graph. */
  sign: RegExp;
  /** A call that is not followed into the repository's code. Undefined leaves it to the other clients. */
  onCall?(call: Call, run: RequestRun): Result<Value | undefined>;
  /** A method with no body that annotations make a request, as in Retrofit. */
  onDeclared?(method: Closure, marks: Call[], run: RequestRun): Result<void>;
}
