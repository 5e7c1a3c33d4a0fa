import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { writeAtomic } from "@docent/common/files";
import { tryParseJson } from "@docent/common/json";
import type { Paths } from "@docent/common/paths";
import { readText } from "./jsonc.ts";

const ASSIGNMENT = /^\s*(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(.*?)\s*$/;
const HEADER = "# Docent env, format 1: NAME=value, one a line. Read by the supervisor and passed to what it starts.";

export function parseEnv(text: string): Record<string, string> {
  const entries = text.split(/\r\n?|\n/).flatMap((line) => {
    const [, name, value = ""] = ASSIGNMENT.exec(line) ?? [];
    if (!name) return [];
    const [, double, single] = /^(?:("(?:[^"\\]|\\.)*")|'([^']*)')\s*(?:#.*)?$/.exec(value) ?? [];
    const unquoted = double ? String(tryParseJson(double) ?? double.slice(1, -1)) : single;
    return [[name, unquoted ?? value.replace(/\s+#.*$/, "")]];
  });
  return Object.fromEntries(entries);
}

export function joinPaths(...lists: (string | undefined)[]): string {
  return [...new Set(lists.flatMap((list) => list?.split(delimiter) ?? []).filter(Boolean))].join(delimiter);
}

/**
 * Puts the running Node's folder just before the first folder with another Node. It does not go first, since it may
 * also hold other programs, such as an old `python`, that the user's `PATH` hides on purpose.
 */
function withRunningNode(path: string): string {
  const folders = path.split(delimiter);
  const first = folders.findIndex((folder) => existsSync(join(folder, basename(process.execPath))));
  return joinPaths(...folders.slice(0, first === -1 ? undefined : first), dirname(process.execPath), path);
}

export const readEnvFile = (paths: Paths) => parseEnv(readText(paths.env) ?? "");

/** What the supervisor inherited, overlaid with the `env` file, on a `PATH` that holds the running Node. */
export function effectiveEnvironment(paths: Paths): NodeJS.ProcessEnv {
  const recorded = readEnvFile(paths);
  const PATH = withRunningNode(joinPaths(recorded.PATH, process.env.PATH, "/usr/local/bin:/usr/bin:/bin"));
  return { ...process.env, ...recorded, PATH };
}

/** Sets variables in the file, and keeps its other lines. */
export function recordVariables(paths: Paths, variables: Record<string, string>): void {
  const before = readText(paths.env) ?? `${HEADER}\n`;
  const known = parseEnv(before);
  const changed = Object.entries(variables).filter(([name, value]) => known[name] !== value);
  if (changed.length === 0) return;
  const kept = before
    .trimEnd()
    .split(/\r\n?|\n/)
    .filter((line) => !changed.some(([name]) => ASSIGNMENT.exec(line)?.[1] === name));
  const added = changed.map(([name, value]) => `${name}=${/^[^\s"'#]*$/.test(value) ? value : JSON.stringify(value)}`);
  writeAtomic(paths.env, `${[...kept, ...added].join("\n")}\n`);
}

const NEEDED =
  /^((https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|GIT_SSL_CAINFO|HF_ENDPOINT|HF_HUB_OFFLINE|DISCOVERY_DIR|TMPDIR|SLURPAI_MCP_OUTPUT_DIR)$/i;

/** Keeps what this shell has and a client or a service manager would not pass on. */
export function recordShellEnvironment(paths: Paths): void {
  const needed = Object.entries(process.env).flatMap(([name, value]) =>
    NEEDED.test(name) && value ? [[name, value]] : [],
  );
  const PATH = joinPaths(readEnvFile(paths).PATH, process.env.PATH);
  recordVariables(paths, { ...Object.fromEntries(needed), PATH });
}
