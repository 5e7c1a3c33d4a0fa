import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { offerOverHttp } from "./http-server.ts";

const TOKEN = "conformance-token";
const STDIO_SERVER = fileURLToPath(new URL("stdio-server.mjs", import.meta.url));

async function serve(box, listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  box.onClose(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

/** The suite sends no token. This adds one and changes nothing else, Host and Origin included. */
const withToken = (url) => (incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${TOKEN}` };
  const onward = request(url, { method: incoming.method, headers, agent: false }, (reply) => {
    outgoing.writeHead(reply.statusCode, reply.headers).flushHeaders();
    pipeline(reply, outgoing, () => {});
  });
  outgoing.on("close", () => onward.destroy());
  incoming.pipe(onward).on("error", () => outgoing.destroy());
};

/** The URL of the suite's server itself. */
export const directUrl = (box) => serve(box, offerOverHttp());

/** The URL of a Docent that reaches the suite's server by `"stdio"` or `"http"`. */
export async function docentUrl(box, behind) {
  const server =
    behind === "http" ? { url: await directUrl(box) } : { command: process.execPath, args: [STDIO_SERVER] };
  box.configure({
    mcpServers: { suite: { ...server, prefix: "" } },
    http: { port: 0, token: TOKEN, tools: ["*"], resources: ["*"], prompts: ["*"] },
    timings: { firstListingMs: 60_000 },
  });
  await box.cli(["start"]);
  await box.http("GET", "/mcp/tools");
  return serve(box, withToken((await box.status()).http.url));
}

/** Runs the suite's server scenarios. Gives each one's count of checks that passed, and the text of those that failed. */
export async function runSuite(box, program, url, args) {
  const output = mkdtempSync(join(box.root, "results-"));
  const command = [program, "server", "--url", url, "--output-dir", output, ...args];
  await new Promise((resolve) => execFile(process.execPath, command, { cwd: output, env: box.env }, resolve));
  return readdirSync(output).map((folder) => {
    const checks = JSON.parse(readFileSync(join(output, folder, "checks.json"), "utf8"));
    const having = (status) => checks.filter((check) => check.status === status);
    const texts = (status) => having(status).map(({ id, errorMessage }) => `${id}: ${errorMessage}`);
    const name = folder.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, "");
    return { name, passed: having("SUCCESS").length, failures: texts("FAILURE"), warnings: texts("WARNING") };
  });
}

export const passes = ({ passed, failures }) => passed > 0 && failures.length === 0;
