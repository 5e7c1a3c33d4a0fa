import { isObject, type JsonObject, tryParseJson } from "@docent/common/json";
import { readBody } from "@docent/common/net/body";
import { MAX_MESSAGE_BYTES } from "@docent/common/wire/lines";
import { METHOD_NOT_FOUND } from "@docent/common/wire/messages";
import { NotSent, RpcError } from "../calls/failures.ts";
import { describeFailure, wasRefused } from "../calls/network.ts";
import {
  type Endpoint,
  HttpStatusError,
  type Link,
  type LinkEvents,
  type Offer,
  offerSchema,
  type RequestOptions,
} from "./link.ts";

/** A server that offers `GET /mcp/tools/schemas` and `POST /mcp/tools/{name}`, as AIDIS does. */
export class RestLink implements Link {
  readonly isStateless = true;
  #listed = "";

  constructor(
    private readonly endpoint: Endpoint,
    private readonly events: LinkEvents,
  ) {}

  async request(method: string, params: JsonObject, { signal }: RequestOptions): Promise<JsonObject> {
    if (method !== "tools/call") throw new RpcError(METHOD_NOT_FOUND, "A REST server offers only tools.");
    const body = JSON.stringify({ arguments: params.arguments ?? {} });
    const { status, reply } = await this.#fetch(`/mcp/tools/${encodeURIComponent(String(params.name))}`, signal, body);
    // Its refusals come as 500, and are no sign of ill health.
    if (isObject(reply) && reply.success === false)
      return { isError: true, content: [asText(reply.error ?? `It answered ${status}.`)] };
    if (!isObject(reply) || status >= 400) throw new Error(`it answered ${status} without a result`);
    const { result } = reply;
    if (isObject(result) && Array.isArray(result.content)) return result;
    return { content: [asText(result ?? "")], ...(isObject(result) && { structuredContent: result }) };
  }

  async fetchOffer(signal: AbortSignal): Promise<Offer> {
    const schemas = await this.#fetch("/mcp/tools/schemas", signal);
    const { status, reply } = schemas.status === 404 ? await this.#fetch("/mcp/tools", signal) : schemas;
    if (status !== 200 || !isObject(reply) || !Array.isArray(reply.tools))
      throw new HttpStatusError(`GET /mcp/tools answered ${status} without a list of tools`, status);
    this.#listed = JSON.stringify(reply.tools);
    return offerSchema.parse({ tools: reply.tools });
  }

  /** It has no way to announce a change, so the probe is also the poll. */
  async probe(signal: AbortSignal): Promise<void> {
    const before = this.#listed;
    await this.fetchOffer(signal).catch((error) => {
      if (!(error instanceof HttpStatusError)) throw error;
    });
    if (this.#listed !== before) this.events.notification("notifications/tools/list_changed", {});
  }

  async watch(): Promise<void> {}

  rootsChanged(): void {}

  async #fetch(path: string, signal: AbortSignal, body?: string) {
    const url = new URL(this.endpoint.url);
    url.pathname = url.pathname.replace(/\/+$/, "") + path;
    const headers = { "content-type": "application/json", ...this.endpoint.headers };
    // No redirect is followed, since it would take the headers to another host, or send a write twice.
    const response = await this.endpoint.http.send(url, { headers, body, signal }).catch((error) => {
      throw wasRefused(error) ? new NotSent(describeFailure(error)) : error;
    });
    const bytes = await readBody(response, MAX_MESSAGE_BYTES);
    return { status: response.statusCode ?? 0, reply: tryParseJson(bytes.toString()) };
  }
}

const asText = (value: unknown) => ({ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) });
