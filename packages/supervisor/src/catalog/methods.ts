import { DocentError, errorText } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { errorResult } from "@docent/common/tools/definition";
import { INTERNAL_ERROR, INVALID_PARAMS, METHOD_NOT_FOUND } from "@docent/common/wire/messages";
import type { Exchange } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";
import type { Host } from "../supervision/host.ts";
import { mayUsePrompt } from "./access.ts";
import { type Catalog, forwardedMeta } from "./catalog.ts";
import { publicError } from "./redaction.ts";
import type { Resources } from "./resources.ts";

const RESOURCE_NOT_FOUND = -32002;

export type Answer = (method: string, params: JsonObject, exchange: Exchange) => Promise<JsonObject>;

/** The MCP methods, apart from any transport or era. Lists come whole, in one page. */
export function mcpMethods(host: Host, catalog: Catalog, resources: Resources): Answer {
  async function prompts(exchange: Exchange) {
    const { client } = exchange;
    await catalog.ready(exchange, "prompts");
    return [...catalog.listing.prompts].filter(
      ([name, { server }]) => server.isVisibleTo(client) && mayUsePrompt(client, name, host.config.current),
    );
  }

  async function listPrompts(exchange: Exchange): Promise<JsonObject[]> {
    return (await prompts(exchange)).flatMap(([name, { prompt, server }]) => {
      const offered = server.offerTo(exchange.client).prompts.find((each) => each.name === prompt.name);
      return offered ? [{ ...offered, name }] : [];
    });
  }

  async function promptNamed(name: unknown, exchange: Exchange) {
    const [, found] = (await prompts(exchange)).find(([listed]) => listed === name) ?? [];
    if (found) return found;
    throw new RpcError(
      INVALID_PARAMS,
      `Unknown prompt "${String(name).slice(0, 200)}". List the prompts to see what there is.`,
    );
  }

  async function complete(params: JsonObject, exchange: Exchange): Promise<JsonObject> {
    const ref = isObject(params.ref) ? params.ref : {};
    const found = ref.type === "ref/prompt" ? await promptNamed(ref.name, exchange) : undefined;
    const server = found?.server ?? (await resources.serversOf(ref.uri, exchange))[0];
    if (!server?.offer.capabilities.completions) return { completion: { values: [] } };
    return server.forward(
      "completion/complete",
      { ...params, ref: found ? { ...ref, name: found.prompt.name } : ref },
      exchange,
      true,
    );
  }

  async function answer(method: string, params: JsonObject, exchange: Exchange): Promise<JsonObject> {
    const { client } = exchange;
    if (method.endsWith("/list") && params.cursor)
      throw new RpcError(INVALID_PARAMS, "Invalid cursor: Docent's lists come whole. Ask without one.");
    switch (method) {
      case "tools/list":
        return { tools: await catalog.listTools(exchange) };
      case "prompts/list":
        return { prompts: await listPrompts(exchange) };
      case "prompts/get": {
        const { prompt, server } = await promptNamed(params.name, exchange);
        return server.forward(method, { ...params, name: prompt.name }, exchange, true);
      }
      case "completion/complete":
        return complete(params, exchange);
      case "resources/list":
        return { resources: await resources.list(exchange) };
      case "resources/templates/list":
        return { resourceTemplates: await resources.templates(exchange) };
      case "resources/read":
        return resources.read(params, exchange);
      case "resources/subscribe":
        await resources.subscribe(params.uri, exchange);
        return {};
      case "resources/unsubscribe":
        resources.unsubscribe(client, String(params.uri));
        return {};
      default:
        throw new RpcError(METHOD_NOT_FOUND, `Method not found: ${method.slice(0, 200)}`);
    }
  }

  return async (method, params, exchange) => {
    try {
      if (method === "tools/call") return await catalog.callTool(params, exchange);
      return await answer(method, { ...params, _meta: forwardedMeta(params._meta) }, exchange);
    } catch (error) {
      // MCP reports the failure of a tool in its result, where the model can read it.
      if (method === "tools/call" && error instanceof DocentError) return errorResult(error);
      const isExpected = error instanceof DocentError || error instanceof RpcError || exchange.signal.aborted;
      if (!isExpected) host.log.error({ err: error }, `${method} failed`);
      throw asRpcError(publicError(host, exchange.client.caller, error), params);
    }
  };
}

function asRpcError(error: DocentError | RpcError, { uri }: JsonObject): RpcError {
  if (error instanceof RpcError) return error;
  if (error.code === "RESOURCE_NOT_FOUND") return new RpcError(RESOURCE_NOT_FOUND, errorText(error), { uri });
  return new RpcError(INTERNAL_ERROR, errorText(error));
}
