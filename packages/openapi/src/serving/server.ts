import { timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { inspect } from "node:util";
import { DocentError, ERROR_STATUS, messageOf } from "@docent/common/errors";
import type { Project } from "../project/project.ts";
import { answer } from "./routes.ts";

/** Queries travel in the URL, and may be long. */
const MAX_HEADER_BYTES = 1024 * 1024;

export function createApiServer(project: Project, token: string, log: (text: string) => void): Server {
  const expected = Buffer.from(`Bearer ${token}`);

  async function respond(request: IncomingMessage, signal: AbortSignal): Promise<[number, unknown]> {
    const given = Buffer.from(request.headers.authorization ?? "");
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      return [401, { message: "This daemon answers only Docent's supervisor." }];
    }
    if (request.method !== "GET") return [405, { message: "Only GET is served." }];
    try {
      return [200, await answer(project, request.url ?? "", signal)];
    } catch (error) {
      if (error instanceof DocentError) return [ERROR_STATUS[error.code], { code: error.code, message: error.message }];
      if (!signal.aborted) log(inspect(error));
      return [500, { code: "INTERNAL_ERROR", message: messageOf(error) }];
    }
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.once("close", () => response.writableEnded || gone.abort());
    const [status, body] = await respond(request, gone.signal);
    const text = JSON.stringify(body);
    response.writeHead(status, { "content-type": "application/json", "content-length": Buffer.byteLength(text) });
    response.end(text);
  }

  return createServer({ keepAliveTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES }, handle);
}
