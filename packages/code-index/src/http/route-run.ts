import { docText, withoutMarks } from "../languages/extraction/lead-ins.ts";
import { allIn } from "../languages/sketch/code.ts";
import type { Framework } from "./frameworks/framework.ts";
import { ANY, type Mount, type RouteEntry, type Router } from "./router.ts";
import type { Call, Place } from "./running/call.ts";
import { evaluateAll } from "./running/evaluate.ts";
import { concreteClassesOf } from "./running/implementations.ts";
import { instanceOf, memberOf } from "./running/members.ts";
import type { Module } from "./running/modules.ts";
import { Run } from "./running/run.ts";
import type { Sources } from "./running/sources.ts";
import { functionsOf, isSmall } from "./running/starts.ts";
import { type Class, type Closure, codeIn, eachOf, type Value } from "./running/values.ts";

/** Follows the code that sets up a server, and collects its routers. */
export class RouteRun extends Run {
  readonly routers: Router[] = [];
  /** The functions that other code has led into. What they gave when run for their own sake is then void. */
  readonly entered = new Set<Closure["code"]>();
  readonly #frameworksOf: ReadonlyMap<string, Framework[]>;
  readonly #frameworks: Framework[];
  readonly #shared = new Map<string, Router>();
  #start: Closure["code"] | undefined;

  /** `frameworksOf` has the files that show a framework's sign. */
  constructor(sources: Sources, frameworksOf: ReadonlyMap<string, Framework[]>, all: Framework[]) {
    super(sources);
    this.#frameworksOf = frameworksOf;
    const inUse = new Set([...frameworksOf.values()].flat());
    this.#frameworks = all.filter((framework) => inUse.has(framework));
  }

  /** The top levels come first, so that most functions are met where they are called. */
  async readAll(): Promise<void> {
    const modules: Module[] = [];
    for (const path of this.#frameworksOf.keys()) {
      const module = await this.module(path);
      if (module) modules.push(module);
      else this.unfinished.add(path);
    }
    const functions: Closure[] = [];
    for (const module of modules) functions.push(...(await functionsOf(module)));
    const mainFirst = functions.toSorted((a, b) => a.code.parameters.length - b.code.parameters.length);
    for (const closure of mainFirst) {
      if (this.entered.has(closure.code) || !(await this.#hasSign(closure))) continue;
      this.#start = closure.code;
      await this.apart(() => super.invoke(closure, []), closure.scope.path);
    }
    this.#start = undefined;
    for (const framework of this.#frameworks) await framework.onEnd?.(this);
  }

  /** The files that show a framework's sign. */
  filesOf(framework: Framework): string[] {
    return [...this.#frameworksOf].flatMap(([path, frameworks]) => (frameworks.includes(framework) ? path : []));
  }

  router(framework: Framework, place: Place, { prefix = "", isApp = false } = {}): Router {
    const router: Router = {
      is: "router",
      framework: framework.name,
      place,
      prefix,
      isApp,
      routes: [],
      mounts: [],
      settings: new Map(),
      start: this.#start,
    };
    this.routers.push(router);
    return router;
  }

  /** One application for each key, such as a project's folder, for a framework that finds its controllers by itself. */
  sharedRouter(framework: Framework, key: string, place: Place, isApp = true): Router {
    const router = this.#shared.get(`${framework.name} ${key}`) ?? this.router(framework, place, { isApp });
    router.start = undefined;
    this.#shared.set(`${framework.name} ${key}`, router);
    return router;
  }

  /** Returns the entry, which a later call in a chain may still change. */
  route(router: Router, entry: RouteEntry): RouteEntry {
    entry.start = this.#start;
    router.routes.push(entry);
    return entry;
  }

  /** Something is mounted at a path, and may be a server of another project's, such as one for GraphQL. */
  handOver(router: Router, path: string, place: Place): void {
    this.route(router, { methods: [ANY], path: path.replace(/\/\{\w+\*\}$/, ""), place, isHandedOver: true });
  }

  mount(parent: Router, path: string, router: Router, more: Partial<Mount> = {}): Router {
    parent.mounts.push({ path, router, ...more, start: this.#start });
    return router;
  }

  /** A new router that is mounted in another. */
  group(parent: Router, path: string, place: Place): Router {
    const router: Router = {
      ...parent,
      place,
      prefix: "",
      isApp: false,
      routes: [],
      mounts: [],
      settings: new Map(parent.settings),
      start: this.#start,
    };
    this.routers.push(router);
    return this.mount(parent, path, router);
  }

  /** The comment that ends right above a line, without its signs and tags. */
  async commentAbove(line: number, path: string): Promise<string | undefined> {
    const above = (await this.sources.textOf(path)).split("\n", line - 1);
    const comment = above.slice(above.findLastIndex((text) => !/^\s*(?:\/\/|\/\*|\*|#(?!\[))/.test(text)) + 1);
    return docText(withoutMarks(comment.join("\n")).replace(/^\s*@\w.*/ms, "")) || undefined;
  }

  override invoke(closure: Closure, args: Value[], named?: Map<string, Value>, from?: Place): Promise<Value> {
    if (closure.code !== this.#start) this.entered.add(closure.code);
    return super.invoke(closure, args, named, from);
  }

  async shouldEnter(callee: Closure, { args, named, receiver }: Call): Promise<boolean> {
    const given = [...args, ...named.values(), ...(receiver ? [receiver] : [])];
    if (callee.code.body.length === 0) return false;
    if (given.some(holdsRouter) || (await this.#hasSign(callee))) return true;
    // A function that is given a handler mostly wraps it, and the handler is what is wanted.
    return isSmall(callee) && !args.some((one) => codeIn(one)?.is === "function");
  }

  async offer(call: Call): Promise<Value | undefined> {
    const router = eachOf(call.receiver).find((one) => one.is === "router");
    if (router && call.receiver?.is !== "list") {
      const owner = this.#frameworks.find(({ name }) => name === router.framework);
      return (await owner?.onRouter?.(router, call, this)) ?? router;
    }
    for (const framework of this.#frameworks.filter(({ files }) => files.test(call.place.path))) {
      const result = await framework.onCall?.(call, this);
      if (result) return result;
    }
    return undefined;
  }

  /** A function that is handed to another project, as to `then` or `describe`, is taken to be called. */
  async passOver(call: Call, callee: Value): Promise<void> {
    const { args } = call;
    if (callee.is === "function" && args.some(holdsRouter)) await this.#enterImplementations(callee, call);
    for (const value of args) {
      if (value.is === "function" && !value.code.name && (await this.#hasSign(value))) await this.invoke(value, []);
    }
  }

  protected override async loaded(module: Module): Promise<void> {
    const frameworks = this.#frameworksOf.get(module.path);
    if (!frameworks) return;
    const start = this.#start;
    this.#start = undefined;
    await this.apart(async () => {
      for (const framework of frameworks) await framework.onFile?.(module, this);
      await evaluateAll(module.code, module.scope, this);
    }, module.path);
    this.#start = start;
  }

  protected override async declared(value: Closure | Class): Promise<void> {
    const frameworks = this.#frameworksOf.get(value.scope.path)?.filter(({ onDeclared }) => onDeclared) ?? [];
    if (frameworks.length === 0 || (value.is === "function" && !value.code.marks?.length)) return;
    const marks = await this.marksOf(value.code.marks, value);
    for (const framework of frameworks) await framework.onDeclared?.(value, marks, this);
    if (value.is !== "class") return;
    const { scope } = value;
    for (const code of value.code.members) {
      if (code.is === "class") await this.declared({ is: "class", code, scope });
      if (code.is === "function")
        await this.declared({ is: "function", code, scope, holder: value, self: instanceOf(value, this) });
    }
  }

  /** An interface's method that is handed a router is mostly called on each implementation in turn. */
  async #enterImplementations({ holder, code }: Closure, call: Call): Promise<void> {
    for (const type of holder?.code.kind ? await concreteClassesOf(holder, this) : []) {
      const method = await memberOf(type, code.name ?? "", this);
      if (method?.is === "function") await this.enter(method, call);
    }
  }

  /** Whether a function's own lines show a framework's sign. */
  async #hasSign({ code, scope }: Closure): Promise<boolean> {
    const frameworks = this.#frameworksOf.get(scope.path);
    if (!frameworks || code.body.length === 0) return false;
    const lines = (await this.sources.textOf(scope.path))
      .split("\n", code.end)
      .slice(code.line - 1)
      .join("\n");
    return (
      frameworks.some(({ sign }) => sign.test(lines)) &&
      allIn(code.body).some(({ is }) => is === "call" || is === "function")
    );
  }
}

function holdsRouter(value: Value): boolean {
  if (value.is === "table") return [...value.entries.values()].some(({ is }) => is === "router");
  if (value.is === "instance") return [...value.fields.values()].some(({ is }) => is === "router");
  return eachOf(value).some(({ is }) => is === "router");
}
