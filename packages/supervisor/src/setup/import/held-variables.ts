import type { JsonObject } from "@docent/common/json";
import { docentPaths } from "@docent/common/paths";
import { GENERAL_VARIABLE, readEnvFile, readVariablesFile } from "../../config/env-file.ts";
import { variablesIn } from "../../config/variables.ts";

/**
 * Docent keeps one value for each name. An entry that reads a name with another value here would either take another
 * server's account, or hand that server its own. Returns that reason to stay, if it applies.
 */
export function variableClash(entry: JsonObject, configured: JsonObject): string | undefined {
  const paths = docentPaths();
  const held = { ...readVariablesFile(paths), ...readEnvFile(paths) };
  const differing = variablesIn(entry).filter(
    (name) => name in held && held[name] !== process.env[name] && !GENERAL_VARIABLE.test(name),
  );
  for (const name of differing) {
    const reader = Object.keys(configured).find((server) => variablesIn(configured[server]).includes(name));
    if (reader)
      return `Docent keeps a \${${name}} for ${reader} that this shell lacks. Use the same value or another name`;
  }
  return undefined;
}
