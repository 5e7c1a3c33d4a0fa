import { lookup } from "node:dns";
import http, { type Agent, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { isIP, type LookupFunction } from "node:net";
import { promisify } from "node:util";
import { parseWebUrl } from "@docent/common/net/network";
import { proxyAgent } from "@docent/common/net/proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { addressKind, refusalOf } from "./address.ts";
import { Failure, Skip } from "./faults.ts";

const hostOf = (url: URL) => url.hostname.replace(/^\[|\]$/g, "");

/** A host that only a proxy can look up has no addresses here. */
async function addressesOf(url: URL): Promise<string[]> {
  const host = hostOf(url);
  if (isIP(host)) return [host];
  if (/(?:^|\.)localhost\.?$/.test(host)) return ["127.0.0.1"];
  const found = await promisify(lookup)(host, { all: true }).catch(() => []);
  return found.map(({ address }) => address);
}

export async function isPrivateSite(url: URL): Promise<boolean> {
  const addresses = await addressesOf(url);
  return addresses.length > 0 && addresses.every((address) => addressKind(address) === "private");
}

/** One scrape's sockets, each opened only where the address rule allows. */
export class Connections {
  #agents = new Map<string, Promise<Agent>>();

  constructor(private readonly beganPrivate: boolean) {}

  /** Resolves with the headers. `signal` also ends the body. */
  async get(url: URL, headers: OutgoingHttpHeaders, signal: AbortSignal): Promise<IncomingMessage> {
    const proxy = getProxyForUrl(url.href);
    // Otherwise the socket's own look-up is checked, so that a name cannot change its answer in between.
    if (proxy || isIP(hostOf(url))) {
      const refusal = this.#refusal(await addressesOf(url));
      if (refusal) throw refusal;
    }
    const secure = url.protocol === "https:";
    const client = secure ? await import("node:https") : http;
    const key = `${url.protocol}${proxy}`;
    const agent =
      this.#agents.get(key) ??
      (proxy ? agentFor(proxy, secure) : Promise.resolve(new client.Agent({ keepAlive: true, lookup: this.#lookup })));
    this.#agents.set(key, agent);
    const options = { agent: await agent, headers, signal, maxHeaderSize: 2 ** 17 };
    return new Promise((resolve, reject) => client.get(url, options, resolve).on("error", reject));
  }

  async close(): Promise<void> {
    for (const made of await Promise.allSettled(this.#agents.values())) {
      if (made.status === "fulfilled") made.value.destroy();
    }
  }

  #refusal(addresses: string[]): Skip | undefined {
    const reason = addresses.map((address) => refusalOf(address, this.beganPrivate)).find(Boolean);
    return reason ? new Skip(reason) : undefined;
  }

  #lookup: LookupFunction = (host, options, done) => {
    // Browsers take `*.localhost` as loopback, and not every resolver does.
    lookup(host.replace(/^.+\.localhost$/, "localhost"), { ...options, all: true }, (error, found) => {
      const fault = error ?? this.#refusal(found.map(({ address }) => address));
      if (fault) done(fault, []);
      else if (options.all) done(null, found);
      else done(null, found[0]?.address ?? "", found[0]?.family);
    });
  };
}

async function agentFor(setting: string, secure: boolean): Promise<Agent> {
  const proxy = parseWebUrl(setting);
  if (!proxy) throw new Failure("the proxy variable does not hold an http:// or https:// URL", false);
  return proxyAgent(proxy, secure, { keepAlive: secure });
}
