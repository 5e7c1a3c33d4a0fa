import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { toolNames } from "./servers.ts";

/** Makes a folder in the sandbox, and returns its path. */
export function folderIn(box, path) {
  mkdirSync(join(box.root, path), { recursive: true });
  return join(box.root, path);
}

/** Options for `connect`: an editor that starts its servers in the home folder, and sends `folders` as its roots. */
export function editorWith(box, folders, era = "old") {
  const answer = () => ({ roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href })) });
  const prepare = (client) => client.setRequestHandler(era === "old" ? ListRootsRequestSchema : "roots/list", answer);
  return { era, cwd: box.env.HOME, capabilities: { roots: { listChanged: true } }, prepare };
}

/** The names of the user's servers whose tools a client is shown. */
export async function serversOf(client) {
  const prefixes = (await toolNames(client)).filter((name) => name.includes("__")).map((name) => name.split("__")[0]);
  return [...new Set(prefixes)].sort();
}
