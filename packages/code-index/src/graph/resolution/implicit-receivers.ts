import { evaluate, type Place } from "./evaluate.ts";
import type { Loader } from "./loader.ts";
import { memberOf } from "./members.ts";
import { isEntity, type Value } from "./values.ts";

/** The members of that name in the innermost implicit receiver that has any. A name with a capital is a type's. */
export function ofImplicitReceivers(loader: Loader, place: Place, name: string, argumentCount?: number): Value[] {
  const { file, line } = place;
  if (!file.facts.implicitReceivers || !/^[a-z_]/.test(name)) return [];
  for (const [index, { value, start, end }] of file.facts.implicitReceivers.entries()) {
    if (line < start || line > end) continue;
    const receivers = loader.memo(`receiver ${index} ${file.path}`, () =>
      evaluate(loader, { ...place, line: start }, value),
    );
    const members = receivers.flatMap((one) => memberOf(loader, place, one, name, argumentCount)).filter(isEntity);
    if (members.length > 0) return members;
  }
  return [];
}
