// Asks the bridge about the example shop, as a client would, and prints the lines that point Claude Desktop at it.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const server = { command: process.execPath, args: [at("../dist/bridge.cjs")] };
const client = new Client({ name: "docent-demo", version: "1.0.0" });
await client.connect(new StdioClientTransport({ ...server, env: process.env }));

async function show(name, args) {
  console.log(`\n> ${name} ${JSON.stringify(args)}\n`);
  const result = await client.callTool({ name, arguments: { project: at("shop"), ...args } });
  console.log(result.content[0].text);
  if (result.isError) process.exit(1);
  return result.structuredContent;
}

await show("search", { query: "cancel an order", type: "endpoint", limit: 3 });
await show("get_documentation", { id: "POST /v1/orders/ord_1001/cancel" });
await client.close();

const { DOCENT_HOME } = process.env;
const docent = `node ${JSON.stringify(at("../dist/docent.js"))}`;
console.log(`
Docent is running. To use it in Claude Desktop, paste this into claude_desktop_config.json:

${JSON.stringify({ mcpServers: { docent: { ...server, ...(DOCENT_HOME && { env: { DOCENT_HOME } }) } } }, null, 2)}

Or let Docent do that:  ${docent} install claude-desktop
To stop it:             ${docent} stop`);
