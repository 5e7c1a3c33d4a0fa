import { RESENT } from "@docent/common/wire/bridge-protocol";
import {
  errorResponse,
  INTERNAL_ERROR,
  isRequestId,
  LISTEN,
  type Message,
  type RequestId,
  type RpcRequest,
  type RpcResponse,
} from "@docent/common/wire/messages";

/** A request that has outlived this many supervisors may be what kills them. */
const MAX_SENDS = 4;
const REPLAY_ID = "docent-replay-";
const CANCELLED = "notifications/cancelled";

interface Pending {
  request: RpcRequest;
  line: string;
  /** How many supervisors may have acted on it. */
  sends: number;
}

const encode = (message: Message) => JSON.stringify(message);

/** What a reconnect needs to know of one client's conversation. It does no I/O. */
export class Conversation {
  readonly #pending = new Map<RequestId, Pending>();
  /** Answered requests whose effect lasts, by what they set. */
  readonly #settings = new Map<string, RpcRequest>();
  /** The supervisor's own requests, renumbered so that an answer meant for a dead one reaches no other. */
  readonly #asked = new Map<RequestId, RequestId>();
  #nextAskId = 0;
  readonly #localAnswers = new Map<unknown, RpcResponse["result"]>([["ping", {}]]);

  /** Whether the client waits for an answer. */
  get isWaiting(): boolean {
    for (const { request } of this.#pending.values()) if (request.method !== LISTEN) return true;
    return false;
  }

  /** Notes a client's message, and returns the line to pass on if a supervisor is connected. */
  fromClient(message: Message, line: string, connected: boolean): string | undefined {
    if (message.method === undefined) {
      const id = message.id === null ? undefined : this.#asked.get(message.id);
      if (id === undefined || message.id === null) return undefined;
      this.#asked.delete(message.id);
      return encode({ ...message, id });
    }
    if (message.id !== undefined) this.#pending.set(message.id, { request: message, line, sends: connected ? 1 : 0 });
    else if (message.method === CANCELLED && isRequestId(message.params?.requestId)) {
      this.#pending.delete(message.params.requestId);
    }
    return line;
  }

  /** Notes a supervisor's message, and returns the line for the client, if it is owed one. */
  fromSupervisor(message: Message, line: string): string | undefined {
    if (message.method === undefined) return this.#settle(message) ? line : undefined;
    if (message.id !== undefined) {
      this.#asked.set(this.#nextAskId, message.id);
      return encode({ ...message, id: this.#nextAskId++ });
    }
    if (message.method !== CANCELLED) return line;
    const [requestId] = [...this.#asked].find(([, id]) => id === message.params?.requestId) ?? [];
    if (requestId === undefined) return undefined;
    this.#asked.delete(requestId);
    return encode({ ...message, params: { ...message.params, requestId } });
  }

  /** Answers the supervisor's open questions for a client that has closed its input. */
  refuseQuestions(): string[] {
    const ids = [...this.#asked.values()];
    this.#asked.clear();
    return ids.map((id) => encode(errorResponse(id, INTERNAL_ERROR, "The client can no longer answer.")));
  }

  /** The answer to a liveness check, which must not start a supervisor that the user stopped. */
  answerLocally(message: Message): string | undefined {
    const result = this.#localAnswers.get(message.method);
    return result && message.id !== undefined ? encode({ jsonrpc: "2.0", id: message.id, result }) : undefined;
  }

  /** Returns the answers to requests that will not be sent again. */
  disconnected(drained: boolean): string[] {
    this.#asked.clear();
    if (drained) for (const pending of this.#pending.values()) pending.sends = Math.max(0, pending.sends - 1);
    const text = "OUTCOME_UNKNOWN: Docent's supervisor ended each time it ran this request. See `docent logs`.";
    return this.fail(text, ({ sends }) => sends >= MAX_SENDS);
  }

  /** Answers the requests in flight with an error. */
  fail(text: string, applies = (_pending: Pending) => true): string[] {
    const failed = [...this.#pending.values()].filter((each) => each.request.method !== LISTEN && applies(each));
    return failed.map(({ request, sends }) => {
      this.#pending.delete(request.id);
      const caution = sends > 0 && request.method === "tools/call" ? " The call may have taken effect." : "";
      return encode(errorResponse(request.id, INTERNAL_ERROR, text + caution));
    });
  }

  /** The lines that bring a new supervisor up to date. It decides which requests are safe to run again. */
  replay(): string[] {
    const lines: string[] = [];
    for (const request of this.#settings.values()) {
      lines.push(encode({ ...request, id: REPLAY_ID + lines.length }));
      if (request.method === "initialize") lines.push(encode({ jsonrpc: "2.0", method: "notifications/initialized" }));
    }
    const pending = [...this.#pending.values()];
    const ids = pending.filter(({ sends }) => sends > 0).map(({ request }) => request.id);
    if (ids.length > 0) lines.push(encode({ jsonrpc: "2.0", method: RESENT, params: { ids } }));
    for (const each of pending) {
      each.sends++;
      lines.push(each.line);
    }
    return lines;
  }

  #settle({ id, result }: RpcResponse): boolean {
    const request = id === null ? undefined : this.#pending.get(id)?.request;
    if (!request) return id === null;
    this.#pending.delete(request.id);
    if (!result) return true;
    const { method, params } = request;
    if (method === "initialize" || method === "logging/setLevel") this.#settings.set(method, request);
    else if (method === "resources/subscribe") this.#settings.set(`uri ${params?.uri}`, request);
    else if (method === "resources/unsubscribe") this.#settings.delete(`uri ${params?.uri}`);
    else if (method === "server/discover") this.#localAnswers.set(method, result);
    return true;
  }
}
