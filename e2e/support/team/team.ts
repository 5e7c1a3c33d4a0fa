import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client as NewClient, StreamableHTTPClientTransport as NewTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

export const TOKEN = "your-api-key";
export const STREAMS = { accept: "application/json, text/event-stream" };
const DESK = fileURLToPath(new URL("desk-server.mjs", import.meta.url));

export const rpc = (method, params = {}, id = 1) => ({ jsonrpc: "2.0", id, method, params });
export const handshake = (capabilities = {}) =>
  rpc("initialize", { protocolVersion: "2025-11-25", capabilities, clientInfo: { name: "test", version: "1.0.0" } });

/** Starts a sandbox's supervisor with HTTP on a free port, and the desk server behind it if `desk` is given. */
export async function startTeam(box, { desk, ...first } = {}) {
  const journal = box.write("desk.log", "");
  const servers = desk ? { desk: { command: process.execPath, args: [DESK, journal], ...desk } } : {};
  const team = {
    url: "",
    configure: ({ http, mcpServers, ...rest }) =>
      box.configure({
        timings: { firstListingMs: 60_000 },
        mcpServers: { ...servers, ...mcpServers },
        http: { port: 0, token: TOKEN, ...http },
        ...rest,
      }),
    http: async () => (await box.status()).http,

    /** How often the desk server has recorded an event. */
    seen: (event) =>
      readFileSync(journal, "utf8")
        .split("\n")
        .filter((line) => line === event).length,

    /** Resolves with the reply as soon as its headers are in. A header that is `undefined` is left out. */
    open({ method = "POST", path = "/mcp", headers = {}, body, signal }) {
      const all = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json", ...headers };
      const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
      return new Promise((resolve, reject) => {
        request(new URL(path, team.url), { method, headers: given, signal, agent: false }, resolve)
          .on("error", reject)
          .end(typeof body === "object" ? JSON.stringify(body) : body);
      });
    },

    async send(options) {
      const reply = await team.open(options);
      const text = Buffer.concat(await reply.toArray()).toString();
      const json = reply.headers["content-type"] === "application/json" && text ? JSON.parse(text) : undefined;
      return { status: reply.statusCode, headers: reply.headers, text, json };
    },

    /** A tool's result, without a handshake. */
    call: async (name, args = {}) =>
      (await team.send({ body: rpc("tools/call", { name, arguments: args }) })).json.result,

    /** The headers that continue a new session. */
    async session(headers = STREAMS, capabilities = {}) {
      const reply = await team.send({ headers, body: handshake(capabilities) });
      return { ...headers, "mcp-session-id": reply.headers["mcp-session-id"] };
    },

    /** `kind` is "old" (the 1.x SDK), "new" (2026-07-28) or "new in the old era". */
    async connect(kind, { capabilities = {}, prepare } = {}) {
      const info = { name: "test", version: "1.0.0" };
      const mode = kind === "new" ? { pin: "2026-07-28" } : "legacy";
      const [Client, Transport] = kind === "old" ? [OldClient, OldTransport] : [NewClient, NewTransport];
      const client = new Client(info, { capabilities, versionNegotiation: { mode } });
      client.heard = [];
      client.fallbackNotificationHandler = async ({ method, params }) => void client.heard.push(params?.uri ?? method);
      prepare?.(client);
      box.onClose(() => client.close());
      const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
      await client.connect(new Transport(new URL(team.url), { requestInit }));
      return client;
    },
  };
  team.configure(first);
  await box.cli(["start"]);
  while (!(await team.http())) await new Promise((resolve) => setTimeout(resolve, 20));
  team.url = (await team.http()).url;
  return team;
}

/** A git repository below the sandbox, with `files` committed. */
export function commitRepository(box, folder, files) {
  const cwd = join(box.root, folder);
  for (const [file, text] of Object.entries(files)) box.write(join(cwd, file), text);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [
    ["init", "-qb", "main"],
    ["add", "."],
    ["commit", "-qm", "Begin"],
  ])
    execFileSync("git", [...identity, ...args], { cwd, env: box.env });
  return cwd;
}

/** An HTTP server on a free loopback port, until the sandbox closes. */
export async function listen(box, listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  box.onClose(() => server.close().closeAllConnections());
  return { server, port: server.address().port, url: `http://127.0.0.1:${server.address().port}` };
}
