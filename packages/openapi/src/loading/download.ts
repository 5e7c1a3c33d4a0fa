import { type IncomingMessage, validateHeaderName, validateHeaderValue } from "node:http";
import { pipeline } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { messageOf, systemCode } from "@docent/common/errors";
import { HttpClient } from "@docent/common/net/http";
import { MAX_SPEC_BYTES, tooLarge, Unreadable } from "./limits.ts";

const MAX_REDIRECTS = 5;
const SILENCE_MS = 20_000;

export interface Copy {
  /** Where the redirects ended, which relative references resolve against. */
  url: string;
  etag?: string | undefined;
  lastModified?: string | undefined;
  body: Buffer;
}

export interface Access {
  headersFor(url: URL): Record<string, string>;
  mayRedirectTo(url: URL): boolean;
}

/** The current content of a URL: `known` itself where the server says that it still holds. */
export async function download(start: string, access: Access, known: Copy | undefined, signal: AbortSignal) {
  const client = new HttpClient({ silenceMs: SILENCE_MS });
  try {
    let url = new URL(start);
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const headers = headersWith(access.headersFor(url), known?.url === url.href ? known : undefined);
      const reply = await client.send(url, { headers, signal });
      const status = reply.statusCode ?? 0;
      if (status < 300) return await copyOf(reply, url);
      reply.on("error", () => {}).resume();
      if (status === 304 && known) return known;
      if (status >= 400 || !reply.headers.location) throw refusal(status);
      url = new URL(reply.headers.location, url);
      if (!/^https?:$/.test(url.protocol) || !access.mayRedirectTo(url)) {
        throw new Unreadable(`it redirects to ${url.origin}, which is not allowed; add that to allowRefs`);
      }
    }
    throw new Unreadable(`it redirects more than ${MAX_REDIRECTS} times`);
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    if (signal.aborted) throw new Unreadable("the server did not answer in time");
    throw new Unreadable(`the server cannot be reached (${systemCode(error) ?? messageOf(error)})`);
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

function refusal(status: number): Unreadable {
  const hint = status === 401 || status === 403 ? "; check the spec's headers in config.json" : "";
  return new Unreadable(`the server answered HTTP ${status}${hint}`);
}

async function copyOf(reply: IncomingMessage, url: URL): Promise<Copy> {
  const {
    etag,
    "last-modified": lastModified,
    "content-encoding": encoding = "",
    "content-length": length,
  } = reply.headers;
  const decoder =
    encoding === "br" ? createBrotliDecompress() : /gzip|deflate/.test(encoding) ? createUnzip() : undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  // A failure of either stream reaches the loop.
  for await (const chunk of decoder ? pipeline(reply, decoder, () => {}) : reply) {
    size += chunk.length;
    if (Math.max(size, Number(length ?? 0)) > MAX_SPEC_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return { url: url.href, etag, lastModified, body: Buffer.concat(chunks) };
}
