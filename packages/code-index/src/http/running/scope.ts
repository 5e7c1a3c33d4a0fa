import type { Closure, Value } from "./values.ts";

/** The variables of a file or of one run of a function. */
export class Scope {
  readonly variables = new Map<string, Value>();
  /** What a function has returned so far. */
  readonly returned: Value[] = [];

  constructor(
    readonly path: string,
    readonly outer?: Scope,
    readonly closure?: Closure,
  ) {}

  /** The scope that has a variable. */
  owner(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.outer?.owner(name);
  }

  get(name: string): Value | undefined {
    return this.owner(name)?.variables.get(name);
  }

  /** The nearest function around this scope that is a method. */
  get method(): Closure | undefined {
    return this.closure?.holder ? this.closure : this.outer?.method;
  }
}
