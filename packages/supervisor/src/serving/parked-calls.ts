import { randomUUID } from "node:crypto";
import { isObject, type JsonObject } from "@docent/common/json";
import { INVALID_PARAMS } from "@docent/common/wire/messages";
import type { Client, Exchange, Question } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";

/** How long a person may take over a question. */
const PARK_MS = 10 * 60_000;

/** One request of the client's. A call that asks questions takes several. */
export type Round = Omit<Exchange, "ask">;

/** A call from a client of the newer era, which can only be asked something by ending its request. */
class ParkedCall {
  readonly #abort = new AbortController();
  readonly #questions = new Map<string, { question: Question; answer(response: JsonObject): void }>();
  readonly outcome: Promise<JsonObject>;
  readonly client: Client;
  #round: Round | undefined;
  #interrupt = () => {};
  #asked = 0;
  #done = false;

  constructor(first: Round, start: (exchange: Exchange) => Promise<JsonObject>) {
    this.client = first.client;
    this.outcome = start({
      ...first,
      signal: this.#abort.signal,
      progress: (update) => this.#round?.progress(update),
      log: (params) => this.#round?.log(params),
      ask: (question, signal) => this.#ask(question, signal),
    }).finally(() => (this.#done = true));
    this.outcome.catch(() => {});
  }

  /** Resolves with the result, or with the questions that must be answered first. */
  async continue(round: Round, responses: JsonObject): Promise<{ result: JsonObject } | { inputRequests: JsonObject }> {
    for (const [key, response] of Object.entries(responses))
      if (isObject(response)) this.#questions.get(key)?.answer(response);
    const cancel = () => this.abandon(round.signal.reason);
    round.signal.addEventListener("abort", cancel);
    this.#round = round;
    try {
      while (!this.#done && this.#questions.size === 0)
        await Promise.race([this.outcome, new Promise<void>((resolve) => (this.#interrupt = resolve))]);
      if (this.#done) return { result: await this.outcome };
      return { inputRequests: Object.fromEntries([...this.#questions].map(([key, { question }]) => [key, question])) };
    } finally {
      this.#round = undefined;
      round.signal.removeEventListener("abort", cancel);
    }
  }

  abandon(reason: unknown): void {
    this.#abort.abort(reason);
  }

  #ask(question: Question, signal: AbortSignal): Promise<JsonObject> {
    const key = `question-${++this.#asked}`;
    return new Promise((resolve, reject) => {
      const drop = () => {
        this.#questions.delete(key);
        reject(new Error("The client did not answer."));
      };
      signal.addEventListener("abort", drop);
      this.#abort.signal.addEventListener("abort", drop);
      const answer = (response: JsonObject) => {
        this.#questions.delete(key);
        resolve(response);
      };
      this.#questions.set(key, { question, answer });
      this.#interrupt();
    });
  }
}

/** Holds calls while their client answers `input_required`, so that the server never gets one twice. */
export class ParkedCalls {
  readonly #parked = new Map<string, { call: ParkedCall; release(): void }>();

  get size(): number {
    return this.#parked.size;
  }

  /** Resolves once no call of this client's waits for input. */
  async whenDone(client: Client): Promise<void> {
    await Promise.allSettled(
      [...this.#parked.values()].flatMap(({ call }) => (call.client === client ? call.outcome : [])),
    );
  }

  start(round: Round, start: (exchange: Exchange) => Promise<JsonObject>): Promise<JsonObject> {
    return this.#run(new ParkedCall(round, start), round, {});
  }

  resume(state: string, round: Round, responses: JsonObject): Promise<JsonObject> {
    const parked = this.#parked.get(state);
    if (!parked) {
      const text =
        "OUTCOME_UNKNOWN: the call that asked for this input is gone, as it waited too long or Docent restarted. It was not repeated.";
      throw new RpcError(INVALID_PARAMS, text, { reason: "invalid_request_state" });
    }
    parked.release();
    return this.#run(parked.call, round, responses);
  }

  async #run(call: ParkedCall, round: Round, responses: JsonObject): Promise<JsonObject> {
    const step = await call.continue(round, responses);
    if ("result" in step) return step.result;
    const requestState = randomUUID();
    const release = () => {
      this.#parked.delete(requestState);
      clearTimeout(timer);
      call.client.closed.removeEventListener("abort", giveUp);
    };
    const giveUp = () => {
      release();
      call.abandon(new Error("The client did not answer."));
    };
    const timer = setTimeout(giveUp, PARK_MS).unref();
    call.client.closed.addEventListener("abort", giveUp);
    this.#parked.set(requestState, { call, release });
    return { resultType: "input_required", ...step, requestState };
  }
}
