import { messageOf, systemCode } from "@docent/common/errors";
import { MAX_SPEC_BYTES, tooLarge, Unreadable } from "./limits.ts";

const MAX_REDIRECTS = 5;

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
  try {
    let url = new URL(start);
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const headers = new Headers({ accept: "application/json, application/yaml, */*;q=0.8" });
      for (const [name, value] of Object.entries(access.headersFor(url))) setHeader(headers, name, value);
      if (known?.url === url.href) {
        if (known.etag) headers.set("if-none-match", known.etag);
        else if (known.lastModified) headers.set("if-modified-since", known.lastModified);
      }
      const response = await fetch(url, { headers, redirect: "manual", signal });
      if (response.ok) return await copyOf(response, url);
      await response.body?.cancel();
      if (response.status === 304 && known) return known;
      const location = response.headers.get("location");
      if (response.status >= 400 || !location) throw refusal(response.status);
      url = new URL(location, url);
      if (!/^https?:$/.test(url.protocol) || !access.mayRedirectTo(url)) {
        throw new Unreadable(`it redirects to ${url.origin}, which is not allowed; add that to allowRefs`);
      }
    }
    throw new Unreadable(`it redirects more than ${MAX_REDIRECTS} times`);
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    if (signal.aborted) throw new Unreadable("the server did not answer in time");
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Unreadable(`the server cannot be reached (${systemCode(cause) ?? messageOf(cause)})`);
  }
}

/** Node's own error would quote the value, which is a secret. */
function setHeader(headers: Headers, name: string, value: string): void {
  try {
    headers.set(name, value);
  } catch {
    throw new Unreadable(`its header ${JSON.stringify(name)} holds a character that HTTP does not allow`);
  }
}

function refusal(status: number): Unreadable {
  const hint = status === 401 || status === 403 ? "; check the spec's headers in config.json" : "";
  return new Unreadable(`the server answered HTTP ${status}${hint}`);
}

async function copyOf(response: Response, url: URL): Promise<Copy> {
  if (Number(response.headers.get("content-length")) > MAX_SPEC_BYTES) {
    await response.body?.cancel();
    throw tooLarge();
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_SPEC_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return {
    url: url.href,
    etag: response.headers.get("etag") ?? undefined,
    lastModified: response.headers.get("last-modified") ?? undefined,
    body: Buffer.concat(chunks),
  };
}
