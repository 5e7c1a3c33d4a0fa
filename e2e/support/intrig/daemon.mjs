import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { routes } from "./routes.mjs";
import { nurserySpec } from "./spec.mjs";

const sanitised = (name) => name.replace(/[^\w-]/g, "_");
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const folder = join(process.env.DISCOVERY_DIR || tmpdir(), `${sanitised(userInfo().username)}.intrig`);
const entryFile = join(folder, `${createHash("sha1").update(process.cwd()).digest("hex")}.json`);

/** Read anew each time, so that a test can change how a running daemon behaves. */
export const settings = () => readJson("stand-in.json");
// It throws once its output has closed, and so dies as the real one does.
export const say = (line) => writeSync(1, `${line}\n`);

export function readEntry() {
  try {
    return readJson(entryFile);
  } catch {
    return undefined;
  }
}

function leave(code) {
  if (readEntry()?.pid === process.pid) rmSync(entryFile);
  process.exit(code);
}

async function register(port, { generator }) {
  const entry = {
    projectName: sanitised(readJson("package.json").name),
    url: `http://localhost:${port}`,
    port,
    pid: process.pid,
    timestamp: new Date().toISOString(),
    path: process.env.ROOT_DIR ?? process.cwd(),
    type: generator,
  };
  mkdirSync(folder, { recursive: true });
  // Written in place, and slowly enough to be read half done.
  const text = JSON.stringify(entry, null, 2);
  writeFileSync(entryFile, text.slice(0, 30));
  await sleep(30);
  writeFileSync(entryFile, text);
}

export async function runDaemon() {
  const { mode, host = "127.0.0.1", unsynced, fillers, start, ...rest } = settings();
  appendFileSync("pids.log", `${process.pid}\n`);
  if (start === "fail") throw new Error("the greenhouse is locked");
  if (start === "hang") await sleep(600_000);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => leave(0));
  process.on("SIGUSR2", () => {
    throw new Error("slugs in the lettuce");
  });
  process.on("uncaughtException", (error) => {
    console.error(`Daemon crash (uncaughtException): ${error.message}`);
    leave(1);
  });

  const answer = routes(mode, unsynced ? {} : nurserySpec(fillers));
  let failed = 0;
  const server = createServer((request, response) => {
    const url = new URL(request.url, "http://localhost");
    const isSearch = url.pathname.endsWith("/search");
    if (isSearch) say(`Searching ${url.search}`);
    // Work on its one thread, for as long as this file is there.
    while (existsSync("busy"));
    if (isSearch && settings().holds === process.pid) return;
    const [status, body] = isSearch && failed++ < (settings().failures ?? 0) ? [500, {}] : answer(url);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  const port = mode === "real" ? process.env.PORT : readEntry()?.port;
  server.on("error", (error) => (mode === "real" ? Promise.reject(error) : server.listen(0, host)));
  await new Promise((resolve) => server.on("listening", resolve).listen(Number(port ?? 0), host));
  await register(server.address().port, rest);
  if (start !== "crash") return;
  await sleep(300);
  say("frost killed the seedlings");
  process.kill(process.pid, "SIGKILL");
}
