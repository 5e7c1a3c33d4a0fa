import { spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";

const ENTRY = fileURLToPath(new URL("../../../../dist/openapi-daemon.js", import.meta.url));
const TOKEN = "test-token";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** The built daemon, started as the supervisor starts it. */
export async function startDaemon(settings, home) {
  const port = settings.port ?? (await freePort());
  const all = { port, token: TOKEN, embeddings: { provider: "none" }, ...settings };
  const env = { DOCENT_HOME: home, HOME: home, DOCENT_DAEMON_SETTINGS: JSON.stringify(all) };
  const child = spawn(process.execPath, [ENTRY], { env });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  if (String(line) !== "ready\n") throw new Error(`The daemon did not start: ${log}`);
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
