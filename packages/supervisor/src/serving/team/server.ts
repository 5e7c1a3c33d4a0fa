import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { messageOf } from "@docent/common/errors";
import { isObject } from "@docent/common/json";
import type { HttpConfig } from "../../config/schema.ts";
import { sendJson } from "../json-http.ts";
import type { Services } from "../services.ts";
import type { Control } from "../socket-routes.ts";
import type { HttpStatus } from "../status.ts";
import { McpEndpoint } from "./endpoint.ts";
import { checkSite, checkToken } from "./guard.ts";
import { createMetrics } from "./metrics.ts";
import { refuse } from "./refusal.ts";

const MAX_CONNECTIONS = 4096;
/** Longer than a proxy keeps an idle connection, or it would now and then send a call down one that is closing. */
const KEEP_ALIVE_MS = 75_000;

/** HTTP for a team. The token and the limits are read on each request, so an edit to them needs no restart. */
export class TeamServer {
  readonly endpoint: McpEndpoint;
  readonly #metrics;
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch((error) => {
      // A caller that hangs up while it sends is no fault of the server's.
      if (response.destroyed) return;
      this.services.log.error(`HTTP request failed: ${messageOf(error)}`);
      refuse(response, { status: 500, message: "The request failed. See the server's log." });
    });
  });

  constructor(
    private readonly services: Services,
    private readonly control: Control,
  ) {
    this.endpoint = new McpEndpoint(services);
    this.#metrics = createMetrics(services);
    this.#server.maxConnections = MAX_CONNECTIONS;
    this.#server.keepAliveTimeout = KEEP_ALIVE_MS;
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
    return { url, sessions: this.endpoint.sessions.size };
  }

  close(): void {
    this.services.catalog.off("called", this.#metrics.count);
    this.endpoint.sessions.close();
    this.#server.close().closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // A token that was just replaced must not work once more.
    this.services.config.refresh();
    const config = this.services.config.current.http;
    const path = request.url?.split("?")[0]?.replace(/\/$/, "");
    if (!config || this.control.isClosing())
      return refuse(response, { status: 503, message: "The server is shutting down." });
    // A load balancer has no token, and often no Host of ours.
    if (path === "/healthz" || path === "/readyz") return sendJson(response, 200, { status: "ok" });

    const foreign = checkSite(request.headers, config);
    if (foreign) return refuse(response, foreign);
    if (allowOrigin(request, response)) return;
    const unknown = checkToken(request.headers, config);
    if (unknown) return refuse(response, unknown);
    if (path === "/mcp") return this.endpoint.serve(request, response, config);
    if (path !== "/metrics")
      return refuse(response, { status: 404, message: "The routes are /mcp, /metrics, /healthz and /readyz." });
    response.writeHead(200, { "content-type": this.#metrics.contentType }).end(await this.#metrics.render());
  }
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
