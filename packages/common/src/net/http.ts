// Node's own client, since undici and `fetch` add tens of megabytes to a daemon.
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { type Proxies, parseWebUrl, proxyFor } from "./network.ts";
import { proxyAgent } from "./proxy-agent.ts";

export interface Request {
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

/** Sends requests through the user's proxy, and follows no redirect. */
export class HttpClient {
  readonly #proxies: Proxies;
  readonly #timeout: number;

  /** `timeout` bounds each silence: before the headers, and between parts of the body. */
  constructor(proxies: Proxies, timeout: number) {
    this.#proxies = proxies;
    this.#timeout = timeout;
  }

  async send(url: URL, { headers, body, signal: caller }: Request): Promise<IncomingMessage> {
    const stop = new AbortController();
    const { signal } = stop;
    const agent = await this.#agentFor(url, signal);
    caller.throwIfAborted();
    const method = body === undefined ? "GET" : "POST";
    const options = { method, headers: { "user-agent": "docent", ...headers }, agent, signal };
    const request = (url.protocol === "https:" ? https : http).request(url, options);

    const silence = () => new Error(`${url.host} sent nothing for ${this.#timeout / 1000} s`);
    const giveUp = () => stop.abort(caller.reason);
    const timer = setTimeout(() => stop.abort(silence()), this.#timeout);
    caller.addEventListener("abort", giveUp);
    request.on("close", () => caller.removeEventListener("abort", giveUp));
    // After the headers, a failure reaches whoever reads the body.
    request.on("error", () => {});
    try {
      const reply: IncomingMessage = (await once(request.end(body), "response", { signal }))[0];
      request.setTimeout(this.#timeout, () => reply.destroy(silence()));
      return reply;
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      clearTimeout(timer);
    }
  }

  async #agentFor(url: URL, signal: AbortSignal): Promise<http.Agent | undefined> {
    const setting = proxyFor(url, this.#proxies);
    if (!setting) return undefined;
    const proxy = parseWebUrl(setting);
    if (!proxy) throw new Error("the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must be an http or https URL");
    return proxyAgent(proxy, url.protocol === "https:", { signal });
  }
}

export function headerOf(reply: IncomingMessage, name: string): string | undefined {
  const value = reply.headers[name];
  return Array.isArray(value) ? value[0] : value;
}

/** The body as text, up to a limit in bytes. */
export async function textOf(reply: IncomingMessage, limit: number): Promise<string> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of reply) {
    parts.push(part);
    size += part.length;
    if (size > limit) break;
  }
  return Buffer.concat(parts).toString("utf8", 0, limit);
}
