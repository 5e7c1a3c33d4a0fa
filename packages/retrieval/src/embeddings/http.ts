import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";

export type Reply = Dispatcher.ResponseData;

/** The proxy variables, as curl reads them. */
export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

export interface Request {
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

/** Sends requests through the user's proxy, except to this machine. Follows no redirect. */
export class HttpClient {
  readonly #direct: Dispatcher;
  readonly #proxied: Dispatcher;

  /** `timeout` bounds each silence: before the headers, and between parts of the body. */
  constructor(proxies: Proxies, timeout: number) {
    const limits = { headersTimeout: timeout, bodyTimeout: timeout };
    this.#direct = new Agent(limits);
    try {
      this.#proxied = new EnvHttpProxyAgent({ ...limits, ...proxies });
    } catch {
      throw new Error("HTTPS_PROXY or HTTP_PROXY is not a proxy's URL");
    }
  }

  send(url: URL, { headers, body, signal }: Request): Promise<Reply> {
    const local = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
    return (local ? this.#direct : this.#proxied).request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: body === undefined ? "GET" : "POST",
      headers: { "user-agent": "docent", ...basicAuthorization(url), ...headers },
      body,
      signal,
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#direct.destroy(), this.#proxied.destroy()]);
  }
}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}` };
}

export function headerOf(reply: Reply, name: string): string | undefined {
  const value = reply.headers[name];
  return Array.isArray(value) ? value[0] : value;
}

/** The body as text, up to a limit in bytes. */
export async function textOf(reply: Reply, limit: number): Promise<string> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of reply.body) {
    parts.push(part);
    size += part.length;
    if (size > limit) break;
  }
  return Buffer.concat(parts).toString("utf8", 0, limit);
}
