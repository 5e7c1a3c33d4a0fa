import type { Duplex } from "node:stream";
import type { JsonObject } from "@docent/common/json";
import { GOODBYE, type GoodbyeReason, HEARTBEAT, type Hello, RESENT } from "@docent/common/wire/bridge-protocol";
import { LineTransport } from "@docent/common/wire/line-transport";
import {
  errorResponse,
  INVALID_REQUEST,
  isRequestId,
  LISTEN,
  type Message,
  type RequestId,
  type RpcRequest,
} from "@docent/common/wire/messages";
import { isJSONRPCRequest } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Era } from "../calls/client.ts";
import { ClientWindow } from "../calls/window.ts";
import { callDirectly, isPlainCall } from "./direct-call.ts";
import { Listeners } from "./listeners.ts";
import type { Services } from "./services.ts";
import { Session } from "./session.ts";

/** Past this much unread output, a client's further requests wait. It can slow only itself. */
const BACKLOG_BYTES = 4 * 1024 * 1024;

/** Serves MCP to one bridge. */
export class BridgeConnection {
  readonly session: Session;
  readonly #transport: LineTransport;
  readonly #listeners: Listeners;
  /** Unanswered requests, with the means to cancel those that bypass the SDK. */
  readonly #open = new Map<RequestId, AbortController | undefined>();

  constructor(
    services: Services,
    private readonly socket: Duplex,
    readonly hello: Hello,
    private readonly isHolding: () => boolean,
  ) {
    const { client: app, cwd, env, tools, compact } = hello;
    const window = new ClientWindow({ app, cwd, env });
    this.session = new Session(services, { caller: { cwd, remote: false }, window, tools, compact });
    this.#listeners = new Listeners(services.resources, this.session.client);
    this.#transport = new LineTransport(socket, socket, {
      intercept: (message) => this.#intercept(message),
      onSend: (message) => {
        if (!("method" in message) && message.id !== undefined) this.#answered(message.id);
        // A stream that was just opened again has missed whatever changed in between.
        if ("method" in message && message.method === "notifications/subscriptions/acknowledged") this.#catchUp();
      },
    });
    const createServer = async ({ era }: { era: Era }) => {
      // A bridge that has come back has calls waiting, and its client has had its greeting.
      await this.session.prepareGreeting({ waits: !hello.resumed });
      return this.session.createServer(era);
    };
    serveStdio(createServer, { transport: this.#transport });
    socket.on("drain", () => socket.resume());
    socket.on("close", () => {
      this.session.close();
      for (const call of this.#open.values()) call?.abort(this.session.client.closed.reason);
    });
    socket.on("end", () => socket.destroy());
  }

  get openRequests(): number {
    return this.#open.size;
  }

  goodbye(reason: GoodbyeReason): void {
    this.#transport.write({ jsonrpc: "2.0", method: GOODBYE, params: { reason, drained: this.#open.size === 0 } });
    this.socket.pause().end();
  }

  #intercept(message: Message): boolean {
    if (this.socket.writableEnded) return true;
    if (message.method === undefined) return false;
    if (message.id !== undefined) return this.#takeRequest(message);
    const { ids, requestId, reason } = message.params ?? {};
    if (message.method === HEARTBEAT) this.#transport.write(message);
    else if (message.method === RESENT && Array.isArray(ids)) for (const id of ids) this.session.resent.add(id);
    else if (message.method === "notifications/initialized") this.#catchUp();
    else if (message.method === "notifications/cancelled" && isRequestId(requestId)) {
      this.#open
        .get(requestId)
        ?.abort(new Error(typeof reason === "string" ? reason : "The client cancelled the call."));
      this.#open.delete(requestId);
      this.#listeners.close(requestId);
    }
    return message.method === HEARTBEAT || message.method === RESENT;
  }

  #takeRequest(request: RpcRequest): boolean {
    const { id, method, params } = request;
    // A request with a state continues a call that is already in flight.
    if (this.isHolding() && method === "tools/call" && params?.requestState === undefined) return true;
    if (isPlainCall(this.session, request)) return this.#callDirectly(request);
    // The SDK would drop such a request without a word.
    if (!isJSONRPCRequest(request)) {
      this.#transport.write(
        errorResponse(id, INVALID_REQUEST, "Invalid request: it has an unknown member or a malformed _meta."),
      );
      return true;
    }
    this.session.hear(params);
    if (method === LISTEN) void this.#listeners.open(id, params);
    else this.#open.set(id, undefined);
    return false;
  }

  #callDirectly(request: RpcRequest): true {
    const call = new AbortController();
    this.#open.set(request.id, call);
    const notify = (method: string, params: JsonObject) => {
      if (this.socket.writableLength < BACKLOG_BYTES) this.#transport.write({ jsonrpc: "2.0", method, params });
    };
    void callDirectly(this.session, request, { signal: call.signal, notify }).then((response) => {
      if (call.signal.aborted) return;
      this.#transport.write(response);
      this.#answered(request.id);
    });
    return true;
  }

  #answered(id: RequestId): void {
    this.#open.delete(id);
    if (this.socket.writableLength > BACKLOG_BYTES) this.socket.pause();
  }

  #catchUp(): void {
    if (this.hello.resumed) setImmediate(() => this.session.announceAll());
  }
}
