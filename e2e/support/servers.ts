import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { processes } from "../../packages/supervisor/src/processes/table.ts";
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

export const isAlive = (pid) => processes.get(pid) !== undefined;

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
