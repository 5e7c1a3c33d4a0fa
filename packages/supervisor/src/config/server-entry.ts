import type { JsonObject } from "@docent/common/json";

export const wordsOf = (entry: JsonObject) => [entry.command ?? [], entry.args ?? []].flat().map(String);

export function isDocent(entry: JsonObject): boolean {
  return wordsOf(entry).some((word) =>
    /(^|[/\\])((docent|intrig)-mcp(@[^/\\]*|\.cmd)?|dist[/\\]bridge\.cjs)$/.test(word),
  );
}
