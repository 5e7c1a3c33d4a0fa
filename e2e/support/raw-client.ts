import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { BRIDGE } from "./sandbox.ts";

export const INITIALIZE = {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "raw", version: "1" },
};

/** A client without an SDK, for what an SDK would refuse to send or would hide. Every line that it reads must be JSON. */
export function rawClient({ command = process.execPath, args = [BRIDGE], env, cwd }) {
  const child = spawn(command, args, { env, cwd, stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const waiting = new Map();
  const unexpected = [];
  let nextId = 1;
  child.stdin.on("error", () => {});
  const lines = createInterface({ input: child.stdout }).on("line", (line) => {
    const message = line.startsWith("Server ready") ? { method: "banner" } : JSON.parse(line);
    if (message.method) return;
    (waiting.get(message.id) ?? ((reply) => unexpected.push(reply)))(message);
    waiting.delete(message.id);
  });
  const send = (message) =>
    child.stdin.write(`${typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(nextId, resolve);
      send({ id: nextId++, method, params });
    });
  return {
    child,
    exited,
    /** Replies that no request was waiting for. */
    unexpected,
    send,
    request,
    call: (name, args = {}) => request("tools/call", { name, arguments: args }),
    async initialize() {
      const reply = await request("initialize", INITIALIZE);
      send({ method: "notifications/initialized" });
      return reply;
    },
    async close() {
      lines.removeAllListeners("line");
      child.stdout.resume();
      child.kill();
      await exited;
    },
  };
}

/** A raw client on a new bridge, closed with the sandbox. */
export function rawBridge(box, { bridge = BRIDGE, env } = {}) {
  const client = rawClient({ args: [bridge], env: { ...box.env, ...env }, cwd: box.root });
  box.onClose(() => client.close());
  return client;
}
