import type { JsonObject } from "@docent/common/json";
import { INVALID_REQUEST } from "@docent/common/wire/messages";
import type { Client, Exchange, Question } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";
import type { Deadline } from "../supervision/deadline.ts";
import { Roots } from "./roots.ts";

/** A server may go on with a call that was given up, and its questions then are not for the next caller. */
const LINGER_MS = 30_000;

export interface CallInFlight {
  exchange: Exchange;
  deadline: Deadline;
}

/** Works out whom a server means, since its own requests do not say which call they belong to. */
export class CallsInFlight {
  readonly roots = new Roots();
  readonly #calls = new Set<CallInFlight>();
  /** When each client last gave up a call. */
  readonly #abandonedAt = new Map<number, number>();

  constructor(
    private readonly server: string,
    /** The one client of a server that is not shared. */
    private readonly owner: Client | undefined,
  ) {}

  add(call: CallInFlight): void {
    this.#calls.add(call);
  }

  delete(call: CallInFlight, abandoned: boolean): void {
    this.#calls.delete(call);
    if (!abandoned) return;
    this.#forgetOldCalls();
    this.#abandonedAt.set(call.exchange.client.id, performance.now());
  }

  /** A new process has nothing left to do for anyone. */
  restarted(): void {
    this.#abandonedAt.clear();
  }

  /** The calls of the only client that has any, newest first. */
  ofSoleClient(): CallInFlight[] {
    this.#forgetOldCalls();
    const clients = new Set([...this.#callers(), ...this.#abandonedAt.keys()]);
    return clients.size === 1 ? [...this.#calls].reverse() : [];
  }

  async forward(question: Question, signal: AbortSignal): Promise<JsonObject> {
    const calls = this.ofSoleClient();
    const exchange = calls[0]?.exchange;
    const capability = question.method.split("/")[0] ?? "";
    const askOwner = this.owner?.ask;
    const askCaller = async (caller: Exchange) => {
      const resumes = calls.map(({ deadline }) => deadline.pause());
      try {
        return await caller.ask(question, signal);
      } finally {
        for (const resume of resumes) resume();
      }
    };

    if (capability === "roots") {
      if (askOwner) return this.roots.answer(() => askOwner(question, signal));
      return this.roots.answer(exchange?.capabilities.roots ? () => askCaller(exchange) : undefined);
    }
    if (exchange?.capabilities[capability]) return askCaller(exchange);
    if (exchange) throw new RpcError(INVALID_REQUEST, `The calling client does not support ${capability}.`);
    if (askOwner) return askOwner(question, signal);
    const fix = `Set "shared": false on "${this.server}" to give each client its own.`;
    throw new RpcError(
      INVALID_REQUEST,
      `Docent cannot tell which client should answer ${question.method}: ${this.#whyUnclear()}. ${fix}`,
    );
  }

  #callers(): Set<number> {
    return new Set([...this.#calls].map(({ exchange }) => exchange.client.id));
  }

  #whyUnclear(): string {
    const { size } = this.#callers();
    if (size === 0) return "no client has a call in flight";
    if (size === 1) return "another client has just given up a call that may still be running";
    return "several clients have calls in flight";
  }

  #forgetOldCalls(): void {
    for (const [client, at] of this.#abandonedAt)
      if (performance.now() - at > LINGER_MS) this.#abandonedAt.delete(client);
  }
}
