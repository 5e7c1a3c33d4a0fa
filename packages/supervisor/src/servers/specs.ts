import { homedir } from "node:os";
import { dirname } from "node:path";
import { SETTINGS_VARIABLE } from "@docent/common/daemon/settings";
import { entryFile } from "@docent/common/install";
import { expandHome } from "@docent/common/paths";
import type { CodeDaemonSettings } from "@docent/common/settings/code";
import type { DocsDaemonSettings } from "@docent/common/settings/docs";
import type { Client } from "../calls/client.ts";
import { joinPaths } from "../config/env-file.ts";
import { embeddingsInForce, repositoriesInForce } from "../config/in-force.ts";
import type { ServerConfig } from "../config/schema.ts";
import { isDocent } from "../config/server-entry.ts";
import type { Command } from "../processes/child.ts";
import type { Host } from "../supervision/host.ts";
import { stdioDriver } from "./stdio-driver.ts";
import type { UpstreamSpec } from "./upstream.ts";
import { urlDriver } from "./url-driver.ts";

export const SCRAPER_ID = "docent:scraper";
export const CODE_ID = "docent:code-index";

/** A server elsewhere is asked less often than a process here, and costs nothing to try again. */
const ELSEWHERE = { probeIntervalMs: 10_000, probeTimeoutMs: 5000, failedPauseMs: 0, failedRetryMaxMs: 10_000 };

const broken = (fault: string) => () => ({ start: () => Promise.reject(new Error(fault)) });

/** Every server that the config calls for, Docent's own first. */
export function upstreamSpecs(host: Host): UpstreamSpec[] {
  const { config } = host;
  const { docs, code, mcpServers } = config.current;
  const embeddings = embeddingsInForce(config);
  const forScraper: DocsDaemonSettings = { docs, embeddings };
  const forCode: CodeDaemonSettings = { code, embeddings, repositories: repositoriesInForce(config) };
  return [
    builtIn(host, SCRAPER_ID, "scraper-daemon", forScraper, config.faults.get("docs")),
    builtIn(host, CODE_ID, "code-daemon", forCode, config.faults.get("code")),
    ...Object.entries(mcpServers).flatMap(([id, server]) => (server.disabled ? [] : configured(host, id, server))),
  ];
}

function builtIn(host: Host, id: string, entry: string, settings: object, fault: string | undefined): UpstreamSpec {
  const command = (): Command => {
    const env = { ...host.config.env, [SETTINGS_VARIABLE]: JSON.stringify(settings) };
    return { command: process.execPath, args: [entryFile(entry)], cwd: "/", env };
  };
  return {
    id,
    kind: id.replace("docent:", ""),
    identity: { settings, fault, output: host.config.env.SLURPAI_MCP_OUTPUT_DIR },
    policy: { stopsWhenIdle: true, callsProtect: false },
    shared: true,
    keepAlive: false,
    builtIn: true,
    elsewhere: false,
    driver: fault ? broken(fault) : (events, log) => stdioDriver(host, log, command, events),
  };
}

function configured(host: Host, id: string, server: ServerConfig): UpstreamSpec {
  const { config } = host;
  const { prefix: _, ...identity } = server;
  const { command, url, type, shared, keepAlive, callTimeoutMs, idleMs } = server;
  const isItself = isDocent(server) && (server.env.DOCENT_HOME ?? process.env.DOCENT_HOME) === process.env.DOCENT_HOME;
  const fault = isItself
    ? `It is this Docent itself. Remove "${id}" from "mcpServers".`
    : config.faults.get(`mcpServers.${id}`);
  const commandFor = (owner: Client | undefined, program: string) => (): Command => {
    const folder = owner?.caller.cwd ?? homedir();
    const fill = (text: string) => text.replaceAll("${workspaceFolder}", () => folder);
    const env = Object.fromEntries(Object.entries(server.env).map(([name, value]) => [name, fill(value)]));
    return {
      command: expandHome(fill(program)),
      args: server.args.map(fill),
      cwd: server.cwd ? config.resolve(fill(server.cwd)) : folder,
      env: { ...config.env, ...env, PATH: joinPaths(env.PATH ?? config.env.PATH, dirname(process.execPath)) },
    };
  };
  const driver: UpstreamSpec["driver"] = (events, log, owner) =>
    command && !url
      ? stdioDriver(host, log, commandFor(owner, command), events)
      : urlDriver(host, log, server, command ? commandFor(owner, command) : undefined, events);
  return {
    id,
    kind: !url ? "stdio" : type === "rest" || type === "sse" ? type : "http",
    identity: { ...identity, fault },
    policy: {
      stopsWhenIdle: true,
      callsProtect: true,
      ...(!command && ELSEWHERE),
      ...(callTimeoutMs && { callTimeoutMs }),
      ...(idleMs && { idleMs }),
    },
    shared,
    // Staying connected is how a REST server elsewhere gets polled.
    keepAlive: keepAlive || (type === "rest" && !command),
    builtIn: false,
    elsewhere: !command,
    driver: fault ? broken(fault) : driver,
  };
}
