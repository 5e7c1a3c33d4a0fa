import type { IncomingMessage } from "node:http";

export const MAX_REDIRECTS = 10;

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export class BadRedirect extends Error {}

export type ReplyHead = Pick<IncomingMessage, "statusCode" | "headers">;

/** Where a reply from `url` redirects to, if it does. */
export function redirectOf(url: URL, { statusCode = 0, headers: { location } }: ReplyHead): URL | undefined {
  if (!REDIRECT_STATUSES.has(statusCode) || location === undefined) return undefined;
  // Node reads headers as Latin-1, and servers write this one in UTF-8.
  const target = URL.parse(Buffer.from(location, "latin1").toString(), url.href);
  if (target?.protocol !== "http:" && target?.protocol !== "https:") {
    throw new BadRedirect(`it redirects to ${location.slice(0, 200)}, which is not an HTTP or HTTPS URL`);
  }
  target.hash ||= url.hash;
  return target;
}

/**
 * Calls `send` for a URL, and again for each redirect with the reply that asked for it. So the caller decides for
 * each URL whether to go there, and with which headers.
 */
export async function followRedirects<Reply extends ReplyHead & { destroy?(): unknown }>(
  start: URL,
  send: (url: URL, redirect?: Reply) => Promise<Reply>,
): Promise<{ url: URL; reply: Reply }> {
  let url = start;
  let reply: Reply | undefined;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    reply = await send(url, reply);
    const target = redirectOf(url, reply);
    if (!target) return { url, reply };
    reply.destroy?.();
    url = target;
  }
  throw new BadRedirect("it redirects without end");
}
