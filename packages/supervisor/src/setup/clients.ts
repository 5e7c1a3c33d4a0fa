import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { currentInstall, entryFile } from "@docent/common/install";
import { isObject, type JsonObject } from "@docent/common/json";
import type { Paths } from "@docent/common/paths";
import { EditableJson } from "../config/editable.ts";
import { isDocent, wordsOf } from "../config/server-entry.ts";
import type { ClientName } from "./client-names.ts";

export const ENTRY_NAME = "docent";

export interface McpClient {
  name: ClientName;
  title: string;
  /** Its config for the user, as opposed to a project's. */
  file: string;
  /** The file in a project that holds its servers there, for a client that cannot be told to skip one of them. */
  projectFile?: string;
  /** The key that holds its servers. */
  section: string;
  /** Whether its entries name their transport. */
  typed: boolean;
  /** Which references it replaces in an entry: none, `${VAR}`, or an editor's `${env:VAR}` and the like. */
  variables: "none" | "shell" | "editor";
}

function appFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  if (process.platform === "win32") return process.env.APPDATA ?? join(homedir(), "AppData", "Roaming");
  return process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
}

export function clientNamed(name: ClientName): McpClient {
  const usual = { name, section: "mcpServers", typed: true };
  switch (name) {
    case "claude-desktop":
      return {
        ...usual,
        title: "Claude Desktop",
        file: join(appFolder(), "Claude", "claude_desktop_config.json"),
        typed: false,
        variables: "none",
      };
    case "claude-code":
      return {
        ...usual,
        title: "Claude Code",
        file: join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
        variables: "shell",
      };
    case "cursor":
      return {
        ...usual,
        title: "Cursor",
        file: join(homedir(), ".cursor", "mcp.json"),
        projectFile: ".cursor/mcp.json",
        variables: "editor",
      };
    case "vscode":
      return {
        ...usual,
        title: "VS Code",
        file: join(appFolder(), "Code", "User", "mcp.json"),
        projectFile: ".vscode/mcp.json",
        section: "servers",
        variables: "editor",
      };
  }
}

/** Sets Docent's entry, with absolute paths, since a client's `PATH` may hold an old Node or none. Returns the entry. */
export function putDocent(file: EditableJson, client: McpClient, paths: Paths): JsonObject {
  const found = file.section(client.section)[ENTRY_NAME];
  // The user's own flags and variables stay.
  const old = isObject(found) && found.command !== undefined ? found : {};
  const words = isDocent(old) ? wordsOf(old) : [];
  const flags = words.filter((word, index) => !/^--client(=|$)/.test(word) && words[index - 1] !== "--client");
  const firstFlag = flags.findIndex((word) => /^--(tools|compact)/.test(word));
  const env = {
    ...(isObject(old.env) && old.env),
    ...(process.env.DOCENT_HOME && { DOCENT_HOME: dirname(paths.config) }),
  };
  const entry = {
    ...(client.typed && { type: "stdio" }),
    ...old,
    command: currentInstall().node,
    args: [entryFile("bridge"), "--client", client.name, ...(firstFlag === -1 ? [] : flags.slice(firstFlag))],
    ...(Object.keys(env).length > 0 && { env }),
  };
  const path = [client.section, ENTRY_NAME];
  if (found !== old) file.set(path, entry);
  // Key by key, so that comments in the entry stay.
  for (const [key, value] of Object.entries(entry))
    if (JSON.stringify(file.get([...path, key])) !== JSON.stringify(value)) file.set([...path, key], value);
  return entry;
}

/** Whether the client's entry for Docent has `--compact`, so that it sees no server's tool by name. */
export function isCompact({ file, section }: McpClient): boolean {
  return [new EditableJson(file).get([section, ENTRY_NAME, "args"])].flat().includes("--compact");
}

/** Widens a `--tools` filter on Docent's entry, if it has one, so that it hides no tool that the client had. */
export function allowTools(file: EditableJson, client: McpClient, globs: string[]): void {
  const path = [client.section, ENTRY_NAME, "args"];
  const hasFilter = [file.get(path)].flat().some((word) => /^--tools(=|$)/.test(String(word)));
  if (hasFilter) file.set([...path, -1], `--tools=${globs.join(",")}`);
}
