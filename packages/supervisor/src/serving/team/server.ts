import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { messageOf } from "@docent/common/errors";
import { isObject, tryParseJson } from "@docent/common/json";
import { errorResponse, INVALID_REQUEST, PARSE_ERROR } from "@docent/common/wire/messages";
import { toNodeHandler } from "@modelcontextprotocol/node";
import type { HttpConfig } from "../../config/schema.ts";
import type { HttpStatus } from "../../lifecycle/status.ts";
import { lifetimeOf, readBody, sendJson } from "../json-http.ts";
import { LISTEN } from "../listeners.ts";
import type { Services } from "../services.ts";
import type { Control } from "../socket-routes.ts";
import { McpEndpoint } from "./endpoint.ts";
import { checkSite, checkToken, type Refusal } from "./guard.ts";
import { Metrics } from "./metrics.ts";

const MAX_CONNECTIONS = 4096;

/** HTTP for a team. The token and the limits are read on each request, so an edit to them needs no restart. */
export class TeamServer {
  openRequests = 0;
  readonly #endpoint: McpEndpoint;
  readonly #metrics: Metrics;
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch((error) => {
      this.services.log.error(`HTTP request failed: ${messageOf(error)}`);
      refuse(response, { status: 500, message: "The request failed. See the server's log." });
    });
  });

  constructor(
    private readonly services: Services,
    private readonly control: Control,
  ) {
    this.#endpoint = new McpEndpoint(services);
    this.#metrics = new Metrics(services);
    this.#server.maxConnections = MAX_CONNECTIONS;
  }

  async listen({ host, port }: HttpConfig): Promise<void> {
    await once(this.#server.listen(port, host), "listening").catch((error) => {
      this.close();
      throw new Error(
        `it cannot listen on ${host}:${port} (${messageOf(error)}). Choose another "http.port" or "http.host".`,
      );
    });
    this.services.catalog.on("called", this.#metrics.count);
    this.services.log.info(`Serving ${this.status().url}`);
  }

  status(): HttpStatus {
    const bound = this.#server.address();
    const url = isObject(bound)
      ? `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}/mcp`
      : undefined;
    return { url, sessions: this.#endpoint.sessions };
  }

  close(): void {
    this.services.catalog.off("called", this.#metrics.count);
    this.#endpoint.close();
    this.#server.close().closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const config = this.services.config.current.http;
    const path = request.url?.split("?")[0];
    if (!config || this.control.isClosing())
      return refuse(response, { status: 503, message: "The server is shutting down." });
    // A load balancer has no token, and often no Host of ours.
    if (path === "/healthz" || path === "/readyz") return sendJson(response, 200, { status: "ok" });

    const foreign = checkSite(request.headers, config);
    if (foreign) return refuse(response, foreign);
    if (allowOrigin(request, response)) return;
    const unknown = checkToken(request.headers, config);
    if (unknown) return refuse(response, unknown);
    if (path === "/mcp") return this.#serveMcp(request, response, config);
    if (path !== "/metrics")
      return refuse(response, { status: 404, message: "The routes are /mcp, /metrics, /healthz and /readyz." });
    response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(this.#metrics.render());
  }

  async #serveMcp(request: IncomingMessage, response: ServerResponse, config: HttpConfig): Promise<void> {
    const ended = lifetimeOf(response);
    const text = await readBody(request, config.maxBodyBytes);
    if (text === undefined)
      return refuse(response, {
        status: 413,
        message: `The body is over ${config.maxBodyBytes} bytes ("http.maxBodyBytes").`,
      });
    const body = tryParseJson(text);
    if (request.method === "POST" && body === undefined)
      return sendJson(response, 400, errorResponse(null, PARSE_ERROR, "Parse error: the body is not valid JSON."));
    if (ended.aborted) return;

    // Answers, cancellations and streams of notifications are no calls, and must get through to end the ones there are.
    const calls = [body]
      .flat()
      .filter((each) => isObject(each) && "id" in each && "method" in each && each.method !== LISTEN).length;
    if (calls > 0 && this.openRequests + calls > config.maxConcurrentCalls) {
      return refuse(response, {
        status: 429,
        message: `Over ${config.maxConcurrentCalls} calls are in flight. Try again shortly.`,
        headers: { "retry-after": "1" },
      });
    }
    this.openRequests += calls;
    ended.addEventListener("abort", () => (this.openRequests -= calls));

    // The SDK refuses a caller that does not name both types, as plain curl does not.
    const wantsStream = request.headers.accept?.includes("text/event-stream") === true;
    request.headers.accept = "application/json, text/event-stream";
    await toNodeHandler({ fetch: (web) => this.#endpoint.handle(web, body, wantsStream, ended) })(
      request,
      response,
      body,
    );
  }
}

function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  sendJson(response, status, errorResponse(null, INVALID_REQUEST, message), headers);
}

/** Lets a page from an allowed origin read the reply. Returns true where the request was only asking for that. */
function allowOrigin({ method, headers }: IncomingMessage, response: ServerResponse): boolean {
  if (headers.origin === undefined) return false;
  response
    .setHeader("access-control-allow-origin", headers.origin)
    .setHeader("access-control-expose-headers", "mcp-session-id")
    .setHeader("vary", "origin");
  if (method !== "OPTIONS") return false;
  const asked = headers["access-control-request-headers"] ?? "";
  response
    .writeHead(204, { "access-control-allow-methods": "GET, POST, DELETE", "access-control-allow-headers": asked })
    .end();
  return true;
}
