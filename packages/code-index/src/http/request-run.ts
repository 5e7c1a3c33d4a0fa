import { grouped } from "@docent/common/lists";
import { methodNamed } from "./clients/any-client.ts";
import type { Client } from "./clients/client.ts";
import type { Route } from "./routes.ts";
import type { Call, Place } from "./running/call.ts";
import { evaluate, evaluateAll } from "./running/evaluate.ts";
import { instanceOf } from "./running/members.ts";
import { Run } from "./running/run.ts";
import { Scope } from "./running/scope.ts";
import type { Sources } from "./running/sources.ts";
import { isSmall } from "./running/starts.ts";
import { hasHole, holeFor, textOf, textsOf } from "./running/texts.ts";
import { type Class, type Closure, codeIn, text, type Value } from "./running/values.ts";
import { serviceOf } from "./services.ts";

/** A request that some code sends. */
export interface Sent {
  /** In capitals. Either may have holes. */
  method: string;
  url: string;
  /** Only the shape of the call says that it is a request. */
  isGuess: boolean;
  /** The calls that lead to it, from the function that was run to the call of the client. */
  way: Place[];
  /** The function that was run. There is none for a file's top level. */
  start: Closure | undefined;
}

interface Sending {
  method: Value | string;
  url: Value | undefined;
  base?: Value;
  isGuess?: boolean;
}

/** Follows the code that sends requests, through the project's own wrappers. */
export class RequestRun extends Run {
  /** The functions that are known to send a request for their callers. */
  readonly wrappers = new Set<Closure["code"]>();
  /** The methods with no body that send a request by their annotations. */
  readonly #declaredRequests = new Map<Closure["code"], Sending>();
  readonly #clients: Client[];
  readonly #routesByName: Map<string | undefined, Route[]>;
  #file = { path: "", lines: [] as number[], waiting: [] as Closure[], sent: [] as Sent[] };
  #start: Closure | undefined;

  constructor(sources: Sources, clients: Client[], routes: Route[]) {
    super(sources);
    this.#clients = clients;
    this.#routesByName = grouped(routes, ({ name }) => name);
  }

  /** The URL that a helper in a file makes from a route's name. Its parameters become holes. */
  urlOfRoute(name: string, path: string): Value | undefined {
    const service = serviceOf(path, this.sources.paths);
    const route = this.#routesByName.get(name)?.find((one) => one.service === service);
    return route && text(route.path.replace(/\{(\w+)\*?\}/g, (_, parameter: string) => holeFor(parameter)));
  }

  /** The requests that a file sends in the functions that hold some lines. */
  async readFile(path: string, lines: number[]): Promise<Sent[]> {
    const module = await this.module(path);
    if (!module) this.unfinished.add(path);
    this.#file = { path, lines, waiting: [], sent: [] };
    this.#start = undefined;
    if (module) await this.apart(() => evaluateAll(module.code, module.scope, this), path);
    const done = new Set<Closure["code"]>();
    for (const closure of this.#file.waiting) {
      if (done.has(closure.code)) continue;
      done.add(closure.code);
      this.#start = closure;
      await this.apart(() => this.#runForItself(closure), path);
    }
    return this.#file.sent;
  }

  request({ place }: Pick<Call, "place">, { method, url, base, isGuess = false }: Sending): void {
    const way = [...this.frames.flatMap(({ from }) => from ?? []), place];
    if (way[0]?.path !== this.#file.path) return;
    const start = base && textOf(base).replace(/\/$/, "");
    for (const verb of typeof method === "string" ? [method] : textsOf(method)) {
      for (const own of textsOf(url)) {
        const whole = start === undefined || /^https?:/.test(own) ? own : `${start}/${own.replace(/^\//, "")}`;
        this.#file.sent.push({
          method: hasHole(verb) ? verb : verb.toUpperCase(),
          url: whole,
          isGuess,
          way,
          start: this.#start,
        });
      }
    }
  }

  /** For `Client.onDeclared`: this method sends a request whenever it is called. */
  declareRequest(method: Closure, mark: Call, sending: Sending): void {
    this.#declaredRequests.set(method.code, sending);
    this.request(mark, sending);
  }

  override async enter(callee: Closure, call: Call): Promise<Value> {
    const declared = this.#declaredRequests.get(callee.code);
    if (declared) this.request(call, declared);
    return super.enter(callee, call);
  }

  async shouldEnter(callee: Closure, { name, args }: Call): Promise<boolean> {
    if (this.wrappers.has(callee.code)) return true;
    return isSmall(callee) && !methodNamed(name) && !args.some((one) => codeIn(one)?.is === "function");
  }

  async offer(call: Call): Promise<Value | undefined> {
    const isPlain = call.receiver?.is === "text" || call.receiver?.is === "list";
    for (const client of isPlain ? [] : this.#clientsOf(call.place.path)) {
      const result = await client.onCall?.(call, this);
      if (result) return result;
    }
    return undefined;
  }

  /** A wrapper whose inside could not be followed may still be called as a client is. */
  async passOver(call: Call, callee: Value): Promise<void> {
    if (callee.is === "function" && callee.code.body.length > 0) await this.#clients.at(-1)?.onCall?.(call, this);
  }

  protected override async declared(value: Closure | Class): Promise<void> {
    const { code, scope } = value;
    const { path, lines, waiting } = this.#file;
    const first = Math.min(code.line, ...(code.marks?.map(({ line }) => line) ?? []));
    const isOwn = scope.path === path && this.frames.every(({ from }) => !from);
    if (!isOwn || !lines.some((line) => first <= line && line <= code.end)) return;
    if (value.is === "function") {
      const holder = value.code.owner && (await this.classNamed({ type: value.code.owner, path }));
      waiting.push(holder ? { ...value, holder, self: instanceOf(holder, this) } : value);
      return;
    }
    const self = instanceOf(value, this);
    const inClass = new Scope(path, scope);
    inClass.variables.set("this", self);
    for (const member of value.code.members) {
      if (member.is === "function") await this.declared({ is: "function", code: member, scope, holder: value, self });
      else await evaluate(member.is === "assign" ? (member.value ?? member) : member, inClass, this);
    }
  }

  async #runForItself(closure: Closure): Promise<void> {
    const { body, marks } = closure.code;
    const declaring = body.length === 0 && marks?.length ? this.#clientsOf(closure.scope.path) : [];
    for (const client of declaring) await client.onDeclared?.(closure, await this.marksOf(marks, closure), this);
    await this.invoke(closure, []);
  }

  #clientsOf(path: string): Client[] {
    return this.#clients.filter(({ files }) => files.test(path));
  }
}
