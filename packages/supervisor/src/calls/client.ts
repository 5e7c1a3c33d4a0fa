import type { JsonObject } from "@docent/common/json";
import type { Caller, Progress, ToolContext } from "@docent/common/tools/definition";

/** A request from a server to a client: sampling, elicitation or roots. */
export interface Question {
  method: string;
  params?: JsonObject;
}

/** One editor window, HTTP session or command. */
export interface Client {
  id: number;
  caller: Caller;
  /** Globs that narrow its tools. */
  tools?: string[];
  compact: boolean;
  /** Aborts when it has gone. */
  closed: AbortSignal;
  notify(method: string, params?: JsonObject): void;
  /** Asks outside any call, which only a client of the older era allows. */
  ask?(question: Question, signal: AbortSignal): Promise<JsonObject>;
}

/** One request of a client's, and the ways back to it while that lasts. */
export interface Exchange {
  client: Client;
  signal: AbortSignal;
  /** An earlier supervisor may have acted on it. */
  resent: boolean;
  capabilities: JsonObject;
  /** Set for a client that takes `input_required` results: what it sent in answer to a server's last one. */
  retry?: JsonObject;
  progress(update: Progress): void;
  log(params: JsonObject): void;
  ask(question: Question, signal: AbortSignal): Promise<JsonObject>;
}

/** The part of an exchange that decides which copy of a server is used. */
export type Requester = Pick<Exchange, "client" | "capabilities" | "signal">;

export function toolContextOf({ client, signal, progress }: Exchange): ToolContext {
  return { caller: client.caller, signal, progress };
}

let nextId = 1;
export const nextClientId = () => nextId++;

/** For a caller that can hear nothing but the answer, such as a socket route. It is gone when `signal` aborts. */
export function plainExchange(caller: Caller, signal: AbortSignal): Exchange {
  const client = { id: nextClientId(), caller, compact: false, closed: signal, notify() {} };
  const ask = () => Promise.reject(new Error("This caller cannot be asked."));
  return { client, signal, resent: false, capabilities: {}, progress() {}, log() {}, ask };
}
