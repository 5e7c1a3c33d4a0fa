import type { FunctionCode } from "../../languages/sketch/code.ts";
import type { Module } from "./modules.ts";
import type { Run } from "./run.ts";
import type { Closure, Value } from "./values.ts";

const fileFunctions = new WeakMap<Module, FunctionCode>();

/** What holds while a block runs, also in the functions that it calls, such as the prefix of a group of routes. */
export class Surroundings<State> {
  readonly #states = new WeakMap<Closure, State>();

  current({ frames }: Run): State | undefined {
    return frames.map(({ closure }) => this.#states.get(closure)).findLast(Boolean);
  }

  /** Does nothing where the block is no function. */
  async run(block: Value | undefined, state: State, run: Run, args: Value[] = []): Promise<void> {
    if (block?.is !== "function") return;
    const closure = { ...block };
    this.#states.set(closure, state);
    await run.invoke(closure, args);
  }

  /** Runs a file's top level as a block, as where one file of routes includes another. */
  async runFile(path: string, state: State, run: Run): Promise<void> {
    const module = await run.module(path);
    if (!module) return;
    const code = fileFunctions.get(module) ?? { is: "function", parameters: [], body: module.code, line: 1, end: 1 };
    fileFunctions.set(module, code);
    await this.run({ is: "function", code, scope: module.scope }, state, run);
  }
}
