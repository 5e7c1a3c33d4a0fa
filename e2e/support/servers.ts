import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, textOf } from "./sandbox.ts";

export const PLAIN = join(ROOT, "e2e/support/plain-server.mjs");
export const EVERYTHING = join(ROOT, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");
export const FILESYSTEM = join(ROOT, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");

/** A config entry for the plain server, with its journal in the sandbox. */
export function plainServer(box, { env, ...rest } = {}) {
  return { command: process.execPath, args: [PLAIN], env: { JOURNAL: join(box.root, "journal"), ...env }, ...rest };
}

/** The journal's lines that start with `word`. */
export function journal(box, word) {
  const file = join(box.root, "journal");
  return existsSync(file)
    ? readFileSync(file, "utf8")
        .split("\n")
        .filter((line) => line.startsWith(word))
    : [];
}

/** Asks the system, since Docent's own process table is under test. A zombie has ended. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/^State:\s+[ZX]/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));
  } catch (error) {
    if (error.code === "ESRCH" || error.code === "ENOENT") return false;
    throw error;
  }
}

/** A tool's text, failure or not. */
export const callText = async (client, name, args = {}) => textOf(await client.callTool({ name, arguments: args }));
export const callJson = async (...args) => JSON.parse(await callText(...args));
export const toolNames = async (client) => (await client.listTools()).tools.map(({ name }) => name);

/** Collects the notifications that a client has no handler for. Pass `prepare` to `connect`. */
export function notifications() {
  const heard = [];
  const prepare = (client) => {
    client.fallbackNotificationHandler = async (notification) => void heard.push(notification);
  };
  return { prepare, of: (name) => heard.filter(({ method }) => method === `notifications/${name}`) };
}

/** What a client that shows MCP Apps declares. */
export const APPS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };
