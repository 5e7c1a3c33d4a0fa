import { DocentError } from "@docent/common/errors";
import type { ClientWindow } from "../calls/window.ts";
import { readVariablesFile, windowEnvironment } from "../config/env-file.ts";
import { type ServerConfig, serverConfig } from "../config/schema.ts";
import { expandVariables } from "../config/variables.ts";
import type { Host } from "../supervision/host.ts";

/** A server's entry as one copy runs it, and the environment around it. */
export interface Launch {
  server: ServerConfig;
  env: NodeJS.ProcessEnv;
}

export function noFolder(id: string): DocentError {
  const cause = `${id} works in \${workspaceFolder}, and this window has no project folder open.`;
  const fix = "Open one, or write a path in the server's entry. The home folder and / do not count.";
  return new DocentError("INVALID_INPUT", cause, { fix });
}

/** Fills in an entry from one window's folder and variables. Throws where the window lacks one of them. */
export function launchIn({ config, paths, secrets }: Host, id: string, window: ClientWindow): Launch {
  const env = window.env ? windowEnvironment(paths, window.env) : config.env;
  for (const [name, value = ""] of Object.entries(env)) secrets.learnIfNamed(name, value);
  const variables = { ...readVariablesFile(paths), ...env };
  const configured = config.current.mcpServers[id];
  const getsPort = configured?.url !== undefined && configured.command !== undefined;

  const filled = expandVariables(config.writtenServers[id], (name, fallback, [field]) => {
    if (name === "PORT" && getsPort) return undefined;
    if (name === "workspaceFolder") {
      if (window.folder === undefined) throw noFolder(id);
      return window.folder;
    }
    const value = fallback === undefined ? variables[name] : variables[name] || fallback;
    if (value === undefined)
      throw new Error(`It uses \${${name}}, which is not set in this window. Set it there, or in ${paths.env}.`);
    if (field === "env" || field === "headers") secrets.learnGiven(name, value, id);
    return value;
  });
  const server = serverConfig.parse(filled);
  secrets.learnFromEntry(server);
  return { server, env };
}
