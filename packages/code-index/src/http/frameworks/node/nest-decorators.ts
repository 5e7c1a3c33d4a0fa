import type { Mark } from "../../../languages/sketch/code.ts";
import type { Run } from "../../running/run.ts";
import type { Class, Closure, Value } from "../../running/values.ts";

/** The arguments of each of Nest's decorators, by its name. */
export type Decorators = Map<string, Value[]>;

/** Nest's decorators among some marks, also those that a project's own decorator returns or applies. */
export async function decoratorsOf(marks: Mark[] | undefined, around: Closure | Class, run: Run): Promise<Decorators> {
  const found: Decorators = new Map();
  function add(value: Value): void {
    if (value.is !== "opaque") return;
    const [, name] = /^@nestjs\/[\w/.-]+\.(\w+)\(\)$/.exec(value.outside ?? "") ?? [];
    const args = (value.given ?? []).filter((one) => one.is !== "opaque" || !/^@nestjs\/\w+$/.test(one.outside ?? ""));
    if (name === "applyDecorators") args.forEach(add);
    else if (name) found.set(name, args);
  }
  for (const mark of marks ?? []) add(await run.evaluateBeside(mark, around));
  return found;
}
