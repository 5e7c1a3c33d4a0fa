import { type IncomingMessage, validateHeaderName, validateHeaderValue } from "node:http";
import { BodyDamaged, BodyTooLarge, readBody } from "@docent/common/net/body";
import { causeOf, HttpClient } from "@docent/common/net/http";
import { BadRedirect, followRedirects } from "@docent/common/net/redirects";
import { MAX_SPEC_BYTES, tooLarge, Unreadable } from "./limits.ts";

const client = new HttpClient({ silenceMs: 20_000 });

export interface Copy {
  /** Where the redirects ended, which relative references resolve against. */
  url: string;
  etag?: string;
  lastModified?: string;
  body: Buffer;
}

export interface Access {
  headersFor(url: URL): Record<string, string>;
  mayRedirectTo(url: URL): boolean;
}

/** The current content of a URL: `known` itself where the server says that it still holds. */
export async function download(start: string, access: Access, known: Copy | undefined, signal: AbortSignal) {
  function send(url: URL, redirect?: IncomingMessage): Promise<IncomingMessage> {
    if (redirect && !access.mayRedirectTo(url)) {
      throw new Unreadable(`it redirects to ${url.origin}, which is not allowed; add that to allowRefs`);
    }
    const headers = headersWith(access.headersFor(url), known?.url === url.href ? known : undefined);
    return client.send(url, { headers, signal });
  }

  try {
    const { url, reply } = await followRedirects(new URL(start), send);
    const { statusCode: status = 0, headers } = reply;
    if (status < 300) {
      const body = await readBody(reply, MAX_SPEC_BYTES);
      return { url: url.href, etag: headers.etag, lastModified: headers["last-modified"], body };
    }
    reply.resume();
    if (status === 304 && known) return known;
    const hint = status === 401 || status === 403 ? "; check the spec's headers in config.json" : "";
    throw new Unreadable(`the server answered HTTP ${status}${hint}`);
  } catch (error) {
    if (error instanceof BodyTooLarge) throw tooLarge();
    if (error instanceof Unreadable || error instanceof BadRedirect || error instanceof BodyDamaged) throw error;
    if (signal.aborted) throw new Unreadable("the server did not answer in time");
    throw new Unreadable(`the server cannot be reached (${causeOf(error)})`);
  }
}

function headersWith(own: Record<string, string>, known: Copy | undefined): Record<string, string> {
  const headers: Record<string, string> = {
    accept: "application/json, application/yaml, */*;q=0.8",
    "accept-encoding": "gzip",
  };
  if (known?.etag) headers["if-none-match"] = known.etag;
  else if (known?.lastModified) headers["if-modified-since"] = known.lastModified;
  for (const [name, value] of Object.entries(own)) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value.trim());
    } catch {
      throw new Unreadable(`its header ${JSON.stringify(name)} holds a character that HTTP does not allow`);
    }
    headers[name.toLowerCase()] = value.trim();
  }
  return headers;
}
