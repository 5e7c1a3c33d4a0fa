import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { listen, startTeam, TOKEN } from "../team/team.ts";
import { offerOverHttp } from "./http-server.ts";

const STDIO_SERVER = fileURLToPath(new URL("stdio-server.mjs", import.meta.url));

const serve = async (box, listener) => `${(await listen(box, listener)).url}/mcp`;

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

/** The URL of a Docent that reaches the suite's server by "http", "stdio", or "modern-stdio" (2026-07-28 alone). */
export async function docentUrl(box, behind) {
  const command = { command: process.execPath, args: [STDIO_SERVER, behind] };
  const team = await startTeam(box, {
    mcpServers: { suite: { ...(behind === "http" ? { url: await directUrl(box) } : command), prefix: "" } },
    http: { tools: ["*"], resources: ["*"], prompts: ["*"] },
  });
  await box.http("GET", "/mcp/tools");
  return serve(box, withToken(team.url));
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
