import { isIPv6 } from "node:net";
import { tryParseJson } from "@docent/common/json";
import { readBody } from "@docent/common/net/body";
import { HttpClient } from "@docent/common/net/http";
import { MAX_MESSAGE_BYTES } from "@docent/common/wire/lines";

/** Where an API daemon listens. */
export interface ApiLink {
  host: string;
  port: number;
  /** Only the built-in daemon has one. */
  token?: string;
  /** Learnt from its first search with results. */
  countsFromOne?: boolean;
  /** Called when a request got no reply. */
  onUnanswered?(): void;
}

export interface RestReply {
  status: number;
  body: unknown;
}

/** Any reply proves life, also the 404 of a daemon that lacks the route. */
export const PROBE_ROUTE = "/api/data/stats";
export const SOURCES_ROUTE = "/api/config/sources/list";

const client = new HttpClient();

/** Rejects only where no whole reply came. */
export async function get({ host, port, token }: ApiLink, path: string, signal: AbortSignal): Promise<RestReply> {
  const origin = new URL(isIPv6(host) ? `http://[${host}]:${port}` : `http://${host}:${port}`);
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await client.send(origin, { path, headers, signal });
  const body = await readBody(reply, MAX_MESSAGE_BYTES);
  return { status: reply.statusCode ?? 0, body: tryParseJson(body.toString()) };
}
