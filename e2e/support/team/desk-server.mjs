// A stdio server of the older era, for a team's Docent to stand in front of.
import { appendFileSync } from "node:fs";
import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { SubscribeRequestSchema, UnsubscribeRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const record = (event) => appendFileSync(process.argv[2], `${event}\n`);
const says = (text) => ({ content: [{ type: "text", text }] });
const desk = new McpServer({ name: "desk", version: "1.0.0" }, { capabilities: { resources: { subscribe: true } } });
const tool = (name, handler) =>
  desk.registerTool(name, { description: name, annotations: { readOnlyHint: true } }, handler);

tool("hello", () => says("Hello."));
tool("hold", ({ signal }) => {
  record("held");
  signal.addEventListener("abort", () => record("cancelled"));
  return new Promise(() => {});
});
tool("count", async ({ _meta, sendNotification }) => {
  const params = { progressToken: _meta.progressToken, progress: 1, total: 2 };
  await sendNotification({ method: "notifications/progress", params });
  return new Promise(() => {});
});
tool("ask", async () => {
  record("asked");
  const requestedSchema = { type: "object", properties: { word: { type: "string" } } };
  const first = await desk.server.elicitInput({ message: "first", requestedSchema });
  const second = await desk.server.elicitInput({ message: "second", requestedSchema });
  return says(`${first.content.word} ${second.content.word}`);
});
tool("roots", async () =>
  says(JSON.stringify(desk.server.getClientCapabilities().roots ? (await desk.server.listRoots()).roots : [])),
);
tool("grow", () => {
  tool("grown", () => says("New."));
  return says("Grown.");
});
tool("touch", async () => {
  for (const uri of ["desk://private/diary", "desk://public/notice"]) await desk.server.sendResourceUpdated({ uri });
  return says("Touched.");
});

const read = (uri) => ({ contents: [{ uri: uri.href, text: `The text of ${uri.href}` }] });
desk.registerResource("notice", "desk://public/notice", {}, read);
desk.registerResource("diary", "desk://private/diary", {}, read);
for (const shelf of ["public", "private"])
  desk.registerResource(shelf, new ResourceTemplate(`desk://${shelf}/pages/{+page}`, { list: undefined }), {}, read);
for (const name of ["greet", "confide"])
  desk.registerPrompt(name, {}, () => ({ messages: [{ role: "user", content: { type: "text", text: name } }] }));
for (const [schema, event] of [
  [SubscribeRequestSchema, "subscribed"],
  [UnsubscribeRequestSchema, "unsubscribed"],
]) {
  desk.server.setRequestHandler(schema, () => {
    record(event);
    return {};
  });
}

await desk.connect(new StdioServerTransport());
