import { spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ENTRY = fileURLToPath(new URL("../../../../dist/openapi-daemon.js", import.meta.url));
const TOKEN = "test-token";

/** The built daemon with one project open, started as the supervisor starts it. */
export async function startDaemon({ embeddings = { provider: "none" }, ...project }, home) {
  const env = { DOCENT_HOME: home, HOME: home, DOCENT_DAEMON_SETTINGS: JSON.stringify({ embeddings }) };
  const child = spawn(process.execPath, [ENTRY], { env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const tell = (command) => child.stdin.write(`${JSON.stringify(command)}\n`);
  tell({ type: "open", token: TOKEN, project });
  const port = await new Promise((resolve, reject) => {
    child.on("exit", () => reject(new Error("The daemon did not start.")));
    createInterface({ input: child.stdout }).on("line", (line) => {
      const report = JSON.parse(line);
      if (report.type === "listening") resolve(report.port);
      if (report.type === "large") tell({ type: "proceed", token: TOKEN });
    });
  });
  const agent = new Agent({ keepAlive: true });
  const get = (path, token = TOKEN) =>
    new Promise((resolve, reject) => {
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      request({ host: "127.0.0.1", port, path, headers, agent }, async (response) => {
        resolve({ status: response.statusCode, body: JSON.parse(Buffer.concat(await response.toArray()).toString()) });
      })
        .on("error", reject)
        .end();
    });
  return {
    child,
    exited,
    get,
    search: async (parameters) => (await get(`/api/data/search?${new URLSearchParams(parameters)}`)).body,
    async stop() {
      agent.destroy();
      child.stdin.end();
      await exited;
    },
  };
}
