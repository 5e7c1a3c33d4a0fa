import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import type { HttpConfig } from "../../config/schema.ts";

export interface Refusal {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

const digest = (text: string) => createHash("sha256").update(text).digest();
const hostOf = (url: string) => (URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$/g, "") : "");
const isLoopback = (host: string) =>
  host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));

/** Keeps out web pages, which can point a name of their own at this machine or call it from the user's browser. */
export function checkSite({ host = "", origin }: IncomingHttpHeaders, config: HttpConfig): Refusal | undefined {
  const name = /[@/\\]/.test(host) ? "" : hostOf(`http://${host}`);
  const listed = [config.host, ...config.allowedHosts].some(
    (allowed) => name !== "" && hostOf(`http://${allowed}`) === name,
  );
  // An address cannot be rebound, and is how a server that listens widely is often reached.
  if (!listed && !isLoopback(name) && !(isIP(name) && !isLoopback(config.host))) {
    return { status: 403, message: 'This Host is not allowed. Add it to "http.allowedHosts".' };
  }
  if (
    origin === undefined ||
    config.allowedOrigins.includes(origin) ||
    (isLoopback(name) && isLoopback(hostOf(origin)))
  )
    return undefined;
  return { status: 403, message: 'This Origin is not allowed. Add it to "http.allowedOrigins".' };
}

/** Digests have one length, so the comparison takes the same time whatever was sent. */
export function checkToken({ authorization = "" }: IncomingHttpHeaders, { token }: HttpConfig): Refusal | undefined {
  const [, sent] = /^Bearer +(.+)$/i.exec(authorization) ?? [];
  if (sent && token && timingSafeEqual(digest(sent.trim()), digest(token.trim()))) return undefined;
  const headers = { "www-authenticate": 'Bearer realm="docent"' };
  return { status: 401, message: 'Send the server\'s token as "Authorization: Bearer <token>".', headers };
}
