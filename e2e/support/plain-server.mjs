// A small MCP server of the older era, on stdio, whose tools do the awkward things that real ones do.
// JOURNAL names a file that gets a line for each start, write and cancellation. TOOLS adds tools, as JSON.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const note = (line) => process.env.JOURNAL && appendFileSync(process.env.JOURNAL, `${line}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const say = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
});

const asked = new Map();
const ask = (method, params) =>
  new Promise((resolve) => {
    const id = `ask-${asked.size}`;
    asked.set(id, resolve);
    send({ id, method, params });
  });

let capabilities;
let openGate;
const gate = new Promise((resolve) => (openGate = resolve));
const subscribed = new Set();
const extra = JSON.parse(process.env.TOOLS ?? "[]");

const reads = {
  echo: async ({ text, delayMs, hold }) => {
    if (delayMs || hold) {
      note(`read ${text}`);
      await (hold ? gate : sleep(delayMs));
    }
    return say(text);
  },
  whoami: ({ variables = [] }) =>
    say({
      pid: process.pid,
      cwd: process.cwd(),
      args: process.argv.slice(2),
      env: Object.fromEntries(variables.map((name) => [name, process.env[name] ?? null])),
      capabilities,
      path: process.env.PATH,
    }),
  big: ({ bytes }) => say("x".repeat(bytes)),
};
const writes = {
  async write({ text, delayMs, hold }) {
    note(`write ${text}`);
    await (hold ? gate : delayMs && sleep(delayMs));
    return say(`wrote ${text}`);
  },
  release: () => say(String(openGate())),
  async work({ steps, stepMs }, { progressToken } = {}) {
    for (let progress = 1; progress <= steps; progress++) {
      await sleep(stepMs);
      send({ method: "notifications/progress", params: { progressToken, progress, total: steps } });
    }
    return say("done");
  },
  block: ({ ms }) => say(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)),
  async ask({ method, params }) {
    note(`ask ${method}`);
    return say(await ask(method, params));
  },
  grow({ name }) {
    extra.push({ name, inputSchema: { type: "object" } });
    send({ method: "notifications/tools/list_changed" });
    return say("grown");
  },
  touch() {
    for (const uri of subscribed) send({ method: "notifications/resources/updated", params: { uri } });
    return say([...subscribed]);
  },
  spawn() {
    const idle = (detached) =>
      spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { detached, stdio: "ignore" }).pid;
    return say([process.pid, idle(false), idle(true)]);
  },
  leak({ exit }) {
    console.error(`my token is ${process.env.API_TOKEN}`);
    if (exit) process.exit(3);
    throw Object.assign(new Error(`bad token ${process.env.API_TOKEN}`), { code: -32050, data: { detail: 7 } });
  },
};

const listed = () => [
  ...Object.keys(reads).map((name) => ({ name, inputSchema: { type: "object" }, annotations: { readOnlyHint: true } })),
  ...Object.keys(writes).map((name) => ({ name, inputSchema: { type: "object" } })),
  ...extra,
];
const PAGE = 5;

const methods = {
  initialize(params) {
    capabilities = params.capabilities;
    const offers = { tools: { listChanged: true }, resources: { subscribe: true } };
    return {
      protocolVersion: params.protocolVersion,
      capabilities: offers,
      serverInfo: { name: "plain", version: "1" },
    };
  },
  ping: () => ({}),
  "tools/list"({ cursor = "0" }) {
    const end = Number(cursor) + PAGE;
    return { tools: listed().slice(Number(cursor), end), ...(end < listed().length && { nextCursor: String(end) }) };
  },
  "tools/call": ({ name, arguments: args, _meta }) =>
    ({ ...reads, ...writes })[name]?.(args, _meta) ?? say({ name, args }),
  "resources/list": () => ({ resources: [{ uri: `plain://${process.env.NOTE ?? "note"}`, name: "note" }] }),
  "resources/read": ({ uri }) => ({ contents: [{ uri, text: "a note" }] }),
  "resources/subscribe": ({ uri }) => subscribed.add(uri) && {},
  "resources/unsubscribe": ({ uri }) => subscribed.delete(uri) && {},
};

note(`start ${process.pid}`);
console.log("Server ready! (a stray line on stdout)");
// Like many servers, it outlives its input.
setTimeout(() => process.exit(), 900_000);

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params = {}, result, error } = JSON.parse(line);
  if (!method) return asked.get(id)?.(result ?? { error });
  if (method === "notifications/cancelled") return note("cancelled");
  if (method === "notifications/initialized" && process.env.WANTS_ROOTS) return ask("roots/list");
  if (id === undefined) return;
  try {
    if (!methods[method]) throw Object.assign(new Error("Method not found"), { code: -32601 });
    send({ id, result: await methods[method](params) });
  } catch ({ code = -32603, message, data }) {
    send({ id, error: { code, message, data } });
  }
});
