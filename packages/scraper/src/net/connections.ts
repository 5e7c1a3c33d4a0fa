import { lookup } from "node:dns";
import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { isIP, type LookupFunction } from "node:net";
import { promisify } from "node:util";
import { HttpClient } from "@docent/common/net/http";
import { addressKind, refusalOf } from "./address.ts";
import { Skip } from "./faults.ts";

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
  readonly #client = new HttpClient({ lookup: (...args) => this.#lookup(...args) });

  constructor(private readonly beganPrivate: boolean) {}

  /** Resolves with the headers. `signal` also ends the body. */
  async get(url: URL, headers: OutgoingHttpHeaders, signal: AbortSignal): Promise<IncomingMessage> {
    // Otherwise the socket's own look-up is checked, so that a name cannot change its answer in between.
    if (this.#client.usesProxy(url) || isIP(hostOf(url))) {
      const refusal = this.#refusal(await addressesOf(url));
      if (refusal) throw refusal;
    }
    return this.#client.send(url, { headers, signal });
  }

  close(): Promise<void> {
    return this.#client.close();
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
