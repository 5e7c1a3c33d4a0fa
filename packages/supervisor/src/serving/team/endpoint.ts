import type { IncomingMessage, ServerResponse } from "node:http";
import { isObject, tryParseJson } from "@docent/common/json";
import { errorResponse, INVALID_REQUEST, isTooDeep, LISTEN, PARSE_ERROR, TOO_DEEP } from "@docent/common/wire/messages";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { isLegacyRequest } from "@modelcontextprotocol/server";
import type { HttpConfig } from "../../config/schema.ts";
import { lifetimeOf, readRequest, sendJson } from "../json-http.ts";
import type { Services } from "../services.ts";
import { refuse } from "./refusal.ts";
import type { McpRequest } from "./request.ts";
import { Sessions } from "./sessions.ts";
import { serveStateless } from "./stateless.ts";

const EVENT_STREAM = "text/event-stream";

/** `/mcp`: applies the limits, and hands each request to its era. */
export class McpEndpoint {
  readonly sessions: Sessions;
  callsInFlight = 0;
  /** The replies that carry notifications, and so never end by themselves. */
  readonly #streams = new Set<ServerResponse>();

  constructor(private readonly services: Services) {
    this.sessions = new Sessions(services);
  }

  async serve(request: IncomingMessage, response: ServerResponse, config: HttpConfig): Promise<void> {
    const { method = "", headers } = request;
    const allowed = headers["mcp-session-id"] === undefined ? ["POST"] : ["GET", "POST", "DELETE"];
    if (!allowed.includes(method)) {
      const message = "Send MCP messages with POST. GET and DELETE need a session.";
      return refuse(response, { status: 405, message, headers: { allow: allowed.join(", ") } });
    }
    const ended = lifetimeOf(response);
    const text = await readRequest(request, config.maxBodyBytes);
    if (text === undefined) {
      const message = `The body is over ${config.maxBodyBytes} bytes ("http.maxBodyBytes").`;
      return refuse(response, { status: 413, message });
    }
    const body = tryParseJson(text);
    if (method === "POST" && body === undefined)
      return sendJson(response, 400, errorResponse(null, PARSE_ERROR, "Parse error: the body is not valid JSON."));
    if (isTooDeep(body)) return sendJson(response, 400, errorResponse(null, INVALID_REQUEST, TOO_DEEP));
    if (ended.aborted) return;

    const calls = countCalls(body);
    if (calls > 0 && this.callsInFlight + calls > config.maxConcurrentCalls) {
      const message = `At most ${config.maxConcurrentCalls} calls may be in flight ("http.maxConcurrentCalls"). Try again shortly.`;
      return refuse(response, { status: 429, message, headers: { "retry-after": "1" } });
    }
    this.callsInFlight += calls;
    if (method === "GET" || (isObject(body) && body.method === LISTEN)) this.#streams.add(response);
    ended.addEventListener("abort", () => {
      this.callsInFlight -= calls;
      this.#streams.delete(response);
    });

    // The SDK refuses a caller that does not name both types, as plain curl does not.
    const wantsStream = headers.accept?.toLowerCase().includes(EVENT_STREAM) === true;
    headers.accept = `application/json, ${EVENT_STREAM}`;
    const fetch = async (web: Request) => {
      const reply = await this.#route({ web, body, wantsStream, ended });
      // Node would hold a stream's headers back until its first event.
      if (reply.headers.get("content-type") === EVENT_STREAM) setImmediate(() => response.flushHeaders());
      return reply;
    };
    await toNodeHandler({ fetch })(request, response, body);
  }

  /** Makes every listener come back, and so show a token again. */
  endStreams(): void {
    for (const stream of this.#streams) stream.destroy();
  }

  async #route(request: McpRequest): Promise<Response> {
    const { web, body } = request;
    const isModern = web.method === "POST" && !(await isLegacyRequest(web, body));
    if (isModern) return serveStateless(this.services, request);
    const id = web.headers.get("mcp-session-id");
    return id === null ? this.sessions.begin(request) : this.sessions.resume(id, request);
  }
}

/** Answers, cancellations and listen streams are no calls, and must get through to end the ones there are. */
function countCalls(body: unknown): number {
  return [body].flat().filter((each) => isObject(each) && "id" in each && each.method && each.method !== LISTEN).length;
}
