import type { RouteRun } from "../route-run.ts";
import type { Router } from "../router.ts";
import type { Call } from "../running/call.ts";
import type { Module } from "../running/modules.ts";
import type { Class, Closure, Value } from "../running/values.ts";

type Result<Found> = Promise<Found> | Found;

/** How one framework declares routes. Each hook is optional, and those that give undefined leave the matter to others. */
export interface Framework {
  name: string;
  /** The files that it may be used in. */
  files: RegExp;
  /** A file whose text matches this may make, fill or mount a router, and so all its code is followed. */
  sign: RegExp;
  /** A call of a function that the repository does not define, such as the one that makes an application. */
  onCall?(call: Call, run: RouteRun): Result<Value | undefined>;
  /** A method of one of its routers. Undefined gives the router again, as a chain of calls needs. */
  onRouter?(router: Router, call: Call, run: RouteRun): Result<Value | undefined>;
  /** A class, or a function or method with decorators or annotations, which come evaluated. */
  onDeclared?(declared: Closure | Class, marks: Call[], run: RouteRun): Result<void>;
  /** A file that has its sign, before any of its code is followed. */
  onFile?(module: Module, run: RouteRun): Result<void>;
  /** After all files, for what needs them all. */
  onEnd?(run: RouteRun): Result<void>;
}
