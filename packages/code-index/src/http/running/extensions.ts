import { serviceOf } from "../services.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { Closure, Value } from "./values.ts";

export const isExtension = (value: Value | undefined): boolean =>
  value?.is === "function" && value.code.parameters[0]?.isReceiver === true;

/**
 * The extension function that is called on another project's object. The graph seldom knows that object's type, so
 * otherwise it is the only one of that name in the caller's project, or else in the repository.
 */
export async function extensionNamed(name: string, line: number, scope: Scope, run: Run): Promise<Value | undefined> {
  // An extension that calls its own name means the other project's method.
  const isFree = (value: Value | undefined): value is Closure =>
    value?.is === "function" && isExtension(value) && !run.frames.some(({ closure }) => closure.code === value.code);
  const resolved = await run.meaningAt(scope.path, line, name, true);
  if (isFree(resolved)) return resolved;

  const named: Closure[] = [];
  for (const definition of await run.sources.definitions(name)) {
    const value = definition.symbol.name === name ? await run.valueOf(definition) : undefined;
    if (isFree(value)) named.push(value);
  }
  const projectOf = ({ path }: Scope) => serviceOf(path, run.sources.paths);
  const near = named.filter((one) => projectOf(one.scope) === projectOf(scope));
  const [first, ...others] = near.length > 0 ? near : named;
  return others.every((one) => one.scope === first?.scope) ? first : undefined;
}
