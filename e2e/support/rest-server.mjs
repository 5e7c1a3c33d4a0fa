// A server in AIDIS's protocol. It reads its tools' names from the file TOOLS_FILE, and listens on PORT.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

createServer(async (request, response) => {
  const reply = (status, body) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  if (process.env.KEY && request.headers["x-key"] !== process.env.KEY) return reply(401, {});
  const names = JSON.parse(readFileSync(process.env.TOOLS_FILE, "utf8"));
  const tools = names.map((name) => ({
    name,
    description: `Does ${name}`,
    inputSchema: { type: "object", properties: { count: { type: "integer" } } },
  }));
  if (request.method === "GET") return reply(200, { success: true, tools, count: tools.length });
  const name = decodeURIComponent(request.url.split("/").at(-1));
  const { arguments: args } = await json(request);
  if (!names.includes(name) || args.bad) return reply(500, { success: false, error: "Validation failed" });
  reply(200, {
    success: true,
    result: { content: [{ type: "text", text: JSON.stringify({ name, args, pid: process.pid }) }] },
  });
}).listen(Number(process.env.PORT), "127.0.0.1");
