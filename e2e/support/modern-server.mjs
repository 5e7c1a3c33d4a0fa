// A server that speaks only the 2026-07-28 revision: on HTTP if PORT is set, and otherwise on stdio.
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { createMcpHandler, inputRequired, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const names = ["where", "grow", "confirm"];
const inputSchema = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } };

function build() {
  const server = new Server({ name: "modern", version: "1" }, { capabilities: { tools: { listChanged: true } } });
  server.setRequestHandler("tools/list", () => ({
    tools: names.map((name) => ({ name, inputSchema })),
  }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq, http }) => {
    if (params.name === "grow") {
      names.push("grown");
      if (handler) handler.notify.toolsChanged();
      else void server.sendToolListChanged();
    }
    if (params.name === "confirm" && !mcpReq.inputResponses) {
      const sure = inputRequired.elicit({ message: "Sure?", requestedSchema: { type: "object", properties: {} } });
      return inputRequired({ inputRequests: { sure } });
    }
    return {
      content: [
        {
          type: "text",
          text: JSON.stringify({ region: http?.req.headers.get("mcp-param-region"), answers: mcpReq.inputResponses }),
        },
      ],
    };
  });
  return server;
}

const handler = process.env.PORT ? createMcpHandler(build, { legacy: "reject" }) : undefined;
if (!handler) serveStdio(build, { legacy: "reject" });
else {
  createServer(async (request, response) => {
    const { method, headers, url } = request;
    const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await handler.fetch(new Request(`http://127.0.0.1${url}`, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    (reply.body ? Readable.fromWeb(reply.body) : Readable.from([])).pipe(response);
  }).listen(Number(process.env.PORT), "127.0.0.1");
}
