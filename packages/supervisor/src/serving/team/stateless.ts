import { isObject } from "@docent/common/json";
import { isMessage, LISTEN, METHOD_NOT_FOUND } from "@docent/common/wire/messages";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { Listeners } from "../listeners.ts";
import type { Services } from "../services.ts";
import { Session } from "../session.ts";
import { type McpRequest, REMOTE } from "./request.ts";

/** Without this the SDK prints a warning for every request that is answered in JSON. */
const logger = { debug() {}, warn() {} };

/** Serves the newer era. Each request is a client of its own; one that was parked for input lives until that call ends. */
export async function serveStateless(services: Services, request: McpRequest): Promise<Response> {
  const { web, body, wantsStream, ended } = request;
  const session = new Session(services, REMOTE);
  const handler = createMcpHandler(({ era }) => session.createServer(era), {
    legacy: "reject",
    responseMode: wantsStream ? "auto" : "json",
    logger,
  });
  ended.addEventListener("abort", () => {
    void handler.close();
    void services.parked.whenDone(session.client).then(() => session.close());
  });
  // Only a listen stream is subscribed to what the handler announces.
  session.deliver = (method, params) => {
    if (method === "notifications/resources/updated") handler.notify.resourceUpdated(String(params?.uri));
    else if (method === "notifications/tools/list_changed") handler.notify.toolsChanged();
    else if (method === "notifications/prompts/list_changed") handler.notify.promptsChanged();
    else if (method === "notifications/resources/list_changed") handler.notify.resourcesChanged();
  };
  const message = isMessage(body) ? body : undefined;
  if (message?.method) session.hear(message.params);
  if (message?.method === "server/discover") await session.prepareGreeting();
  if (message?.method === LISTEN && message.id !== undefined)
    await new Listeners(services.resources, session.client).open(message.id, message.params);
  const response = await handler.fetch(web, { parsedBody: body });
  return message?.method === "tools/call" ? response : withStatusOfUnknownMethod(response);
}

/** The revision asks for 404 here, which the SDK gives only to a server without a fallback handler. */
async function withStatusOfUnknownMethod(response: Response): Promise<Response> {
  if (!response.ok || !response.headers.get("content-type")?.startsWith("application/json")) return response;
  const reply: unknown = await response.json();
  const isUnknown = isObject(reply) && isObject(reply.error) && reply.error.code === METHOD_NOT_FOUND;
  return Response.json(reply, { status: isUnknown ? 404 : response.status });
}
