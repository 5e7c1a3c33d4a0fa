import { Agent, request } from "node:http";
import { tryParseJson } from "@docent/common/json";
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

export interface Reply {
  status: number;
  body: unknown;
}

/** Any reply proves life, also the 404 of a daemon that lacks the route. */
export const PROBE_ROUTE = "/api/data/stats";
export const SOURCES_ROUTE = "/api/config/sources/list";

// Idle connections are dropped before a Node server's own five seconds are up.
const agent = new Agent({ keepAlive: true, timeout: 4000 });

/** Rejects only where no whole reply came. It also gives up when one of `signals` aborts. */
export function get({ host, port, token }: ApiLink, path: string, ...signals: AbortSignal[]): Promise<Reply> {
  return new Promise((resolve, reject) => {
    for (const signal of signals) signal.throwIfAborted();
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const sent = request({ host, port, path, headers, agent }, (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      response.on("error", reject).on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MAX_MESSAGE_BYTES) response.destroy(new Error("its reply is over 64 MiB"));
      });
      response.on("end", () =>
        resolve({ status: response.statusCode ?? 0, body: tryParseJson(Buffer.concat(chunks).toString()) }),
      );
    });
    // Node's own `signal` option takes one signal, and costs a good part of a quick request.
    const abort = () => sent.destroy(signals.find(({ aborted }) => aborted)?.reason);
    for (const signal of signals) signal.addEventListener("abort", abort);
    sent.on("close", () => {
      for (const signal of signals) signal.removeEventListener("abort", abort);
    });
    sent.on("error", reject).end();
  });
}
