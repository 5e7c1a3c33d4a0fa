import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type JsonObject, mapStrings } from "@docent/common/json";
import { type ServerConfig, serverConfig } from "../../config/schema.ts";
import { wordsOf } from "../../config/server-entry.ts";
import { variablesIn } from "../../config/variables.ts";

/** Servers that are known to work on their client's roots or folder. */
const PER_WINDOW = /server-filesystem|server-git\b|serena|playwright\/mcp|chrome-devtools-mcp/;
const FOLDER_VARIABLES = ["workspaceFolder", "PWD", "CLAUDE_PROJECT_DIR"];

export const WORKS_ON_ROOTS = "it works on its client's roots or folder";
export const DEPENDS_ON_FOLDER = "it depends on its folder";

function hasRelativePath({ command, args, cwd, env }: ServerConfig): boolean {
  if (command === undefined) return false;
  if (cwd) return !isAbsolute(cwd) && !/^[~$]/.test(cwd);
  const values = [command, ...args, ...Object.values(env)].map((word) => word.replace(/^--?[\w-]+=/, ""));
  const looksRelative = (value: string) =>
    /^\.\.?([/\\]|$)/.test(value) ||
    /^[\w.-]+([/\\][\w.-]+)*\.([cm]?[jt]s|py|rb|sh|jar|db|sqlite3?|json|ya?ml|toml)$/.test(value);
  return values.some((value) => looksRelative(value) || (/^\w[^:]*\//.test(value) && existsSync(value)));
}

/** Why each window needs its own copy of a server, as far as its entry shows. */
export function whyNotShared(entry: JsonObject, project: string | undefined): string | undefined {
  const variables = variablesIn(entry);
  const usesFolder = variables.some((name) => FOLDER_VARIABLES.includes(name));
  if (usesFolder || hasRelativePath(serverConfig.parse(entry))) return DEPENDS_ON_FOLDER;
  if (project !== undefined && (entry.command || variables.length > 0)) return "it is a project's";
  if (PER_WINDOW.test(wordsOf(entry).join(" "))) return WORKS_ON_ROOTS;
  const unset = variables.find((name) => process.env[name] === undefined);
  return unset && `only a window can have \${${unset}}, which is not set here`;
}

/** The entry of a server that runs once for each window. */
export function perWindow(entry: JsonObject): JsonObject {
  const { inheritEnv: _, ...own } = entry;
  const withFolder = mapStrings(own, (text) =>
    text.replace(/(?<!\$)\$\{(PWD|CLAUDE_PROJECT_DIR)(:-[^}]*)?\}/g, "${workspaceFolder}"),
  );
  const { cwd } = entry;
  const isRelative = typeof cwd === "string" && /^(?![~/$]|\w:)./.test(cwd);
  return { ...withFolder, ...(isRelative && { cwd: `\${workspaceFolder}/${cwd}` }), shared: false };
}
