import type { CallCode } from "../../languages/sketch/code.ts";
import { prepareCall } from "./calls.ts";
import type { Run } from "./run.ts";
import { type Class, type Opaque, opaque } from "./values.ts";

const bases = new WeakMap<Class["scope"], Map<CallCode, Class | Opaque>>();

/** The base that a call makes, as in `class Users extends CrudOf(User)`. */
export async function baseMadeBy(code: CallCode, { scope }: Class, run: Run): Promise<Class | Opaque> {
  const made = bases.get(scope) ?? new Map<CallCode, Class | Opaque>();
  bases.set(scope, made);
  const known = made.get(code);
  if (known) return known;
  // A base that needs its own subclass stays unknown.
  made.set(code, opaque());
  const { call, callee } = await prepareCall(code, scope, run);
  const result = callee.is === "function" ? await run.apart(() => run.enter(callee, call)) : undefined;
  const base = result?.is === "class" ? result : { ...opaque(call.name), given: call.args };
  made.set(code, base);
  return base;
}
