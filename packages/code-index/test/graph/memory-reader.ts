import { definedKeys, type GraphReader, mentionedKeys } from "../../src/graph/graph.ts";
import type { FileFacts } from "../../src/languages/facts.ts";
import { languageOf, parseFile } from "../../src/languages/parse.ts";

/** A snapshot in memory. Its facts have been through JSON, as stored ones have. */
export async function memoryReader(sources: Record<string, string>) {
  const files = new Map<string, FileFacts>();
  const [defining, mentioning] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const [path, text] of Object.entries(sources)) {
    const facts = JSON.parse(JSON.stringify(await parseFile(languageOf(path), text)));
    files.set(path, facts);
    for (const key of definedKeys(facts)) defining.get(key)?.push(path) ?? defining.set(key, [path]);
    for (const key of mentionedKeys(facts)) mentioning.get(key)?.push(path) ?? mentioning.set(key, [path]);
  }
  const paths = [...files.keys()];
  const counts = { batches: 0, files: 0 };
  const pick = async <T>(table: Map<string, T>, keys: string[]) => {
    counts.batches++;
    if (table === files) counts.files += keys.length;
    return new Map(keys.filter((key) => table.has(key)).map((key) => [key, table.get(key) as T]));
  };
  const reader: GraphReader = {
    paths: async () => paths,
    filesDefining: (keys) => pick(defining, keys),
    filesMentioning: (keys) => pick(mentioning, keys),
    facts: (wanted) => pick(files, wanted),
  };
  return { reader, files, counts };
}
