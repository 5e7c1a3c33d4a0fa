import type { CallCode } from "../../languages/sketch/code.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { Arguments, Value } from "./values.ts";

/** Lines of a file, and the function or class that they are or lie in. */
export interface Place {
  path: string;
  line: number;
  end: number;
  name?: string;
}

/** A call, or a decorator or annotation, with its arguments evaluated. */
export interface Call extends Arguments {
  /** The last name of what is called, or "" where a value is called. */
  name: string;
  /** What stands before the dot; or where a value is called, that value. */
  receiver?: Value;
  /** The way to it, if another project defines it: `express.Router`, `fastapi.APIRouter`, or a bare `fetch`. */
  outside?: string;
  code: CallCode;
  scope: Scope;
  place: Place;
  run: Run;
}

/** An argument that may be given by its place or by one of some names. */
export function argumentOf({ args, named }: Arguments, at: number, ...names: string[]): Value | undefined {
  return names.map((name) => named.get(name)).find(Boolean) ?? args[at];
}
