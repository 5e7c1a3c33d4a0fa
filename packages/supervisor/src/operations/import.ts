import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@docent/common/errors";
import type { JsonObject } from "@docent/common/json";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";
import { EditableJson } from "../config/editable.ts";
import { recordShellEnvironment, recordVariables } from "../config/env-file.ts";
import { openConfig, setInConfig } from "../config/open.ts";
import { expandVariables } from "../config/variables.ts";
import { CLIENT_NAMES } from "../setup/client-names.ts";
import { ENTRY_NAME, type McpClient, putDocent } from "../setup/clients.ts";
import { type Decision, decide, type Moving } from "../setup/import-plan.ts";
import { ensureSupervisor, paths, startDaemon } from "./supervisor-client.ts";

const LEARN_MS = 15_000;

const move = z.object({
  client: z.enum(CLIENT_NAMES),
  name: z.string(),
  as: z.string(),
  original: z.unknown(),
  added: z.boolean(),
});
/** What `--undo` needs. */
const history = new StateFile(
  join(paths.state, "imports.json"),
  z.object({ moves: z.array(move), installedIn: z.array(z.string()) }),
);

/** What would become of each of a client's servers. This starts none of them. */
export function planImport(client: McpClient): Promise<Decision[]> {
  openConfig(paths);
  const originals = new EditableJson(client.file).section(client.section);
  return Promise.all(Object.entries(originals).map(([server, entry]) => decide(server, entry, client)));
}

/** The variables that the entries read, which the supervisor may not inherit from this shell. */
function referencedVariables(entries: unknown[]): Record<string, string> {
  const found: Record<string, string> = {};
  expandVariables(entries, (name) => {
    const value = process.env[name];
    if (value !== undefined) found[name] = value;
    return undefined;
  });
  return found;
}

/** The server's own name, or a numbered one where another entry has that. */
function freeName({ name, entry }: Moving, taken: JsonObject): string {
  const isFree = (as: string) => !(as in taken) || isDeepStrictEqual(JSON.parse(JSON.stringify(taken[as])), entry);
  let as = name;
  for (let number = 2; !isFree(as); number++) as = `${name}-${number}`;
  return as;
}

/** Moves the entries into Docent's config, and returns their names there. It needs the edit lock. */
export function moveServers(client: McpClient, moving: Moving[]): { names: string[]; backup?: string } {
  const theirs = new EditableJson(client.file);
  const { file: ours } = openConfig(paths);
  const originals = theirs.section(client.section);
  if (moving.some(({ name, original }) => !isDeepStrictEqual(originals[name], original)))
    throw new Error(`${client.file} was changed by another program meanwhile. Run the command again.`);

  const { moves = [], installedIn = [] } = history.read() ?? {};
  const names = moving.map((server) => {
    const { name, entry, original } = server;
    const taken = ours.section("mcpServers");
    const as = freeName(server, taken);
    const addedBefore = moves.some((earlier) => earlier.as === as && earlier.added);
    moves.push({ client: client.name, name, as, original, added: addedBefore || !(as in taken) });
    if (!(as in taken)) setInConfig(ours, ["mcpServers", as], entry);
    theirs.remove([client.section, name]);
    return as;
  });
  if (!(ENTRY_NAME in originals)) installedIn.push(client.name);
  putDocent(theirs, client, paths);

  // In this order, a failure part way leaves a server in both files and never in neither.
  recordShellEnvironment(paths);
  recordVariables(paths, referencedVariables(moving.map(({ entry }) => entry)));
  history.write({ moves, installedIn });
  ours.save();
  return { names, backup: theirs.save(true) };
}

/** Starts the servers now, since a client may list tools only once. Returns why any of them failed. */
export async function learnTools(servers: string[]): Promise<string[]> {
  const patience = AbortSignal.timeout(LEARN_MS);
  const start = (server: string) =>
    startDaemon(server, {}, patience).then(
      () => [],
      (error) => (patience.aborted ? [] : [messageOf(error)]),
    );
  await ensureSupervisor().catch(() => {});
  return (await Promise.all(servers.map(start))).flat();
}

export function importedFrom(client: McpClient): string[] {
  const names = history.read()?.moves.flatMap((each) => (each.client === client.name ? each.name : [])) ?? [];
  if (names.length === 0) throw new Error(`Nothing was imported from ${client.title}.`);
  return names;
}

/** Puts a client's entries back, and returns the backup of Docent's config. It needs the edit lock. */
export function moveServersBack(client: McpClient): string | undefined {
  const { moves = [], installedIn = [] } = history.read() ?? {};
  const others = moves.filter((each) => each.client !== client.name);
  const theirs = new EditableJson(client.file);
  const { file: ours } = openConfig(paths);
  for (const { name, as, original, added } of moves.filter((each) => each.client === client.name)) {
    if (!(name in theirs.section(client.section))) theirs.set([client.section, name], original);
    if (added && !others.some((other) => other.as === as)) ours.remove(["mcpServers", as]);
  }
  if (installedIn.includes(client.name)) theirs.remove([client.section, ENTRY_NAME]);
  theirs.save(true);
  const backup = ours.save(true);
  history.write({ moves: others, installedIn: installedIn.filter((name) => name !== client.name) });
  return backup;
}
