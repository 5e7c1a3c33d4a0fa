import { homedir } from "node:os";
import { dirname } from "node:path";
import { expandHome } from "@docent/common/paths";
import type { Client } from "../calls/client.ts";
import { joinPaths } from "../config/env-file.ts";
import type { ServerConfig } from "../config/schema.ts";
import { isDocent } from "../config/server-entry.ts";
import type { Command } from "../processes/child.ts";
import { failingDriver } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { stdioDriver } from "./stdio-driver.ts";
import { urlDriver } from "./url-driver.ts";
import type { ServerSpec } from "./user-server.ts";

/** A server elsewhere is asked less often than a process here, and costs nothing to try again. */
const ELSEWHERE = { probeIntervalMs: 10_000, probeTimeoutMs: 5000, failedPauseMs: 0, failedRetryMaxMs: 10_000 };

/** Every server that the config calls for. */
export function serverSpecs(host: Host): ServerSpec[] {
  const enabled = Object.entries(host.config.current.mcpServers).filter(([, server]) => !server.disabled);
  return enabled.map(([id, server]) => specOf(host, id, server));
}

function kindOf({ url, type }: ServerConfig): string {
  if (!url) return "stdio";
  return type === "rest" || type === "sse" ? type : "http";
}

function specOf(host: Host, id: string, server: ServerConfig): ServerSpec {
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
  const driver: ServerSpec["driver"] = (events, log, owner) =>
    command && !url
      ? stdioDriver(host, log, commandFor(owner, command), events)
      : urlDriver(host, log, server, command ? commandFor(owner, command) : undefined, events);
  return {
    id,
    kind: kindOf(server),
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
    elsewhere: !command,
    driver: fault ? () => failingDriver(fault) : driver,
  };
}
