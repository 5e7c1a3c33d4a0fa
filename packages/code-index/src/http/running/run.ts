import { setImmediate } from "node:timers/promises";
import { roleOf } from "@docent/common/file-role";
import type { Definition } from "../../graph/graph.ts";
import { lastName } from "../../languages/expressions.ts";
import type { ClassCode, Code, FunctionCode, Mark } from "../../languages/sketch/code.ts";
import type { Call, Place } from "./call.ts";
import { prepareCall } from "./calls.ts";
import { evaluate, evaluateAll } from "./evaluate.ts";
import { Module } from "./modules.ts";
import { Scope } from "./scope.ts";
import type { Sources } from "./sources.ts";
import { type Class, type Closure, choiceOf, type Opaque, opaque, type TypeRef, type Value } from "./values.ts";

/** Of one function or file that is run for its own sake, with all that it calls. */
export const MAX_STEPS = 200_000;
export const MAX_CALL_DEPTH = 24;
const TURN_MILLISECONDS = 10;

/** A function that is being run, and the call that led into it. */
export interface Frame {
  closure: Closure;
  from?: Place;
}

/**
 * Follows a repository's code without running it. A subclass says which calls are followed, and what is made of the
 * calls of other projects' functions.
 */
export abstract class Run {
  frames: Frame[] = [];
  /** The files that could not be parsed, or followed to their end. */
  readonly unfinished = new Set<string>();
  readonly #modules = new Map<string, Module | undefined>();
  readonly #meanings = new Map<string, Definition[]>();
  #steps = 0;
  #turnStart = performance.now();

  constructor(readonly sources: Sources) {}

  /** Whether a call of the repository's own function is followed. */
  abstract shouldEnter(callee: Closure, call: Call): Promise<boolean>;
  /** Gives the result of a call of another project's function, if it is known. */
  abstract offer(call: Call): Promise<Value | undefined>;
  /** Told of each call that was neither followed nor known. */
  abstract passOver(call: Call, callee: Value): Promise<void>;
  /** Told of each function and class as its definition is met. */
  protected async declared(_value: Closure | Class): Promise<void> {}
  /** Told of each file when it is first needed. */
  protected async loaded(_module: Module): Promise<void> {}

  takeStep(): boolean {
    return ++this.#steps <= MAX_STEPS;
  }

  /** Runs something that does not belong to the calls in progress, such as the top level of a file. */
  async apart<Result>(work: () => Promise<Result>, path?: string): Promise<Result> {
    const [frames, steps] = [this.frames, this.#steps];
    this.frames = [];
    if (path !== undefined) this.#steps = 0;
    const result = await work();
    this.frames = frames;
    if (path === undefined) return result;
    if (this.#steps > MAX_STEPS) this.unfinished.add(path);
    this.#steps = steps;
    return result;
  }

  async module(path: string): Promise<Module | undefined> {
    if (this.#modules.has(path)) return this.#modules.get(path);
    const code = await this.sources.sketchOf(path);
    const module = code && new Module(path, code, this);
    this.#modules.set(path, module);
    if (module) await this.loaded(module);
    return module;
  }

  /** The value of what the repository defines under a name, as a line uses it. */
  async meaningAt(path: string, line: number, name: string, isMember: boolean, nth = 0): Promise<Value | undefined> {
    const key = `${line} ${isMember} ${nth} ${name} ${path}`;
    const definitions = this.#meanings.get(key) ?? (await this.sources.meaningAt(path, line, name, isMember, nth));
    this.#meanings.set(key, definitions);
    return this.valueOf(definitions.find(({ symbol }) => !symbol.declaration) ?? definitions[0]);
  }

  async valueOf(definition: Definition | undefined): Promise<Value | undefined> {
    // A vendored package is another project's, and its functions are known by their names.
    const isValue = definition && definition.symbol.kind !== "namespace" && roleOf(definition.path) !== "vendored";
    return isValue ? (await this.module(definition.path))?.definedAs(definition) : undefined;
  }

  /** The class that a type names, if the repository defines it. */
  async classNamed({ type, path }: TypeRef): Promise<Class | undefined> {
    const name = lastName(type.name);
    const own = name === type.name ? await (await this.module(path))?.variable(name) : undefined;
    const value = own?.is === "class" ? own : await this.meaningAt(path, type.line, name, name !== type.name);
    return value?.is === "class" ? value : undefined;
  }

  /** A name that the repository does not define, with the module that its file imports it from. */
  async outsideNamed(path: string, written: string): Promise<Opaque> {
    const [first = "", ...rest] = written.split(".");
    const entry = (await this.sources.factsOf(path))?.imports.find(({ as }) => as === first);
    const start = entry ? [entry.module, ...(entry.name && entry.name !== "default" ? [entry.name] : [])] : [first];
    // In Python's `from . import urls`, the module already ends in a dot.
    const outside = [...start, ...rest].reduce((way, part) => (way.endsWith(".") ? way + part : `${way}.${part}`));
    return { ...opaque(lastName(written)), outside };
  }

  async declare(code: FunctionCode | ClassCode, scope: Scope): Promise<Value> {
    const own = scope.outer ? undefined : (await this.module(scope.path))?.valueOf(code);
    const value = own ?? (code.is === "class" ? { is: "class", code, scope } : { is: "function", code, scope });
    if (code.name && scope.outer) scope.variables.set(code.name, value);
    if (value.is === "class" || value.is === "function") await this.declared(value);
    return value;
  }

  /** The decorators or annotations of something that is declared in a function or class. None of them is run. */
  async marksOf(marks: Mark[] | undefined, around: Closure | Class): Promise<Call[]> {
    const calls: Call[] = [];
    for (const mark of marks ?? []) calls.push((await prepareCall(mark, this.#scopeOf(around), this)).call);
    return calls;
  }

  /** The value of code that stands in the head of a function or class, such as a parameter's default. */
  evaluateBeside(code: Code, around: Closure | Class): Promise<Value> {
    return evaluate(code, this.#scopeOf(around), this);
  }

  #scopeOf(around: Closure | Class): Scope {
    const scope = new Scope(around.scope.path, around.scope);
    const self = around.is === "class" ? around : around.self;
    if (self) scope.variables.set("this", self);
    return scope;
  }

  enter(callee: Closure, { args, named, place }: Call): Promise<Value> {
    return this.invoke(callee, args, named, place);
  }

  /** Runs a function. A parameter that gets no argument is unknown, unless a call in the code leaves it to its default. */
  async invoke(closure: Closure, args: Value[], named = new Map<string, Value>(), from?: Place): Promise<Value> {
    const { code, self } = closure;
    if (this.frames.some((frame) => frame.closure.code === code)) return opaque();
    if (this.frames.length >= MAX_CALL_DEPTH) {
      this.unfinished.add(closure.scope.path);
      return opaque();
    }
    await this.#giveWay();
    const scope = new Scope(closure.scope.path, closure.scope, closure);
    if (self) for (const name of ["this", code.self ?? "this"]) scope.variables.set(name, self);
    this.frames.push({ closure, from });
    const isOwnStart = from === undefined && this.frames.length === 1;
    for (const [at, { name, type, fallback, rest, isField }] of code.parameters.entries()) {
      const unknown: Opaque = {
        ...opaque(name),
        type: type && { type, path: scope.path },
        ...(isOwnStart && { isGiven: true }),
      };
      const others = [...named].filter(([key]) => !code.parameters.some((one) => one.name === key));
      let value = named.get(name) ?? args[at];
      if (rest && from)
        value = rest === "list" ? { is: "list", items: args.slice(at) } : { is: "table", entries: new Map(others) };
      if (!value && fallback && from) value = await evaluate(fallback, scope, this);
      scope.variables.set(
        name,
        value?.is === "opaque" ? { ...value, type: value.type ?? unknown.type } : (value ?? unknown),
      );
      if (isField && self?.is === "instance") self.fields.set(name, scope.variables.get(name) ?? unknown);
    }
    await evaluateAll(code.body, scope, this);
    this.frames.pop();
    return choiceOf(scope.returned);
  }

  async #giveWay(): Promise<void> {
    if (performance.now() - this.#turnStart < TURN_MILLISECONDS) return;
    await setImmediate();
    this.sources.signal.throwIfAborted();
    this.#turnStart = performance.now();
  }
}
