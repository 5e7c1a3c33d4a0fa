import type { Agent } from "node:http";

/** An agent that goes through `proxy`. Its library is loaded only when there is a proxy to use. */
export async function proxyAgent(
  proxy: URL,
  secure: boolean,
  options: { signal?: AbortSignal; keepAlive?: boolean },
): Promise<Agent> {
  if (secure) return new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options);
  return new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options);
}
