import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import type { HttpConfig } from "../../config/schema.ts";
import type { Refusal } from "./refusal.ts";

const digest = (text: string, encoding: BufferEncoding) =>
  createHash("sha256").update(Buffer.from(text, encoding)).digest();
const parse = (url: string) => (URL.canParse(url) ? new URL(url) : undefined);
const hostOf = (url: string) => parse(url)?.hostname.replace(/^\[|\]$|\.$/g, "") ?? "";
const isLoopback = (host: string) =>
  host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));

/** People list a name, a name with a port, an address or a whole URL. */
function listedHost(entry: string): string {
  return hostOf(entry.includes("://") ? entry : `http://${isIP(entry) === 6 ? `[${entry}]` : entry}`);
}

function allowsHost(name: string, { host, allowedHosts }: HttpConfig): boolean {
  if (name === "") return false;
  // An address cannot be rebound, and is how a server that listens widely is often reached.
  if (isLoopback(name) || (isIP(name) && !isLoopback(listedHost(host)))) return true;
  return [host, ...allowedHosts].some((entry) => listedHost(entry) === name);
}

function allowsOrigin(origin: string, name: string, { allowedOrigins }: HttpConfig): boolean {
  if (isLoopback(name) && isLoopback(hostOf(origin))) return true;
  // Every scheme but the web's has the origin "null", which would match any sandboxed page.
  return allowedOrigins.some((entry) => entry === origin || (origin !== "null" && parse(entry)?.origin === origin));
}

/** Keeps out web pages, which can point a name of their own at this machine or call it from the user's browser. */
export function checkSite({ host = "", origin }: IncomingHttpHeaders, config: HttpConfig): Refusal | undefined {
  const name = /[@/\\?#]/.test(host) ? "" : hostOf(`http://${host}`);
  if (!allowsHost(name, config))
    return { status: 403, message: 'This Host is not allowed. Add it to "http.allowedHosts".' };
  if (origin !== undefined && !allowsOrigin(origin, name, config))
    return { status: 403, message: 'This Origin is not allowed. Add it to "http.allowedOrigins".' };
  return undefined;
}

/** Digests have one length, so the comparison takes the same time whatever was sent. */
export function checkToken({ authorization = "" }: IncomingHttpHeaders, config: HttpConfig): Refusal | undefined {
  const [, sent] = /^Bearer +(.+)$/i.exec(authorization) ?? [];
  const token = config.token?.trim();
  // Node reads a header as Latin-1, which gives back the bytes that were sent.
  if (sent && token && timingSafeEqual(digest(sent, "latin1"), digest(token, "utf8"))) return undefined;
  const headers = { "www-authenticate": 'Bearer realm="docent"' };
  return { status: 401, message: 'Send the server\'s token as "Authorization: Bearer <token>".', headers };
}
