import { isObject, type JsonObject } from "@docent/common/json";
import { variablesIn } from "./variables.ts";

export const usesWindowFolder = (entry: unknown): boolean => variablesIn(entry).includes("workspaceFolder");

/** Whether each window gets its own copy of the server with this entry, as it is written. */
export const isPerWindow = (entry: unknown): boolean =>
  isObject(entry) && (entry.shared === false || usesWindowFolder(entry));

export const wordsOf = (entry: JsonObject) => [entry.command ?? [], entry.args ?? []].flat().map(String);

export function isDocent(entry: JsonObject): boolean {
  return wordsOf(entry).some((word) =>
    /(^|[/\\])((docent|intrig)-mcp(@[^/\\]*|\.cmd)?|dist[/\\]bridge\.cjs)$/.test(word),
  );
}
