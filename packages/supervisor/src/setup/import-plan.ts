import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isObject, type JsonObject, mapStrings } from "@docent/common/json";
import { fetchWith } from "@docent/common/net/fetch";
import { HttpClient } from "@docent/common/net/http";
import { literal } from "../config/open.ts";
import { configSchema, type ServerConfig } from "../config/schema.ts";
import { isDocent, wordsOf } from "../config/server-entry.ts";
import { expandVariables } from "../config/variables.ts";
import { ENTRY_NAME, type McpClient } from "./clients.ts";
import { tryServer } from "./trial.ts";

const TRIAL_MS = 10_000;
const ROOTS_WAIT_MS = 700;
const PROBE_MS = 5000;
const CARRIED = ["command", "args", "env", "cwd", "url", "headers"];
/** Servers that are known to work on their client's roots or folder. */
const PER_WINDOW = /server-filesystem|server-git\b|serena|playwright\/mcp|chrome-devtools-mcp/;
const ROOTS = "it works on its client's roots or folder";
const OAUTH = "it needs OAuth, which only its client can do";

export interface Moving {
  name: string;
  /** As it stands in the client's config. */
  original: JsonObject;
  entry: JsonObject;
  /** Why each window needs its own copy. */
  notShared?: string;
}

export type Decision = Moving | { name: string; stays: string };

function translateVariables(text: string, { variables }: McpClient): string {
  if (variables === "shell") return text;
  if (variables === "none") return literal(text);
  return text
    .replace(/\$\{env:(\w+)\}/g, (_, name) => `\${${name}${name in process.env ? "" : ":-"}}`)
    .replaceAll("${userHome}", homedir())
    .replace(/\$\{(pathSeparator|\/)\}/g, sep);
}

/** Why an entry cannot behave the same under Docent, as far as its text shows. */
function reasonToStay(name: string, entry: JsonObject, client: McpClient): string | undefined {
  const words = wordsOf(entry);
  if (name === ENTRY_NAME || isDocent(entry)) return "it is Docent itself";
  if (entry.disabled === true || entry.enabled === false) return "it is switched off";
  if (entry.oauth ?? entry.auth) return OAUTH;
  if (words.some((word) => /(^|\/)mcp-remote(@|$)/.test(word)) && !words.includes("--header"))
    return `it goes through mcp-remote, so ${OAUTH}`;
  const unknown = ["envFile", "headersHelper"].find((key) => key in entry);
  const [reference] =
    client.variables === "editor"
      ? (/\$\{(?!env:|userHome\}|workspaceFolder\}|pathSeparator\}|\/\})[^}]*\}/.exec(JSON.stringify(entry)) ?? [])
      : [];
  return unknown || reference ? `it uses ${unknown ?? reference}, which only ${client.title} can fill in` : undefined;
}

function dependsOnFolder({ command = "", args, cwd, env }: ServerConfig): boolean {
  const values = [command, ...args, ...Object.values(env)].map((word) => word.replace(/^--?[\w-]+=/, ""));
  if ([...values, cwd ?? ""].some((value) => /\$\{(workspaceFolder|PWD|CLAUDE_PROJECT_DIR)/.test(value))) return true;
  if (cwd) return !isAbsolute(cwd) && !cwd.startsWith("~");
  const looksRelative = (value: string) =>
    /^\.\.?([/\\]|$)/.test(value) ||
    /^[\w.-]+([/\\][\w.-]+)*\.([cm]?[jt]s|py|rb|sh|jar|db|sqlite3?|json|ya?ml|toml)$/.test(value);
  return values.some((value) => looksRelative(value) || (/^\w[^:]*\//.test(value) && existsSync(value)));
}

/** Asks a remote server, since only its refusal shows that it wants OAuth. */
async function remoteReasonToStay({ url = "", headers, type }: ServerConfig): Promise<string | undefined> {
  if (Object.keys(headers).some((name) => /auth|key|token/i.test(name))) return undefined;
  const body = type === "sse" ? undefined : JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
  const sent = { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers };
  const reply = await fetchWith(new HttpClient())(url, {
    method: body ? "POST" : "GET",
    body,
    headers: sent,
    signal: AbortSignal.timeout(PROBE_MS),
  }).catch(() => undefined);
  await reply?.body?.cancel();
  if (reply) return reply.status === 401 ? OAUTH : undefined;
  return /^https?:\/\/(localhost|127\.|\[::1\])/.test(url)
    ? undefined
    : "it did not answer, so whether it needs OAuth is unknown";
}

function asksForRoots({ command = "", args, cwd, env }: ServerConfig): Promise<boolean> {
  const start = { command, args, cwd: cwd ?? homedir(), env: { ...process.env, ...env } };
  const asked = tryServer(start, { timeoutMs: TRIAL_MS, wholeTree: true }, ({ askedForRoots }) =>
    Promise.race([askedForRoots.then(() => true), sleep(ROOTS_WAIT_MS, false)]),
  );
  return asked.catch(() => false);
}

const parse = (server: unknown) => configSchema.safeParse({ mcpServers: { server } });

/** The entry with this shell's variables filled in. */
const expanded = (entry: JsonObject) =>
  parse(expandVariables(entry, (variable, fallback) => process.env[variable] ?? fallback)).data?.mcpServers.server;

/** What should become of one of a client's servers, as far as that shows without starting it. */
export async function decide(name: string, original: unknown, client: McpClient): Promise<Decision> {
  if (!isObject(original)) return { name, stays: "its entry is not an object" };
  const stays = reasonToStay(name, original, client);
  if (stays) return { name, stays };

  const carried = Object.fromEntries(
    Object.entries(original).filter(([key]) => CARRIED.includes(key) || (key === "type" && original.url)),
  );
  const entry: JsonObject = { ...mapStrings(carried, (text) => translateVariables(text, client)), keepAlive: true };
  const { data, error } = parse(entry);
  const written = data?.mcpServers.server;
  const server = expanded(entry);
  if (!written || !server) {
    const [issue] = error?.issues ?? [];
    return { name, stays: `Docent cannot read its entry: ${issue?.path.slice(2).join(".")} ${issue?.message}` };
  }

  const moving = { name, original, entry };
  if (server.url && !server.command) {
    const remote = await remoteReasonToStay(server);
    return remote ? { name, stays: remote } : moving;
  }
  if (dependsOnFolder(written)) return perWindow(moving, "it depends on its folder");
  return PER_WINDOW.test(wordsOf(entry).join(" ")) ? perWindow(moving, ROOTS) : moving;
}

/** Starts a server that would be shared once, to see whether it asks for roots. */
export async function afterTrial(decision: Decision): Promise<Decision> {
  if ("stays" in decision || decision.notShared) return decision;
  const server = expanded(decision.entry);
  return server?.command && (await asksForRoots(server)) ? perWindow(decision, ROOTS) : decision;
}

function perWindow(moving: Moving, notShared: string): Moving {
  const entry = mapStrings(moving.entry, (text) =>
    text.replace(/(?<!\$)\$\{(PWD|CLAUDE_PROJECT_DIR)(:-[^}]*)?\}/g, "${workspaceFolder}"),
  );
  const { cwd } = moving.entry;
  const isRelative = typeof cwd === "string" && /^(?![~/$]|\w:)./.test(cwd);
  const folder = isRelative && { cwd: `\${workspaceFolder}/${cwd}` };
  return { ...moving, notShared, entry: { ...entry, ...folder, shared: false } };
}
