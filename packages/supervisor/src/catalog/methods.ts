import { DocentError, errorText } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { INTERNAL_ERROR, INVALID_PARAMS, METHOD_NOT_FOUND } from "@docent/common/wire/messages";
import type { Exchange } from "../calls/client.ts";
import { RpcError } from "../calls/failures.ts";
import type { Host } from "../supervision/host.ts";
import { mayUsePrompt } from "./access.ts";
import { type Catalog, forwardedMeta } from "./catalog.ts";
import { remoteFailure } from "./redaction.ts";
import type { Resources } from "./resources.ts";

export type Answer = (method: string, params: JsonObject, exchange: Exchange) => Promise<JsonObject>;

/** The MCP methods, apart from any transport or era. Lists come whole, in one page. */
export function mcpMethods(host: Host, catalog: Catalog, resources: Resources): Answer {
  async function prompts(exchange: Exchange) {
    await catalog.ready(exchange);
    return [...catalog.listing.prompts].filter(([name]) => mayUsePrompt(exchange.client, name, host.config.current));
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
    const upstream = found?.upstream ?? (await resources.owners(ref.uri, exchange))[0];
    if (!upstream?.offer.capabilities.completions) return { completion: { values: [] } };
    return upstream.forward(
      "completion/complete",
      { ...params, ref: found ? { ...ref, name: found.prompt.name } : ref },
      exchange,
      true,
    );
  }

  async function answer(method: string, params: JsonObject, exchange: Exchange): Promise<JsonObject> {
    const { client } = exchange;
    switch (method) {
      case "tools/list":
        return { tools: await catalog.listTools(exchange) };
      case "prompts/list":
        return { prompts: (await prompts(exchange)).map(([name, { prompt }]) => ({ ...prompt, name })) };
      case "prompts/get": {
        const { prompt, upstream } = await promptNamed(params.name, exchange);
        return upstream.forward(method, { ...params, name: prompt.name }, exchange, true);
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

  return (method, params, exchange) => {
    if (method === "tools/call") return catalog.callTool(params, exchange);
    return answer(method, { ...params, _meta: forwardedMeta(params._meta) }, exchange).catch((error) => {
      if (error instanceof RpcError) throw catalog.redactError(error);
      if (!(error instanceof DocentError) && !exchange.signal.aborted)
        host.log.error({ err: error }, `${method} failed`);
      const text = exchange.client.caller.remote ? remoteFailure(host, errorText(error)) : errorText(error);
      throw catalog.redactError(new RpcError(INTERNAL_ERROR, text));
    });
  };
}
