import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@docent/common/errors";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";
import { EditableJson } from "../../config/editable.ts";
import { recordShellEnvironment, recordVariables } from "../../config/env-file.ts";
import { openConfig, setInConfig } from "../../config/open.ts";
import { expandVariables } from "../../config/variables.ts";
import { CLIENT_NAMES, type ClientName } from "../../setup/client-names.ts";
import { clientNamed, ENTRY_NAME, type McpClient, putDocent } from "../../setup/clients.ts";
import { type Decision, decide } from "../../setup/import-plan.ts";
import { counted, harmless, type JsonOption, print } from "../output.ts";
import { ensureSupervisor, paths, request } from "../supervisor-client.ts";

const LEARN_MS = 15_000;

interface Options extends JsonOption {
  dryRun?: boolean;
  undo?: boolean;
  yes?: boolean;
}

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

async function confirmed({ yes, dryRun }: Options): Promise<boolean> {
  if (dryRun || yes || !process.stdin.isTTY) return !dryRun;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await prompt.question("Go ahead? [y/N] ").finally(() => prompt.close()));
}

function describe(decision: Decision, dryRun = false): string {
  if ("stays" in decision) return `  leave  ${decision.name}: ${decision.stays}`;
  return `  move   ${decision.name}: kept alive, ${decision.notShared ? `one for each window, as ${decision.notShared}` : `shared by all windows${dryRun && decision.entry.command ? ", unless it asks for roots when it is tried" : ""}`}`;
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

/** Starts the servers now, since a client may list tools only once. Returns why any of them failed. */
async function learnTools(servers: string[]): Promise<string[]> {
  const patience = AbortSignal.timeout(LEARN_MS);
  const start = (server: string) =>
    request(`/daemons/start/${encodeURIComponent(server)}`, {}, patience).then(
      () => [],
      (error) => (patience.aborted ? [] : [harmless(messageOf(error))]),
    );
  await ensureSupervisor().catch(() => {});
  return (await Promise.all(servers.map(start))).flat();
}

export async function importServers(name: ClientName, options: Options): Promise<void> {
  const client = clientNamed(name);
  if (options.undo) return undo(client, options);
  const theirs = new EditableJson(client.file);
  const { file: ours } = openConfig(paths);
  const originals = theirs.section(client.section);
  const decisions = await Promise.all(
    Object.entries(originals).map(([server, entry]) => decide(server, entry, client, !options.dryRun)),
  );
  const moving = decisions.flatMap((decision) => ("entry" in decision ? decision : []));
  const plan = decisions.map((each) => ("stays" in each ? each : { name: each.name, shared: !each.notShared }));
  if (!options.json)
    console.log(
      [`From ${client.file}`, `to ${paths.config}:`, ...decisions.map((each) => describe(each, options.dryRun))].join(
        "\n",
      ),
    );
  if (moving.length === 0 || !(await confirmed(options))) {
    return print(
      options,
      { plan, changed: false },
      moving.length === 0 ? "There is nothing to move." : "Nothing was changed.",
    );
  }

  const { moves = [], installedIn = [] } = history.read() ?? {};
  for (const { name: server, entry } of moving) {
    const taken = ours.section("mcpServers");
    let as = server;
    for (let number = 2; as in taken && !isDeepStrictEqual(JSON.parse(JSON.stringify(taken[as])), entry); number++)
      as = `${server}-${number}`;
    const addedBefore = moves.some((earlier) => earlier.as === as && earlier.added);
    moves.push({ client: name, name: server, as, original: originals[server], added: addedBefore || !(as in taken) });
    if (!(as in taken)) setInConfig(ours, ["mcpServers", as], entry);
    theirs.remove([client.section, server]);
  }
  if (!(ENTRY_NAME in originals)) installedIn.push(name);
  putDocent(theirs, client, paths);

  // In this order, a failure part way leaves a server in both files and never in neither.
  recordShellEnvironment(paths);
  recordVariables(paths, referencedVariables(moving.map(({ entry }) => entry)));
  mkdirSync(paths.state, { recursive: true, mode: 0o700 });
  history.write({ moves, installedIn });
  ours.save();
  const backup = theirs.save(true);
  const started = moves.slice(-moving.length).map(({ as }) => as);
  const problems = await learnTools(started);
  const text = `${problems.map((problem) => `${problem}\n`).join("")}Moved ${counted(moving.length, "server")}. Restart ${client.title}. To undo: docent import ${name} --undo\nThe old file is at ${backup}.`;
  print(options, { plan, changed: true, backup, problems }, text);
}

async function undo(client: McpClient, options: Options): Promise<void> {
  const { moves = [], installedIn = [] } = history.read() ?? {};
  const [mine, others] = [
    moves.filter((each) => each.client === client.name),
    moves.filter((each) => each.client !== client.name),
  ];
  if (mine.length === 0) throw new Error(`Nothing was imported from ${client.title}.`);
  const theirs = new EditableJson(client.file);
  const { file: ours } = openConfig(paths);
  const names = mine.map(({ name }) => name);
  if (!options.json) console.log(`Back to ${client.file}: ${names.join(", ")}`);
  if (!(await confirmed(options))) return print(options, { restored: names, changed: false }, "Nothing was changed.");

  for (const { name, as, original, added } of mine) {
    if (!(name in theirs.section(client.section))) theirs.set([client.section, name], original);
    if (added && !others.some((other) => other.as === as)) ours.remove(["mcpServers", as]);
  }
  if (installedIn.includes(client.name)) theirs.remove([client.section, ENTRY_NAME]);
  theirs.save(true);
  const backup = ours.save(true);
  const kept = `${backup ? `Any later edits to their entries are in ${backup}. ` : ""}Recorded variables stay in ${paths.env}.`;
  history.write({ moves: others, installedIn: installedIn.filter((name) => name !== client.name) });
  print(
    options,
    { restored: names, changed: true },
    `Moved ${counted(mine.length, "server")} back. Restart ${client.title}.\n${kept}`,
  );
}
