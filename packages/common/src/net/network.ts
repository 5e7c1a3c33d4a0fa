import { messageOf, systemCode } from "../errors.ts";

export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

export function proxiesIn(env: NodeJS.ProcessEnv): Proxies {
  const read = (name: string) => (env[name] || env[name.toUpperCase()] || "").trim();
  const proxy = (name: string) => {
    const value = read(name) || read("all_proxy");
    return value === "" || value.includes("://") ? value : `http://${value}`;
  };
  return { httpProxy: proxy("http_proxy"), httpsProxy: proxy("https_proxy"), noProxy: read("no_proxy") };
}

/** The proxy for a URL, or "" for none. This machine is always reached directly. */
export function proxyFor(url: URL, { httpProxy, httpsProxy, noProxy }: Proxies): string {
  const secure = url.protocol === "https:";
  const names = [`.${url.hostname}`, `.${url.hostname}:${url.port || (secure ? 443 : 80)}`];
  const exempts = (entry: string) =>
    entry === "*" || names.some((name) => name.endsWith(entry.replace(/^\*?\.?/, ".")));
  const local = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (
    local ||
    noProxy
      .toLowerCase()
      .match(/[^\s,]+/g)
      ?.some(exempts)
  )
    return "";
  return secure ? httpsProxy : httpProxy;
}

export function parseWebUrl(text: string): URL | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

/** Why a request failed. An error that sums up several addresses has a code and no message. */
export function causeOf(error: unknown): string {
  return (messageOf(error) || systemCode(error) || "no answer").replace(/\.$/, "");
}
