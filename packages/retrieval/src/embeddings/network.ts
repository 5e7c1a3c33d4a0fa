import { messageOf, systemCode } from "@docent/common/errors";
import type { Proxies } from "./http.ts";

export function proxiesIn(env: NodeJS.ProcessEnv): Proxies {
  const read = (name: string) => (env[name] || env[name.toUpperCase()] || "").trim();
  const proxy = (name: string) => {
    const value = read(name) || read("all_proxy");
    return value === "" || value.includes("://") ? value : `http://${value}`;
  };
  return { httpProxy: proxy("http_proxy"), httpsProxy: proxy("https_proxy"), noProxy: read("no_proxy") };
}

export function parseWebUrl(text: string): URL | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

/** Why a request failed. An error that sums up several addresses has a code and no message. */
export function causeOf(error: unknown): string {
  return (messageOf(error) || systemCode(error) || "no answer").replace(/\.$/, "");
}
