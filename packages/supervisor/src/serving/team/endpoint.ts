import { randomUUID } from "node:crypto";
import { isObject } from "@docent/common/json";
import { errorResponse, INVALID_REQUEST, isMessage } from "@docent/common/wire/messages";
import {
  createMcpHandler,
  WebStandardStreamableHTTPServerTransport as HttpTransport,
  isLegacyRequest,
} from "@modelcontextprotocol/server";
import { LISTEN, Listeners } from "../listeners.ts";
import type { Services } from "../services.ts";
import { Session } from "../session.ts";

const MAX_SESSIONS = 1000;
const SWEEP_MS = 1000;
const REMOTE = { caller: { remote: true }, compact: false };

interface Kept {
  transport: HttpTransport;
  open: number;
  usedAt: number;
}

/** `/mcp` for both eras: the newer one's stateless requests, and the older one's with a session or without. */
export class McpEndpoint {
  readonly #sessions = new Map<string, Kept>();
  readonly #sweep = setInterval(() => this.#expire(), SWEEP_MS).unref();

  constructor(private readonly services: Services) {}

  get sessions(): number {
    return this.#sessions.size;
  }

  /** `ended` aborts when the reply is over. `wantsStream` says whether the caller can read server-sent events. */
  async handle(request: Request, parsedBody: unknown, wantsStream: boolean, ended: AbortSignal): Promise<Response> {
    const sessionId = request.headers.get("mcp-session-id");
    if (request.method === "POST" && !(await isLegacyRequest(request, parsedBody)))
      return this.#modern(request, parsedBody, wantsStream, ended);
    if (sessionId !== null) {
      const kept = this.#sessions.get(sessionId);
      if (!kept)
        return Response.json(errorResponse(null, -32001, "This session has expired. Send initialize again."), {
          status: 404,
        });
      kept.open++;
      ended.addEventListener("abort", () => Object.assign(kept, { open: kept.open - 1, usedAt: performance.now() }));
      return kept.transport.handleRequest(request, { parsedBody });
    }
    if (request.method !== "POST") {
      return Response.json(errorResponse(null, INVALID_REQUEST, "Without a session, only POST is served."), {
        status: 405,
        headers: { allow: "POST" },
      });
    }
    const shakesHands = isObject(parsedBody) && parsedBody.method === "initialize";
    return this.#legacy(request, parsedBody, shakesHands, wantsStream, ended);
  }

  close(): void {
    clearInterval(this.#sweep);
    for (const { transport } of this.#sessions.values()) void transport.close();
  }

  async #legacy(
    request: Request,
    parsedBody: unknown,
    shakesHands: boolean,
    wantsStream: boolean,
    ended: AbortSignal,
  ): Promise<Response> {
    const session = new Session(this.services, REMOTE);
    const transport: HttpTransport = new HttpTransport({
      enableJsonResponse: !(shakesHands && wantsStream),
      sessionIdGenerator: shakesHands ? randomUUID : undefined,
      onsessioninitialized: (id) => {
        const [oldest] = [...this.#sessions.values()].sort((a, b) => a.open - b.open || a.usedAt - b.usedAt);
        if (this.#sessions.size >= MAX_SESSIONS) void oldest?.transport.close();
        this.#sessions.set(id, { transport, open: 0, usedAt: performance.now() });
      },
    });
    transport.onclose = () => {
      this.#sessions.delete(transport.sessionId ?? "");
      session.close();
    };
    ended.addEventListener("abort", () => (transport.sessionId === undefined ? void transport.close() : undefined));
    await session.createServer("legacy").connect(transport);
    return transport.handleRequest(request, { parsedBody });
  }

  /** Each request is a client of its own. One that was parked for input lives until that call ends. */
  async #modern(request: Request, parsedBody: unknown, wantsStream: boolean, ended: AbortSignal): Promise<Response> {
    const session = new Session(this.services, REMOTE);
    const handler = createMcpHandler(({ era }) => session.createServer(era), {
      legacy: "reject",
      responseMode: wantsStream ? "auto" : "json",
    });
    ended.addEventListener("abort", () => {
      void handler.close();
      void this.services.parked.whenDone(session.client).then(() => session.close());
    });
    if (isMessage(parsedBody) && parsedBody.method === LISTEN && parsedBody.id !== undefined) {
      session.client.notify = (method, params) => {
        if (method === "notifications/resources/updated") handler.notify.resourceUpdated(String(params?.uri));
        else if (method === "notifications/tools/list_changed") handler.notify.toolsChanged();
        else if (method === "notifications/prompts/list_changed") handler.notify.promptsChanged();
        else if (method === "notifications/resources/list_changed") handler.notify.resourcesChanged();
      };
      await new Listeners(this.services.resources, session.client).open(parsedBody.id, parsedBody.params);
    } else session.client.notify = () => {};
    return handler.fetch(request, { parsedBody });
  }

  #expire(): void {
    const idleMs = this.services.config.current.http?.sessionIdleMs ?? 0;
    for (const { transport, open, usedAt } of this.#sessions.values()) {
      if (open === 0 && performance.now() - usedAt > idleMs) void transport.close();
    }
  }
}
