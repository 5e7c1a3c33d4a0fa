import type { JsonObject } from "@docent/common/json";
import { INVALID_REQUEST } from "@docent/common/wire/messages";
import type { Client, Exchange, Question } from "../catalog/client.ts";
import type { Deadline } from "../supervision/deadline.ts";
import { RpcError } from "./link.ts";

/** A server may go on with a call that was given up, and its questions then are not for the next caller. */
const LINGER_MS = 5000;

export interface Call {
  exchange: Exchange;
  deadline: Deadline;
}

/** Works out whom a server means, since its own requests do not say which call they belong to. */
export class CallsInFlight {
  readonly #calls = new Set<Call>();
  readonly #abandoned = new Map<number, number>();
  #lastRoots: JsonObject = { roots: [] };

  constructor(
    private readonly server: string,
    /** The one client of a server that is not shared. */
    private readonly owner: Client | undefined,
  ) {}

  add(call: Call): void {
    this.#calls.add(call);
  }

  delete(call: Call, abandoned: boolean): void {
    this.#calls.delete(call);
    if (!abandoned) return;
    const { id } = call.exchange.client;
    this.#abandoned.set(id, (this.#abandoned.get(id) ?? 0) + 1);
    setTimeout(() => {
      const left = (this.#abandoned.get(id) ?? 1) - 1;
      if (left > 0) this.#abandoned.set(id, left);
      else this.#abandoned.delete(id);
    }, LINGER_MS).unref();
  }

  /** The calls of the only client that has any, newest first. */
  ofSoleClient(): Call[] {
    const calls = [...this.#calls].reverse();
    const clients = new Set([...calls.map(({ exchange }) => exchange.client.id), ...this.#abandoned.keys()]);
    return clients.size === 1 ? calls : [];
  }

  async forward(question: Question, signal: AbortSignal): Promise<JsonObject> {
    const isRoots = question.method === "roots/list";
    const calls = this.ofSoleClient();
    const exchange = calls[0]?.exchange;
    if (this.owner?.ask && (isRoots || !exchange)) return this.owner.ask(question, signal);
    if (!exchange && isRoots) return this.#lastRoots;
    if (!exchange) {
      const cause = this.#calls.size > 0 ? "several clients have calls in flight" : "no client has a call in flight";
      const text = `Docent cannot tell which client should answer ${question.method}: ${cause}. Set "shared": false on "${this.server}" to give each client its own.`;
      throw new RpcError(INVALID_REQUEST, text);
    }
    const capability = question.method.split("/")[0] ?? "";
    if (!exchange.capabilities[capability]) {
      if (isRoots) return this.#lastRoots;
      throw new RpcError(INVALID_REQUEST, `The calling client does not support ${capability}.`);
    }
    const resumes = calls.map(({ deadline }) => deadline.pause());
    try {
      const answer = await exchange.ask(question, signal);
      if (isRoots) this.#lastRoots = answer;
      return answer;
    } finally {
      for (const resume of resumes) resume();
    }
  }
}
