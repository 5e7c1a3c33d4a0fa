import type { IncomingMessage } from "node:http";
import type { HttpClient, HttpRequest } from "./http.ts";
import { followRedirects } from "./redirects.ts";

const STATUSES_WITHOUT_BODY = new Set([204, 205, 304]);

/** A `fetch` for libraries that take one, such as the MCP SDK. A failure is the system's own error, unwrapped. */
export function fetchWith(client: HttpClient): (url: string | URL, init?: RequestInit) => Promise<Response> {
  return async (address, init = {}) => {
    const start = new URL(address);
    // `Request` knows how to write each kind of body, and which type to declare for it.
    const given = new Request(start, { method: init.method, headers: init.headers, body: init.body });
    const body = given.body ? new Uint8Array(await given.arrayBuffer()) : undefined;
    const request: HttpRequest = { method: given.method, body, signal: init.signal ?? undefined };

    const send = (url: URL, redirect?: IncomingMessage) => {
      if (redirect && init.redirect === "error") throw new Error(`${start.host} answered with a redirect`);
      if (url.origin !== start.origin) for (const name of ["authorization", "cookie"]) given.headers.delete(name);
      if (redirect && turnsIntoGet(redirect, request)) {
        request.method = "GET";
        request.body = undefined;
      }
      return client.send(url, { ...request, headers: Object.fromEntries(given.headers) });
    };
    if (init.redirect === "manual") return responseOf(await send(start), start);
    const { reply, url } = await followRedirects(start, send);
    return responseOf(reply, url);
  };
}

function turnsIntoGet({ statusCode = 0 }: IncomingMessage, { method }: HttpRequest): boolean {
  return statusCode === 303 || (statusCode < 303 && method === "POST");
}

function responseOf(reply: IncomingMessage, url: URL): Response {
  const { statusCode: status = 0, statusMessage: statusText } = reply;
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(reply.headersDistinct)) {
    for (const value of values) headers.append(name, value);
  }
  const hasBody = !STATUSES_WITHOUT_BODY.has(status);
  if (!hasBody) reply.resume();
  const response = new Response(hasBody ? streamOf(reply) : null, { status, statusText, headers });
  return Object.defineProperty(response, "url", { value: url.href });
}

/** Node 20's `Readable.toWeb` can throw outside any promise when its stream is cancelled. */
function streamOf(reply: IncomingMessage): ReadableStream<Uint8Array> {
  const chunks = reply[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void reply.destroy(),
  });
}
