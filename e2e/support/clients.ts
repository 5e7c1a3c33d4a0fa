import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parseJsonc, readText } from "../../packages/supervisor/src/config/jsonc.ts";
import { CLI } from "./sandbox.ts";

const APPS = process.platform === "darwin" ? "user/Library/Application Support" : "user/.config";

/** Each client's file, below a sandbox. */
export const FILES = {
  "claude-desktop": `${APPS}/Claude/claude_desktop_config.json`,
  "claude-code": "user/.claude.json",
  cursor: "user/.cursor/mcp.json",
  vscode: `${APPS}/Code/User/mcp.json`,
};

export const read = (file) => readFileSync(file, "utf8");
export const parsed = (file) => JSON.parse(JSON.stringify(parseJsonc(readText(file), file)));

export function entriesOf(box, client) {
  const { mcpServers, servers } = parsed(join(box.root, FILES[client]));
  return mcpServers ?? servers;
}

/** A window of a client, which starts Docent by the entry in that client's own file. */
export function openWindow(box, client, options = {}) {
  const { command, args } = entriesOf(box, client).docent;
  return box.connect({ node: command, bridge: args[0], args: args.slice(1), ...options });
}

/** Runs `docent import`, which must succeed, and returns what it printed. */
export async function imported(box, args, options) {
  const { code, stdout, stderr } = await box.cli(["import", ...args], options);
  expect([code, stderr]).toEqual([0, ""]);
  return stdout;
}

/** The command line of util-linux's `script` that runs `docent` on a terminal. */
export const onTerminal = (args) => ["-qec", `'${process.execPath}' '${CLI}' ${args}`, "/dev/null"];

export const typedAt = (box, args, input) =>
  spawnSync("script", onTerminal(args), { env: box.env, input, encoding: "utf8" }).stdout;
