import type { FunctionCode } from "../../../languages/sketch/code.ts";
import type { Call } from "../../running/call.ts";
import type { Scope } from "../../running/scope.ts";
import { outerMethodOf } from "../../running/structs.ts";
import { type Closure, eachOf, type Value } from "../../running/values.ts";

const TAKES_REQUEST = /^(?:http\.(?:ResponseWriter|Request)|(?:gin|echo)\.Context)$/;

export const takesRequest = ({ parameters }: FunctionCode): boolean =>
  parameters.some(({ type }) => TAKES_REQUEST.test(type?.name ?? ""));

const isMiddleware = ({ parameters }: FunctionCode) =>
  parameters.some(({ type }) => /Handler(?:Func)?$/.test(type?.name ?? ""));

function liesIn(scope: Scope | undefined, outer: Scope): boolean {
  return scope !== undefined && (scope === outer || liesIn(scope.outer, outer));
}

/** The function that has returned a closure. One that is written in or around the call has none. */
function makerOf({ code, scope }: Closure, call: Call): Closure | undefined {
  const isStillRunning = call.run.frames.some(({ closure }) => closure === scope.closure);
  return code.name || isStillRunning || liesIn(call.scope, scope) ? undefined : scope.closure;
}

/** A value and all that it may wrap, as `auth(log(h))` wraps `h`. Each comes before what is inside it. */
export function wrappedBy(start: Value | undefined, call: Call): Value[] {
  const found = new Set(eachOf(start));
  for (const value of found) {
    const maker = value.is === "function" ? makerOf(value, call) : undefined;
    const captured = maker?.code.parameters.map(({ name }) =>
      value.is === "function" ? value.scope.get(name) : undefined,
    );
    const inside = value.is === "opaque" ? value.given : captured;
    for (const one of inside?.flatMap(eachOf) ?? []) found.add(one);
  }
  return [...found];
}

/** The function that answers: the innermost one that takes a request, or the function that makes it. */
export async function handlerIn(given: Value | undefined, call: Call): Promise<Closure | undefined> {
  const values = wrappedBy(given, call);
  const written = values.filter((value) => value.is === "function").filter((one) => !makerOf(one, call));
  const plain = written.findLast(({ code }) => takesRequest(code));
  if (plain) return plain;
  const makers = values.flatMap((value) => {
    if (value.is === "function") return makerOf(value, call) ?? [];
    return (value.is === "opaque" && value.madeBy) || [];
  });
  const maker = makers.find(
    ({ code }) => /Handler(?:Func)?$|^any$/.test(code.returns?.name ?? "") && !isMiddleware(code),
  );
  const adapted = written.findLast(({ code }) => !isMiddleware(code));
  // An adapter is given the function that does the work, and a maker is given what its handler needs.
  const doesWork = adapted?.code.parameters.some(({ type }) => /(?:Context|Ctx|Request)$/.test(type?.name ?? ""));
  const found = doesWork ? adapted : (maker ?? adapted);
  if (found) return found;
  for (const value of values) {
    const type =
      value.is === "instance"
        ? value.of
        : value.is === "opaque" && value.type && (await call.run.classNamed(value.type));
    const method = type && (await outerMethodOf(type, "ServeHTTP", call.run));
    if (method) return method;
  }
  return undefined;
}
