import type { IncomingMessage, ServerResponse } from "node:http";
import { codeActions } from "@docent/code-index/tools";
import { DocentError, ERROR_STATUS, errorText, failureOf, parseErrorText } from "@docent/common/errors";
import { isObject, type JsonObject, tryParseJson } from "@docent/common/json";
import { canonicalPath } from "@docent/common/paths";
import type { GoodbyeReason } from "@docent/common/wire/bridge-protocol";
import { FOLDER_HEADER } from "@docent/common/wire/bridge-protocol";
import { MAX_MESSAGE_BYTES } from "@docent/common/wire/lines";
import { INVALID_PARAMS } from "@docent/common/wire/messages";
import { scraperActions } from "@docent/scraper/tools";
import { type Exchange, plainExchange } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";
import { callDaemon } from "../catalog/listing.ts";
import { CODE_ID, SCRAPER_ID } from "../servers/specs.ts";
import { lifetimeOf, readBody, sendJson } from "./json-http.ts";
import type { Services } from "./services.ts";

const ACTIONS = [
  ...Object.values(scraperActions).map((action) => ({ name: `scraper/${action.name}`, id: SCRAPER_ID, action })),
  ...Object.values(codeActions).map((action) => ({ name: `code/${action.name}`, id: CODE_ID, action })),
];

export interface Control {
  status(): JsonObject;
  isClosing(): boolean;
  shutDown(reason: GoodbyeReason): void;
}

type Route = (rest: string, body: JsonObject, exchange: Exchange) => Promise<unknown> | unknown;

/** HTTP over the socket, for `curl --unix-socket` and the CLI. */
export function socketRoutes(services: Services, control: Control) {
  const { catalog, units, projects } = services;

  const listTools: Route = async (_rest, _body, exchange) => {
    await catalog.ready(exchange);
    const tools = catalog.entriesFor(exchange.client).map(({ tool, server }) => ({ description: "", ...tool, server }));
    return { success: true, tools, count: tools.length };
  };
  const health: Route = () => {
    if (control.isClosing()) throw new DocentError("DAEMON_UNAVAILABLE", "The supervisor is shutting down.");
    return { status: "ok", pid: process.pid };
  };

  // A key that ends in a slash takes the rest of the path.
  const routes: Record<string, Route> = {
    "GET /healthz": health,
    "GET /readyz": health,
    "GET /status": () => control.status(),
    "GET /mcp/tools": listTools,
    "GET /mcp/tools/schemas": listTools,
    "POST /mcp/tools/": async (name, body, exchange) =>
      succeeded(await catalog.callTool({ name, arguments: body.arguments }, exchange)),
    "POST /mcp/resources/read": async (_, { uri }, exchange) => ({
      success: true,
      result: await services.answer("resources/read", { uri }, exchange),
    }),
    "POST /actions/": async (name, body, exchange) => {
      const target = ACTIONS.find((each) => each.name === name);
      if (!target) throw new DocentError("RESOURCE_NOT_FOUND", `There is no action ${name}.`);
      services.config.refresh();
      return succeeded(await callDaemon(catalog.upstreams, target.id, target.action, body.arguments, exchange));
    },
    "POST /daemons/start/": async (name, { restart }, exchange) => {
      services.config.refresh();
      const found = units.find(name);
      // A server that is not shared has only its windows' copies to restart, and is tried in the caller's folder.
      const upstream = catalog.upstreams.get(name);
      const copies = restart ? found.filter(({ hasRun }) => hasRun) : [];
      const chosen =
        upstream?.spec.shared !== false ? found : copies.length > 0 ? copies : [upstream.connectionFor(exchange).unit];
      for (const unit of restart ? chosen : []) unit.send({ type: "restart" });
      for (const unit of chosen) (await unit.acquire(exchange.signal)).release(true);
      return { success: true, daemons: chosen.map((unit) => unit.status()) };
    },
    "POST /projects/forget": async (_, { name, byPath }, { client, signal }) => {
      const path = canonicalPath(String(name), client.caller.cwd ?? "/");
      const found = projects.list().filter((project) => (byPath ? project.path === path : project.name === name));
      for (const project of found) await projects.forget(project, signal);
      return {
        success: true,
        forgotten: found.filter(({ isKnown }) => !isKnown).length,
        kept: found.filter(({ isKnown }) => isKnown).length,
      };
    },
    "POST /shutdown": (_, { reason }) => {
      setImmediate(() => control.shutDown(reason === "restart" || reason === "upgrade" ? reason : "stop"));
      return { success: true, pid: process.pid };
    },
  };

  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    try {
      const target = `${request.method} ${decode((request.url ?? "").split("?")[0] ?? "")}`;
      const [key, route] =
        Object.entries(routes).find(([name]) => (name.endsWith("/") ? target.startsWith(name) : target === name)) ?? [];
      if (!key || !route)
        throw new DocentError("RESOURCE_NOT_FOUND", `There is no route ${target}. Try GET /status or GET /mcp/tools.`);
      const caller = { cwd: decode(String(request.headers[FOLDER_HEADER] ?? "/")), remote: false };
      const exchange = plainExchange(caller, lifetimeOf(response));
      sendJson(response, 200, await route(target.slice(key.length), await jsonBody(request), exchange));
    } catch (error) {
      const failure =
        error instanceof RpcError
          ? (parseErrorText(error.message) ??
            new DocentError(error.code === INVALID_PARAMS ? "INVALID_INPUT" : "TOOL_FAILED", error.message))
          : error;
      const status = ERROR_STATUS[failure instanceof DocentError ? failure.code : "INTERNAL_ERROR"];
      sendJson(response, status, {
        success: false,
        error: services.secrets.redact(errorText(failure)),
        ...failureOf(failure, services.secrets.redact),
      });
    }
  };
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new DocentError("INVALID_INPUT", `"${text.slice(0, 200)}" is not valid percent-encoding.`);
  }
}

async function jsonBody(request: IncomingMessage): Promise<JsonObject> {
  const text = await readBody(request, MAX_MESSAGE_BYTES);
  if (text === undefined) throw new DocentError("INVALID_INPUT", "The body is too large: the limit is 64 MiB.");
  const body = text.trim() ? tryParseJson(text) : {};
  if (isObject(body)) return body;
  throw new DocentError("INVALID_INPUT", 'The body is not a JSON object. Send {"arguments": {…}}.');
}

function succeeded(result: JsonObject) {
  if (result.isError !== true) return { success: true, result };
  const text = [result.content]
    .flat()
    .map((part) => (isObject(part) && part.text) || "")
    .join("\n");
  throw parseErrorText(text) ?? new DocentError("TOOL_FAILED", text);
}
