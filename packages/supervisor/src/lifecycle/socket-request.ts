import { request } from "node:http";
import { isObject, type JsonObject, tryParseJson } from "@docent/common/json";
import { assertOwnSocketFolder } from "@docent/common/launch/socket-folder";
import type { Paths } from "@docent/common/paths";

export interface SocketRequest {
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** One request to a running supervisor: a POST if it has a body. */
export function socketRequest(paths: Paths, path: string, { body, headers, signal }: SocketRequest = {}) {
  return new Promise<{ status: number; body: unknown }>((resolve, reject) => {
    assertOwnSocketFolder(paths);
    request(
      { socketPath: paths.socket, method: body ? "POST" : "GET", path, headers, signal, agent: false },
      (response) => {
        response
          .toArray()
          .then(
            (chunks) =>
              resolve({ status: response.statusCode ?? 0, body: tryParseJson(Buffer.concat(chunks).toString()) }),
            reject,
          );
      },
    )
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}

/** The reply to `GET /healthz`, or undefined where no supervisor serves. */
export async function healthOf(paths: Paths, timeoutMs = 2000): Promise<JsonObject | undefined> {
  const signal = AbortSignal.timeout(timeoutMs);
  const reply = await socketRequest(paths, "/healthz", { signal }).catch(() => undefined);
  return reply?.status === 200 && isObject(reply.body) ? reply.body : undefined;
}
