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

export function isLoopback({ hostname }: URL): boolean {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

/** The proxy for a URL, or "" for none. A name in `no_proxy` covers its subdomains, and loopback needs no entry. */
export function proxyFor(url: URL, { httpProxy, httpsProxy, noProxy }: Proxies): string {
  const isSecure = url.protocol === "https:";
  const proxy = isSecure ? httpsProxy : httpProxy;
  if (!proxy || isLoopback(url)) return "";
  const port = url.port || (isSecure ? 443 : 80);
  const names = [`.${url.hostname}`, `.${url.hostname}:${port}`];
  const covers = (entry: string) => entry === "*" || names.some((name) => name.endsWith(entry.replace(/^\*?\.?/, ".")));
  const entries = noProxy.toLowerCase().match(/[^\s,]+/g) ?? [];
  return entries.some(covers) ? "" : proxy;
}
