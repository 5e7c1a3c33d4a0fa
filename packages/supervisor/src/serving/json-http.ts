import type { IncomingMessage, ServerResponse } from "node:http";

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): void {
  if (!response.headersSent) response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(`${JSON.stringify(body)}\n`);
}

/** A request's body, or undefined where it is over the limit. The rest is read and dropped, so the reply gets through. */
export async function readRequest(request: IncomingMessage, limit: number): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  if (Number(request.headers["content-length"]) > limit) return void request.resume();
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > limit) break;
    chunks.push(chunk);
  }
  request.resume();
  return size > limit ? undefined : new TextDecoder().decode(Buffer.concat(chunks));
}

/** Aborts when the reply has ended, or the caller has hung up. */
export function lifetimeOf(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.on("close", () => controller.abort(new Error("The caller has gone.")));
  return controller.signal;
}
