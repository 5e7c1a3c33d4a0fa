import { randomUUID } from "node:crypto";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { createOffer } from "./offer.mjs";

/** The suite's server over HTTP, for both eras, as a request listener. */
export function offerOverHttp() {
  const sessions = new Map();
  const create = () => createOffer((kind) => modern.notify[`${kind}Changed`]());
  const modern = createMcpHandler(create, { legacy: "reject" });

  async function legacy(request) {
    const id = request.headers.get("mcp-session-id");
    if (id !== null) return sessions.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (created) => void sessions.set(created, transport),
    });
    await create().connect(transport);
    return transport.handleRequest(request);
  }

  return toNodeHandler({
    fetch: async (request) =>
      hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
      ((await isLegacyRequest(request)) ? legacy(request) : modern.fetch(request)),
  });
}
