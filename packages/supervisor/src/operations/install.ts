import { EditableJson } from "../config/editable.ts";
import { recordShellEnvironment } from "../config/env-file.ts";
import { ENTRY_NAME, type McpClient, putDocent } from "../setup/clients.ts";
import { withEditLock } from "./edit-lock.ts";
import { importedFrom } from "./import/undo.ts";
import { paths } from "./supervisor-client.ts";

export interface InstallOptions {
  dryRun?: boolean;
  remove?: boolean;
}

/** Adds Docent to a client's config, or takes it out. */
export async function installIn(client: McpClient, { dryRun = false, remove }: InstallOptions) {
  function edit() {
    const file = new EditableJson(client.file);
    const entry = remove ? undefined : putDocent(file, client, paths);
    if (remove) file.remove([client.section, ENTRY_NAME]);
    const changed = file.isChanged;
    const backup = dryRun ? undefined : file.save({ backUp: true });
    if (!dryRun && !remove) recordShellEnvironment(paths);
    const imported = remove ? importedFrom(client) : undefined;
    return { file: client.file, changed, dryRun, backup, entry, imported };
  }
  return dryRun ? edit() : withEditLock(edit);
}
