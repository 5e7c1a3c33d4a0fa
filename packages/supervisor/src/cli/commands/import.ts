import { createInterface } from "node:readline/promises";
import { withEditLock } from "../../operations/edit-lock.ts";
import { importedFrom, learnTools, moveServers, moveServersBack, planImport } from "../../operations/import.ts";
import { paths } from "../../operations/supervisor-client.ts";
import type { ClientName } from "../../setup/client-names.ts";
import { clientNamed, type McpClient } from "../../setup/clients.ts";
import { afterTrial, type Decision } from "../../setup/import-plan.ts";
import { counted, harmless, type JsonOption, print } from "../output.ts";

interface Options extends JsonOption {
  dryRun?: boolean;
  undo?: boolean;
  yes?: boolean;
}

async function confirmed({ yes, dryRun }: Options): Promise<boolean> {
  if (dryRun || yes || !process.stdin.isTTY) return !dryRun;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await prompt.question("Go ahead? [y/N] ").finally(() => prompt.close()));
}

function describe(decision: Decision): string {
  if ("stays" in decision) return `  leave  ${decision.name}: ${decision.stays}`;
  const move = `  move   ${decision.name}: kept alive`;
  if (decision.notShared) return `${move}, one for each window, as ${decision.notShared}`;
  return `${move}, shared by all windows${decision.entry.command ? ", unless it asks for roots when it is tried" : ""}`;
}

const planOf = (decisions: Decision[]) =>
  decisions.map((each) => ("stays" in each ? each : { name: each.name, shared: !each.notShared }));

export async function importServers(name: ClientName, options: Options): Promise<void> {
  const client = clientNamed(name);
  if (options.undo) return undo(client, options);
  const planned = await planImport(client);
  if (!options.json) console.log([`From ${client.file}`, `to ${paths.config}:`, ...planned.map(describe)].join("\n"));
  const unchanged = { plan: planOf(planned), changed: false };
  if (planned.every((each) => "stays" in each)) return print(options, unchanged, "There is nothing to move.");
  if (!(await confirmed(options))) return print(options, unchanged, "Nothing was changed.");

  const decisions = await Promise.all(planned.map(afterTrial));
  const moving = decisions.filter((each) => "entry" in each);
  const { names, backup } = await withEditLock(() => moveServers(client, moving));
  const problems = await learnTools(names);
  const lines = [
    ...decisions.filter((each) => !planned.includes(each)).map(describe),
    ...problems.map(harmless),
    `Moved ${counted(names.length, "server")}. Restart ${client.title}. To undo: docent import ${name} --undo`,
    `The old file is at ${backup}.`,
  ];
  print(options, { plan: planOf(decisions), changed: true, backup, problems }, lines.join("\n"));
}

async function undo(client: McpClient, options: Options): Promise<void> {
  const restored = importedFrom(client);
  if (!options.json) console.log(`Back to ${client.file}: ${restored.join(", ")}`);
  if (!(await confirmed(options))) return print(options, { restored, changed: false }, "Nothing was changed.");
  const backup = await withEditLock(() => moveServersBack(client));
  const lines = [
    `Moved ${counted(restored.length, "server")} back. Restart ${client.title}.`,
    backup && `Any later edits to their entries are in ${backup}.`,
    `Recorded variables stay in ${paths.env}.`,
  ];
  print(options, { restored, changed: true }, lines.filter(Boolean).join("\n"));
}
