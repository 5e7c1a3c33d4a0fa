// A stdio server that goes by what it is told of its client, and by the corners of the protocol. QUIRK picks one.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { QUIRK, JOURNAL } = process.env;
const PAGE = "ui://choosy/map.html";
const note = (line) => appendFileSync(JOURNAL, `${line}\n`);
const say = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
const tool = (name, more) => ({ name, inputSchema: { type: "object" }, ...more });
const refuse = (code, message) => Promise.reject({ code, message });

let told;
const showsApps = () => told.extensions?.["io.modelcontextprotocol/ui"] !== undefined;
const tools = () =>
  showsApps()
    ? [tool("map", { _meta: { ui: { resourceUri: PAGE } } }), tool("pan", { _meta: { ui: { visibility: ["app"] } } })]
    : [tool("map")];

const older = {
  initialize({ protocolVersion, capabilities }) {
    if (QUIRK === "refuses") return refuse(-32603, "The licence has run out");
    told = capabilities;
    const serverInfo = { name: "choosy", version: "1" };
    return { protocolVersion, serverInfo, capabilities: { tools: {}, resources: {} }, instructions: "Call map first." };
  },
  ping: () => ({}),
  "tools/list"({ cursor }) {
    if (!QUIRK?.startsWith("cursor")) return { tools: tools() };
    if (cursor === undefined || QUIRK === "cursor-ignored") return { tools: [tool("first")], nextCursor: "" };
    return QUIRK === "cursor-refused" ? refuse(-32602, "Invalid cursor") : { tools: [tool("second")] };
  },
  "tools/call": ({ name }) => say({ name, told, pid: process.pid }),
  "resources/list": () => ({ resources: [] }),
  "resources/read": ({ uri }) => (uri === PAGE ? { contents: [{ uri, text: "<p>map</p>" }] } : refuse(-32002, "Gone")),
};

const complete = (result) => ({ resultType: "complete", ttlMs: 0, cacheScope: "private", ...result });
const newer = {
  "server/discover": () => complete({ supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }),
  "tools/list": () =>
    complete({ tools: [tool("rows", { outputSchema: { type: "array" } }), tool("pay"), tool("told")] }),
  "tools/call"({ name, inputResponses, _meta }) {
    if (name === "rows") return complete({ content: [], structuredContent: [1, 2] });
    if (name === "told") return complete(say(_meta["io.modelcontextprotocol/clientCapabilities"]));
    if (inputResponses) return complete(say(inputResponses));
    const params = { mode: "url", message: "Pay here", url: "http://127.0.0.1/pay" };
    return { resultType: "input_required", inputRequests: { pay: { method: "elicitation/create", params } } };
  },
};

note("start");
createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, method, params = {} } = JSON.parse(line);
    if (id === undefined) return;
    const answer = (QUIRK === "newer" ? newer : older)[method] ?? (() => refuse(-32601, "Method not found"));
    const reply = await Promise.resolve(answer(params)).then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  })
  .on("close", () => QUIRK === "saves" && setTimeout(() => note("saved"), 300));
