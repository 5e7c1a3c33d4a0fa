import { existsSync, statSync } from "node:fs";
import type { Check } from "@docent/common/daemon/report";
import { messageOf } from "@docent/common/errors";
import { findExecutable } from "@docent/common/executables";
import { isNewer } from "@docent/common/install";
import { isObject } from "@docent/common/json";
import type { Paths } from "@docent/common/paths";
import { EditableJson } from "../config/editable.ts";
import { effectiveEnvironment } from "../config/env-file.ts";
import { readText } from "../config/jsonc.ts";
import { loadConfig } from "../config/load.ts";
import { isDocent, wordsOf } from "../config/server-entry.ts";
import { projectPath } from "../intrig/on-disk.ts";
import type { Status } from "../serving/status.ts";
import { ENTRY_NAME, type McpClient } from "./clients.ts";
import { tryServer } from "./trial.ts";

const OLDEST_NODE = "20.19.0";
const ROUND_TRIP_MS = 30_000;

export function checkNode(): Check {
  const detail = `${process.version} at ${process.execPath}`;
  if (!isNewer(OLDEST_NODE, process.versions.node)) return { name: "node", status: "ok", detail };
  return {
    name: "node",
    status: "fault",
    detail,
    fix: `Install Node ${OLDEST_NODE} or newer, then run \`docent install <client>\` with it.`,
  };
}

export function checkConfig(paths: Paths): Check[] {
  const name = "config";
  try {
    const text = readText(paths.config);
    const { faults, warnings } = loadConfig(text ?? "", paths, effectiveEnvironment(paths));
    const problems = [
      ...[...faults.values()].map(
        (detail): Check => ({
          name,
          status: "fault",
          detail,
          fix: "Set the variable, or give it a default: ${NAME:-value}.",
        }),
      ),
      ...warnings.map((detail): Check => ({ name, status: "warning", detail, fix: "Correct the key, or remove it." })),
    ];
    return problems.length > 0
      ? problems
      : [{ name, status: "ok", detail: text === undefined ? `defaults (no ${paths.config})` : paths.config }];
  } catch (error) {
    return [
      {
        name,
        status: "fault",
        detail: messageOf(error),
        fix: "Mend that line. Until then the last good config stays in force.",
      },
    ];
  }
}

export function checkSocket({ socket, pid }: Status): Check {
  const isOpen = process.platform !== "win32" && (statSync(socket).mode & 0o077) !== 0;
  if (isOpen)
    return {
      name: "socket",
      status: "fault",
      detail: `${socket} is open to other users`,
      fix: "Run `docent restart`.",
    };
  return { name: "socket", status: "ok", detail: `${socket}, pid ${pid}` };
}

export function checkModel({ state, model, detail }: Status["embeddings"]): Check {
  const name = "model";
  if (state === "ready") return { name, status: "ok", detail: model };
  if (state === "off") return { name, status: "absent", detail: "embeddings are off, so search is lexical" };
  if (state !== "unavailable")
    return {
      name,
      status: "absent",
      detail: `${model} ${state === "absent" ? "is fetched on first use" : "is downloading"}; until then search is lexical`,
    };
  const fix = 'Check the network, or set "embeddings.model" to a folder, or "embeddings.provider" to "none".';
  return { name, status: "warning", detail: `search is lexical: ${detail ?? `${model} is unavailable`}`, fix };
}

export function checkIntrig(paths: Paths, { registry }: Status, folders: string[]): Check[] {
  const name = "intrig";
  const { PATH } = effectiveEnvironment(paths);
  const skipped = registry.skipped.map(
    ({ file, reason }): Check => ({
      name,
      status: "warning",
      detail: `skipped ${file}: ${reason}`,
      fix: "Delete that file.",
    }),
  );
  const found = folders.map((folder): Check => {
    const executable = findExecutable(name, projectPath(folder, PATH), folder);
    if (executable) return { name, status: "ok", detail: executable };
    return {
      name,
      status: "warning",
      detail: `not installed for ${folder}, so its daemon cannot be started`,
      fix: "Install that project's dependencies.",
    };
  });
  const onPath = findExecutable(name, PATH, "/");
  const alone: Check = onPath
    ? { name, status: "ok", detail: onPath }
    : { name, status: "absent", detail: "not installed; OpenAPI files need none" };
  return [...(found.length > 0 ? found : [alone]), ...skipped];
}

export function checkTools({ toolFaults, http }: Status): Check[] {
  // Repairs are often the same for every tool of a server.
  const kinds = new Map(toolFaults.map((each) => [`${each.server} ${each.fault}`, each]));
  const tools = [...kinds.values()].map(({ server, fault, withheld }): Check => {
    const names = toolFaults.filter((each) => each.server === server && each.fault === fault).map(({ tool }) => tool);
    const fix = withheld ? "Ask the server's authors to mend it." : 'None is needed; "disabledTools" hides it.';
    return { name: `server ${server}`, status: "warning", detail: `${names.join(", ")} ${fault}`, fix };
  });
  const team: Check | undefined =
    http &&
    (http.error
      ? { name: "http", status: "fault", detail: http.error, fix: 'Mend "http" in the config.' }
      : { name: "http", status: "ok", detail: http.url ?? "" });
  return team ? [...tools, team] : tools;
}

/** Runs the client's own entry as that client would: in `/`, with little of the environment. */
export async function checkClient(client: McpClient): Promise<Check> {
  const { name, file, title } = client;
  const install = `Run \`docent install ${name}\`.`;
  if (!existsSync(file)) return { name, status: "absent", detail: `no ${file}` };
  let servers: [string, unknown][];
  try {
    servers = Object.entries(new EditableJson(file).section(client.section));
  } catch (error) {
    return {
      name,
      status: "fault",
      detail: messageOf(error).replace(/ Mend the file.*/, ""),
      fix: `Mend that line, or ${title} may load none of its servers.`,
    };
  }
  const [, entry] =
    servers.find(([key]) => key === ENTRY_NAME) ?? servers.find(([, each]) => isObject(each) && isDocent(each)) ?? [];
  if (!isObject(entry)) return { name, status: "absent", detail: `Docent is not in ${file}`, fix: install };

  const [command = "", ...args] = wordsOf(entry);
  const { HOME, PATH, USER, SystemRoot } = process.env;
  const own = Object.entries(isObject(entry.env) ? entry.env : {}).map(([key, value]) => [key, String(value)]);
  const start = { command, args, cwd: "/", env: { HOME, PATH, USER, SystemRoot, ...Object.fromEntries(own) } };
  try {
    const { tools } = await tryServer(start, { timeoutMs: ROUND_TRIP_MS, wholeTree: false }, (trial) =>
      trial.client.listTools(),
    );
    return { name, status: "ok", detail: `its entry starts Docent and lists ${tools.length} tools` };
  } catch (error) {
    return { name, status: "fault", detail: `its entry in ${file} does not work: ${messageOf(error)}`, fix: install };
  }
}
