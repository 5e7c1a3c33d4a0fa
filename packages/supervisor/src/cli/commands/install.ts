import { EditableJson } from "../../config/editable.ts";
import { recordShellEnvironment } from "../../config/env-file.ts";
import type { ClientName } from "../../setup/client-names.ts";
import { clientNamed, ENTRY_NAME, putDocent } from "../../setup/clients.ts";
import { type JsonOption, print } from "../output.ts";
import { paths } from "../supervisor-client.ts";

export function install(name: ClientName, options: JsonOption & { dryRun?: boolean; remove?: boolean }): void {
  const { dryRun, remove } = options;
  const client = clientNamed(name);
  const file = new EditableJson(client.file);
  const entry = remove ? undefined : putDocent(file, client, paths);
  if (remove) file.remove([client.section, ENTRY_NAME]);
  const changed = file.isChanged;
  const backup = dryRun ? undefined : file.save(true);
  if (!dryRun && !remove) recordShellEnvironment(paths);

  const verb = remove
    ? dryRun
      ? "Would remove Docent from"
      : "Removed Docent from"
    : dryRun
      ? "Would add Docent to"
      : "Added Docent to";
  const lines = !changed
    ? [`Docent is ${remove ? "not" : "already"} in ${client.file}.`]
    : [
        `${verb} ${client.file}${entry ? `:\n${JSON.stringify({ [client.section]: { [ENTRY_NAME]: entry } }, null, 2)}` : "."}`,
        backup && `The old file is at ${backup}.`,
        !dryRun && `Restart ${client.title} for it to take effect.`,
      ];
  print(
    options,
    { file: client.file, changed, dryRun: dryRun === true, backup, entry },
    lines.filter(Boolean).join("\n"),
  );
}
